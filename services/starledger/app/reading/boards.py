"""A game's board and prompts, as one reader may see them."""

from collections.abc import Container, Iterator

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.app.reading.scenes import Record
from starledger.common.refusal import impossible
from starledger.domain.game.contracts.planner import plan_of
from starledger.domain.game.contracts.rules import Rules
from starledger.domain.game.game import Game
from starledger.domain.game.narration.play_by_play import prompt_line
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.refereed.needs import why_asked
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.narration.table_board import add_table_board
from starledger.domain.hex.payoffs import add_payoffs
from starledger.scenarios import rulings_of, scenario_of, scorer_of


def board_view(game: Game, readable: Container[str], offered_to: Container[str]) -> pb.BoardView:
    """Options are worked out for the seats that are both readable and `offered_to`."""
    if (play := game.play) is None:
        raise impossible("game_id", "A table game has no orders.")
    view = pb.BoardView(
        game=views.summary(game),
        seats=play.seats.values(),
        musters=[
            (seat in readable and play.fleet_of(seat)) or muster
            for seat, muster in play.musters.items()
        ],
        dice=(game.dice if SERVER in readable else game.dice._replace(seed="")).message(),
        passes={seat: passing for seat, passing in play.passes.items() if seat in readable},
        notes=game.card.notes,
    )
    play.board.write_into(view.board)
    for seat, locker in play.position(game.clock, readable).lockers.items():
        locker.write_into(view.lockers.add(seat=seat).contents)
    for seat, prompt in play.prompts.items():
        shown = view.prompts.add(prompt=prompt, text=prompt_line(prompt))
        if seat in readable and seat in play.sealed:
            shown.sealed.CopyFrom(play.sealed[seat])
        if seat in view.passes and not prompt.answered:
            passing, rules = view.passes[seat], scenario_of(game).rules(game.rulings)
            passing.stop.cause = why_asked(game, rules, passing, prompt)
        if seat in readable and seat in offered_to:
            _offer(scenario_of(game).rules(game.rulings), game.known_to(seat), shown)
            if shown.hex.shots:
                battle = BattleView(game.known_to(seat), HouseRules.of(rulings_of(game)))
                add_payoffs(shown.hex, battle, scorer_of(game), game.card)
    return view


def table_view(record: Record, now: Game, then: Game, vantage: pb.Vantage) -> pb.BoardView:
    """A table game that ever had a hex reported has a board at every point, if only a bare one."""
    ships = then.card.ships.values()
    if not any(ship.hex for ship in ships) and not _has_had_hexes(record, now):
        message = "A table game has no board unless a report gives a hex. Its ships can be listed."
        raise impossible("game_id", message)
    view = pb.BoardView(game=views.summary(then), notes=then.card.notes, vantage=vantage)
    add_table_board(view, ships)
    return view


def _has_had_hexes(record: Record, game: Game) -> bool:
    fields = (field for form in scenario_of(game).forms for field in form.fields)
    if not any(field.type == pb.FIELD_TYPE_HEX for field in fields):
        return False
    return any(ship.hex for ship in game.card.ships.values()) or any(
        fact.launch.hex or fact.move.hex for fact in record.ledger(game).timeline.facts
    )


def add_briefs(game: Game, view: pb.BoardView, vantage: pb.Vantage) -> None:
    """What the rules make of a view, for a frontend to show."""
    if vantage.ByteSize():
        view.vantage.CopyFrom(vantage)
    scenario_of(game).refereeing.add_briefs(view)


def plan_views(game: Game, seats: Container[str]) -> Iterator[pb.PlanView]:
    if (play := game.play) is None or not (
        planner := scenario_of(game).rules(game.rulings).planner
    ):
        return
    for seat in (name for name in play.seats if name in seats):
        if plan_of(known := game.known_to(seat), seat) is not None:
            plan = planner.in_force(known, seat)
            yield pb.PlanView(seat=seat, plan=plan, step_texts=map(planner.written, plan.steps))


def _offer(rules: Rules, known: Position, shown: pb.PromptView) -> None:
    prompt = shown.prompt
    shown.default_order.prompt = prompt.id
    if prompt.question != pb.QUESTION_PLAN:
        rules.offer(known, shown)
    if rules.planner and plan_of(known, prompt.seat) is not None:
        shown.plan.CopyFrom(rules.planner.in_force(known, prompt.seat))
        is_asked = prompt.question != pb.QUESTION_PLAN
        if is_asked and (order := rules.planner.follow(known, prompt).order).WhichOneof("kind"):
            shown.default_order.CopyFrom(order)
            shown.default_order.prompt = prompt.id

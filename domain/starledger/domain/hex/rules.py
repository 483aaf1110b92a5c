"""The hex system, as a refereed game asks things of it."""

from collections.abc import Iterable, Mapping, Sequence

from starledger import v1 as pb
from starledger.domain.game.board import ITSELF, Position
from starledger.domain.game.play_by_play import question_told
from starledger.domain.game.refusal import illegal
from starledger.domain.game.umpire import Umpire
from starledger.domain.hex import activity, fire_orders, movement, tacs
from starledger.domain.hex.allocation import budgets
from starledger.domain.hex.battle import Arena, Battle
from starledger.domain.hex.commission import checked_fleet
from starledger.domain.hex.energy_options import default_form, energy_options
from starledger.domain.hex.field import Field, Ship
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.overrides import checked_override, make_override
from starledger.domain.hex.passing import checked_defaults, why_wake
from starledger.domain.hex.sequence import STEPS

QUESTIONS = {
    pb.HEX_STEP_ENERGY: pb.QUESTION_ENERGY,
    pb.HEX_STEP_MOVE: pb.QUESTION_MOVE,
    pb.HEX_STEP_TAC: pb.QUESTION_TAC,
    pb.HEX_STEP_ACTIVITY: pb.QUESTION_ACTIVITY,
    pb.HEX_STEP_FIRE: pb.QUESTION_FIRE,
}
ANSWERS = {
    pb.QUESTION_ENERGY: "energy",
    pb.QUESTION_MOVE: "move",
    pb.QUESTION_TAC: "move",
    pb.QUESTION_ACTIVITY: "activity",
    pb.QUESTION_FIRE: "fire",
}


def _by_seat(ships: Iterable[Ship]) -> dict[str, list[str]]:
    units: dict[str, list[str]] = {}
    for ship in ships:
        units.setdefault(ship.seat, []).append(ship.name)
    return units


def _with_choices(field: Field) -> dict[str, list[str]]:
    match field.cursor.step:
        case pb.HEX_STEP_ENERGY:
            return _by_seat(field.ships)
        case pb.HEX_STEP_MOVE:
            return _by_seat(filter(movement.has_a_choice, movement.next_wave(field)))
        case pb.HEX_STEP_TAC:
            return _by_seat(filter(tacs.might_tac, field.ships))
        case pb.HEX_STEP_ACTIVITY:
            return {seat: activity.might_act(field, seat) for seat in field.sides}
    enemies = {seat: field.enemies_of(seat) for seat in field.sides}
    return _by_seat(
        ship for ship in field.ships if fire_orders.might_fire(ship, enemies[ship.seat])
    )


class HexRules:
    """See `game.rules.Rules`."""

    def __init__(self, rulings: Mapping[str, str], arena: Arena) -> None:
        self._house = HouseRules.of(rulings)
        self._arena = arena

    def _battle(self, umpire: Umpire) -> Battle:
        return Battle(umpire, self._house, self._arena)

    def checked_muster(self, muster: pb.Muster, others: Sequence[pb.Muster]) -> pb.Muster:
        fleet = checked_fleet(muster.hex, [ship for each in others for ship in each.hex.ships])
        return pb.Muster(player=muster.player, side=muster.side, hex=fleet)

    def begin(self, umpire: Umpire, musters: Sequence[pb.Muster]) -> None:
        umpire.put(ITSELF, pb.HexCursor(step=pb.HEX_STEP_ENERGY))
        self._arena.deploy(self._battle(umpire), musters)

    def prompts(self, public: Position) -> list[pb.Prompt]:
        field = Field(public, self._house)
        units, question = _with_choices(field), QUESTIONS[field.cursor.step]
        seats = (seat for seat in field.sides if units.get(seat))
        return [pb.Prompt(seat=seat, question=question, units=units[seat]) for seat in seats]

    def offer(self, known: Position, view: pb.PromptView) -> None:
        field, prompt = Field(known, self._house), view.prompt
        options, default = view.hex, view.default_order
        options.SetInParent()
        default.prompt = prompt.id
        getattr(default, ANSWERS[prompt.question]).SetInParent()
        if prompt.question == pb.QUESTION_ACTIVITY:
            activity.offer_activity(field, prompt.seat, options)
            return
        enemies = field.enemies_of(prompt.seat) if prompt.question == pb.QUESTION_FIRE else []
        for ship in map(field.ship, prompt.units):
            match prompt.question:
                case pb.QUESTION_ENERGY:
                    options.energy.append(energy_options(ship))
                    default.energy.forms.append(default_form(ship))
                case pb.QUESTION_MOVE:
                    options.moves.extend(movement.move_options(ship))
                    default.move.manoeuvres.append(movement.default_move(ship))
                case pb.QUESTION_TAC:
                    options.moves.extend(tacs.tac_options(ship))
                case pb.QUESTION_FIRE:
                    options.shots.extend(fire_orders.shot_options(ship, enemies))

    def check(self, known: Position, prompt: pb.Prompt, order: pb.Order) -> list[pb.Event]:
        field, seat, wanted = Field(known, self._house), prompt.seat, ANSWERS[prompt.question]
        if order.WhichOneof("kind") not in (None, wanted):
            message = f'It is time to {question_told(prompt.question)}, which takes "{wanted}".'
            raise illegal("sequence", "order", message)
        match prompt.question:
            case pb.QUESTION_ENERGY:
                tallies = (budget.tally() for budget in budgets(field, seat, order.energy))
                return [pb.Event(hex=pb.HexEvent(form_checked=tally)) for tally in tallies]
            case pb.QUESTION_MOVE:
                movement.check_moves(field, seat, order.move)
            case pb.QUESTION_TAC:
                tacs.check_tacs(field, seat, order.move)
            case pb.QUESTION_ACTIVITY:
                activity.check_activity(field, seat, order.activity)
            case pb.QUESTION_FIRE:
                fire_orders.declare_fire(field, seat, order.fire)
        return []

    def resolve(self, umpire: Umpire, orders: Mapping[str, pb.Order]) -> None:
        battle = self._battle(umpire)
        STEPS[battle.cursor.step](battle, orders)

    def may_pass(self, public: Position, prompt: pb.Prompt) -> bool:
        if prompt.question == pb.QUESTION_MOVE:
            ships = map(Field(public, self._house).ship, prompt.units)
            return not any(map(movement.is_nearing_the_edge, ships))
        return prompt.question != pb.QUESTION_ENERGY

    def wakes(self, public: Position, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
        return why_wake(Field(public, self._house), seat, passing, news)

    def keep_defaults(self, umpire: Umpire, seat: str, defaults: pb.Defaults) -> None:
        umpire.put(ITSELF, checked_defaults(defaults.hex), seat)

    def check_override(self, public: Position, override: pb.Override) -> pb.Override:
        return pb.Override(hex=checked_override(Field(public, self._house), override.hex))

    def override(self, umpire: Umpire, override: pb.Override) -> None:
        battle = self._battle(umpire)
        make_override(battle, override.hex)
        battle.end_if_over()

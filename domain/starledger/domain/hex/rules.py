"""The hex system, as a refereed game asks things of it."""

from collections.abc import Iterable, Mapping, Sequence

from starledger import v1 as pb
from starledger.common.phrases import question_told
from starledger.common.refusal import bad_value, illegal, impossible
from starledger.domain.game.contracts.planner import Planner
from starledger.domain.game.contracts.rules import Need, Occasion
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.refereed.name_lookup import by_seat
from starledger.domain.game.state.board import ITSELF, Position
from starledger.domain.hex.aftermath import clear_up
from starledger.domain.hex.battle import Arena, Battle
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.energy.allocation import budgets
from starledger.domain.hex.energy.options import default_form, energy_options
from starledger.domain.hex.equipment import activity_orders, ecm_odds, tractor_auctions
from starledger.domain.hex.fire import orders as fire_orders
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.movement import orders as move_orders
from starledger.domain.hex.movement import tactical_manoeuvres
from starledger.domain.hex.movement.order_of_movement import next_wave
from starledger.domain.hex.needs import needs
from starledger.domain.hex.overrides import checked_override, make_override, shown_by
from starledger.domain.hex.passing import checked_defaults, why_wake
from starledger.domain.hex.plans.order_lines import order_lines
from starledger.domain.hex.plans.planner import HexPlanner
from starledger.domain.hex.plans.typed_orders import read_order
from starledger.domain.hex.sequence import STEPS
from starledger.domain.hex.ships.commission import checked_fleet
from starledger.domain.hex.shuttles import craft

QUESTIONS = {
    pb.HEX_STEP_ENERGY: pb.QUESTION_ENERGY,
    pb.HEX_STEP_MOVE: pb.QUESTION_MOVE,
    pb.HEX_STEP_TAC: pb.QUESTION_TAC,
    pb.HEX_STEP_ACTIVITY: pb.QUESTION_ACTIVITY,
    pb.HEX_STEP_TRACTOR: pb.QUESTION_TRACTOR,
    pb.HEX_STEP_FIRE: pb.QUESTION_FIRE,
}
ANSWERS = {
    pb.QUESTION_ENERGY: "energy",
    pb.QUESTION_MOVE: "move",
    pb.QUESTION_TAC: "move",
    pb.QUESTION_ACTIVITY: "activity",
    pb.QUESTION_TRACTOR: "tractor",
    pb.QUESTION_FIRE: "fire",
    pb.QUESTION_READY: "ready",
    pb.QUESTION_REDRAW: "redraw",
}


def _with_choices(battle: BattleView) -> dict[str, list[str]]:
    match battle.cursor.step:
        case pb.HEX_STEP_ENERGY:
            return by_seat(battle.ships)
        case pb.HEX_STEP_MOVE:
            return by_seat(filter(move_orders.has_a_choice, next_wave(battle)))
        case pb.HEX_STEP_TAC:
            return by_seat(filter(tactical_manoeuvres.might_tac, battle.ships))
        case pb.HEX_STEP_ACTIVITY:
            return {seat: activity_orders.might_act(battle, seat) for seat in battle.sides}
        case pb.HEX_STEP_TRACTOR:
            return by_seat(dict.fromkeys(ship for ship, _, _ in tractor_auctions.bidders(battle)))
    enemies = {seat: battle.enemies_of(seat) for seat in battle.sides}
    return by_seat(
        ship for ship in battle.vessels if fire_orders.might_fire(ship, enemies[ship.seat])
    )


class HexRules:
    """See `game.contracts.rules.Rules`. A scenario with its own steps or set-up extends it."""

    turn_question = pb.QUESTION_ENERGY

    def __init__(self, rulings: Mapping[str, str], arena: Arena) -> None:
        self._house = HouseRules.of(rulings)
        self._arena = arena
        self.planner: Planner | None = HexPlanner(self._house, arena)

    def _battle(self, umpire: Umpire) -> Battle:
        return Battle(umpire, self._house, self._arena)

    def checked_muster(self, muster: pb.Muster, others: Sequence[pb.Muster]) -> pb.Muster:
        if muster.HasField("thrust"):
            raise bad_value("thrust", "Those are Full Thrust ships, and this is a hex game.")
        fleet = checked_fleet(muster.hex, [ship for each in others for ship in each.hex.ships])
        return pb.Muster(player=muster.player, side=muster.side, hex=fleet)

    def outline(self, muster: pb.Muster) -> pb.Muster:
        """A hex ship's sheet is never secret."""
        return muster

    def checked_start(
        self, start: pb.Start, seats: Sequence[pb.Seat], musters: Sequence[pb.Muster]
    ) -> pb.Start:
        return start

    def begin(self, umpire: Umpire, start: pb.Start, musters: Sequence[pb.Muster]) -> None:
        umpire.put(ITSELF, pb.HexCursor(step=pb.HEX_STEP_ENERGY))
        self._arena.deploy(self._battle(umpire), start, musters)

    def for_a_fork(self, secrets: pb.Changes) -> pb.Changes:
        return secrets

    def resume(self, umpire: Umpire) -> None:
        """The server keeps no secrets of its own."""

    def checked_balance(self, known: Position, asked: pb.Balance) -> pb.Balance:
        raise impossible(
            "balance", "Here players choose their ships, so there is no draw to limit."
        )

    def between_turns(self, public: Position) -> bool:
        cursor = BattleView(public, self._house).cursor
        return not cursor.turn_begun and cursor.step != pb.HEX_STEP_TRACTOR

    def welcome(self, umpire: Umpire, seat: str) -> None:
        """A scenario that takes newcomers says what they get."""

    def withdraw(self, umpire: Umpire, seat: str) -> None:
        """Its boarding parties go too, and ships that it has lost to a captor stay."""
        battle = self._battle(umpire)
        for unit in battle.units:
            if unit.seat == seat:
                battle.remove(unit)
        for ship in battle.ships:
            if seat in ship.boarders.parties:
                boarders = umpire.edit(ship.name, pb.Boarders)
                del boarders.parties[seat]
                if not boarders.parties:
                    del boarders.rooms[:]
        clear_up(battle)

    def prompts(self, public: Position) -> list[pb.Prompt]:
        battle = BattleView(public, self._house)
        units, question = _with_choices(battle), QUESTIONS[battle.cursor.step]
        seats = (seat for seat in battle.sides if units.get(seat))
        return [pb.Prompt(seat=seat, question=question, units=units[seat]) for seat in seats]

    def offer(self, known: Position, view: pb.PromptView) -> None:
        self._offer(battle := BattleView(known, self._house), view)
        options, prompt = view.hex, view.prompt
        if self._house.electronic_warfare:
            ecm_odds.add_odds(battle, prompt.seat, options)
        match prompt.question:
            case pb.QUESTION_MOVE | pb.QUESTION_TAC:
                view.no_choice = len(options.moves) <= len(prompt.units)
            case pb.QUESTION_ACTIVITY | pb.QUESTION_FIRE:
                view.no_choice = not options.ByteSize()

    def _offer(self, battle: BattleView, view: pb.PromptView) -> None:
        prompt = view.prompt
        options, default = view.hex, view.default_order
        options.SetInParent()
        default.prompt = prompt.id
        getattr(default, ANSWERS[prompt.question]).SetInParent()
        if prompt.question == pb.QUESTION_ACTIVITY:
            activity_orders.offer_activity(battle, prompt.seat, options)
            return
        if prompt.question == pb.QUESTION_TRACTOR:
            options.bids.extend(tractor_auctions.bid_options(battle, prompt.seat))
            pairs = {
                (s, other): None
                for s, other, _ in tractor_auctions.bidders(battle)
                if s.seat == prompt.seat
            }
            default.tractor.bids.extend(tractor_auctions.default_bid(*pair) for pair in pairs)
            return
        if prompt.question == pb.QUESTION_ENERGY:
            options.throttles.extend(craft.throttle_options(battle, prompt.seat))
        enemies = battle.enemies_of(prompt.seat) if prompt.question == pb.QUESTION_FIRE else []
        for ship in map(battle.ship, prompt.units):
            match prompt.question:
                case pb.QUESTION_ENERGY:
                    options.energy.append(energy_options(ship))
                    default.energy.forms.append(default_form(ship))
                case pb.QUESTION_MOVE:
                    options.moves.extend(move_orders.move_options(ship))
                    default.move.manoeuvres.append(move_orders.default_move(ship))
                case pb.QUESTION_TAC:
                    options.moves.extend(tactical_manoeuvres.tac_options(ship))
                case pb.QUESTION_FIRE:
                    options.shots.extend(fire_orders.shot_options(ship, enemies))
                    options.webs.extend(fire_orders.web_options(ship))

    def check(self, known: Position, prompt: pb.Prompt, order: pb.Order) -> list[pb.Event]:
        battle, seat, wanted = BattleView(known, self._house), prompt.seat, ANSWERS[prompt.question]
        if order.WhichOneof("kind") not in (None, wanted):
            message = f'It is time to {question_told(prompt.question)}, which takes "{wanted}".'
            raise illegal("sequence", "order", message)
        match prompt.question:
            case pb.QUESTION_ENERGY:
                craft.check_throttles(battle, seat, order.energy)
                tallies = (budget.tally() for budget in budgets(battle, seat, order.energy))
                return [pb.Event(hex=pb.HexEvent(form_checked=tally)) for tally in tallies]
            case pb.QUESTION_MOVE:
                move_orders.check_moves(battle, seat, order.move)
            case pb.QUESTION_TAC:
                tactical_manoeuvres.check_tacs(battle, seat, order.move)
            case pb.QUESTION_ACTIVITY:
                activity_orders.check_activity(battle, seat, order.activity)
            case pb.QUESTION_TRACTOR:
                tractor_auctions.check_bids(battle, seat, order.tractor)
            case pb.QUESTION_FIRE:
                fire_orders.declare_fire(battle, seat, order.fire)
        return []

    def read_order(
        self, known: Position, prompt: pb.Prompt, asked: pb.ReadOrderRequest
    ) -> pb.Order:
        if asked.HasField("fire_all"):
            raise bad_value("fire_all", 'In a hex game, give the line "SHIP: fire all at TARGET".')
        view = pb.PromptView(prompt=prompt)
        self.offer(known, view)
        self.check(known, prompt, asked.order)
        order = read_order(BattleView(known, self._house), view, asked)
        self.check(known, prompt, order)
        return order

    def order_lines(self, order: pb.Order) -> list[str]:
        return order_lines(order)

    def resolve(self, umpire: Umpire, orders: Mapping[str, pb.Order]) -> None:
        battle = self._battle(umpire)
        STEPS[battle.cursor.step](battle, orders)

    def why_not_pass(self, public: Position, passing: pb.Pass, prompt: pb.Prompt) -> str:
        match prompt.question:
            case pb.QUESTION_MOVE if not passing.when_needed:
                ships = map(BattleView(public, self._house).ship, prompt.units)
                near = next(filter(move_orders.is_nearing_the_edge, ships), None)
                return f"{near.name} is near the edge" if near else ""
            case pb.QUESTION_TRACTOR if passing.when_needed:
                return "a tractor link is contested"
            case pb.QUESTION_ENERGY:
                return "energy is always asked for"
            case pb.QUESTION_READY:
                return "you have a new ship"
        return ""

    def needs(self, public: Position, occasion: Occasion) -> Iterable[Need]:
        return needs(BattleView(public, self._house), occasion)

    def wakes(self, public: Position, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
        return why_wake(BattleView(public, self._house), seat, passing, news)

    def keep_defaults(self, umpire: Umpire, seat: str, defaults: pb.Defaults) -> None:
        umpire.put(ITSELF, checked_defaults(defaults.hex), seat)

    def check_override(
        self, public: Position, override: pb.Override, seats: Mapping[str, pb.Seat]
    ) -> pb.Override:
        change = checked_override(BattleView(public, self._house), override.hex)
        if (captor := seats.get(change.captor)) and captor.left:
            raise impossible("captor", f"{captor.name} has left, and so cannot fly a ship.")
        return pb.Override(hex=change)

    def shown_by(self, public: Position, override: pb.Override) -> Sequence[str]:
        return shown_by(override.hex)

    def override(self, umpire: Umpire, override: pb.Override) -> None:
        battle = self._battle(umpire)
        make_override(battle, override.hex)
        battle.end_if_over()

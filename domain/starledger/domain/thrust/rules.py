"""Full Thrust, as a refereed game asks things of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.phrases import question_told
from starledger.common.refusal import bad_value, illegal, impossible
from starledger.domain.game.contracts.rules import Need, Occasion
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.state.board import Position
from starledger.domain.thrust.battle import Arena, Battle
from starledger.domain.thrust.battle_view import BattleView
from starledger.domain.thrust.damage.repairs import Repairing
from starledger.domain.thrust.equipment.boarding import Boarding
from starledger.domain.thrust.fighters.flights import Flying
from starledger.domain.thrust.fighters.sorties import Sallying
from starledger.domain.thrust.fire.broadsides import Firing
from starledger.domain.thrust.fire.everything import fire_all
from starledger.domain.thrust.fire.missiles import Aiming
from starledger.domain.thrust.fire.point_defence import Defending
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.movement.entry import Entering
from starledger.domain.thrust.movement.written_orders import Plotting
from starledger.domain.thrust.narration.orders import order_told
from starledger.domain.thrust.overrides import checked_override, make_override, shown_by
from starledger.domain.thrust.passing import needs, why_wake
from starledger.domain.thrust.sequence import AFTER
from starledger.domain.thrust.ships import fleets
from starledger.domain.thrust.step import Step

STEPS: dict[pb.ThrustStep.ValueType, type[Step[Any]]] = {
    pb.THRUST_STEP_ENTRY: Entering,
    pb.THRUST_STEP_PLOT: Plotting,
    pb.THRUST_STEP_FLIGHT: Flying,
    pb.THRUST_STEP_MISSILES: Aiming,
    pb.THRUST_STEP_SORTIES: Sallying,
    pb.THRUST_STEP_DEFENCE: Defending,
    pb.THRUST_STEP_BROADSIDE: Firing,
    pb.THRUST_STEP_BOARDING: Boarding,
    pb.THRUST_STEP_REPAIRS: Repairing,
}


class ThrustRules(ABC):
    """See `game.contracts.rules.Rules`. A scenario adds its set-up."""

    planner = None
    turn_question = pb.QUESTION_PLOT

    def __init__(self, rulings: Mapping[str, str], arena: Arena) -> None:
        self._house, self._arena = HouseRules.of(rulings), arena

    def _battle(self, umpire: Umpire) -> Battle:
        return Battle(umpire, self._house, self._arena)

    def _step(self, position: Position) -> tuple[Step[Any], BattleView]:
        battle = BattleView(position, self._house)
        return STEPS[battle.cursor.step](self._arena), battle

    def checked_muster(self, muster: pb.Muster, others: Sequence[pb.Muster]) -> pb.Muster:
        if muster.HasField("hex"):
            raise bad_value("hex", "Those are hex ships, and this is a Full Thrust game.")
        fleet = fleets.checked_fleet(muster, others, sealed=self._house.closed_sheets)
        return pb.Muster(player=muster.player, side=muster.side, thrust=fleet)

    def outline(self, muster: pb.Muster) -> pb.Muster:
        return fleets.outline(muster)

    @abstractmethod
    def begin(self, umpire: Umpire, start: pb.Start, musters: Sequence[pb.Muster]) -> None: ...

    def checked_balance(self, known: Position, asked: pb.Balance) -> pb.Balance:
        message = "Here players choose their ships, so there is no draw to limit."
        raise impossible("balance", message)

    def between_turns(self, public: Position) -> bool:
        """Nobody joins or leaves, so no moment is set aside for it."""
        return False

    def welcome(self, umpire: Umpire, seat: str) -> None:
        return

    def withdraw(self, umpire: Umpire, seat: str) -> None:
        return

    def prompts(self, public: Position) -> list[pb.Prompt]:
        step, battle = self._step(public)
        units = step.choosers(battle)
        seats = (seat for seat in battle.sides if seat in units)
        return [pb.Prompt(seat=seat, question=step.question, units=units[seat]) for seat in seats]

    def offer(self, known: Position, view: pb.PromptView) -> None:
        step, battle = self._step(known)
        view.thrust.SetInParent()
        step.offer(battle, view.prompt.seat, view.thrust)
        view.no_choice = not step.has_a_choice(battle, view.thrust)
        view.thrust.routine = step.is_routine(battle, view.prompt.seat)
        view.default_order.prompt = view.prompt.id
        _fill_default(step, battle, view.prompt.seat, view.default_order)

    def check(self, known: Position, prompt: pb.Prompt, order: pb.Order) -> list[pb.Event]:
        step, battle = self._step(known)
        if order.WhichOneof("kind") not in (None, step.answer):
            asked = question_told(prompt.question)
            raise illegal(
                "sequence", "order", f'It is time to {asked}, which takes "{step.answer}".'
            )
        step.read(battle, prompt.seat, getattr(order, step.answer))
        return []

    def read_order(
        self, known: Position, prompt: pb.Prompt, asked: pb.ReadOrderRequest
    ) -> pb.Order:
        if asked.text:
            raise impossible("text", "Only a hex game takes orders as lines of text.")
        if prompt.question != pb.QUESTION_BROADSIDE:
            raise illegal(
                "sequence", "fire_all", f"It is time to {question_told(prompt.question)}."
            )
        ships, order = BattleView(known, self._house).own_ships(prompt.seat), copied(asked.order)
        fire_all(ships.find(order.broadside.ship, "ship"), order.broadside, asked.fire_all)
        self.check(known, prompt, order)
        return order

    def order_lines(self, order: pb.Order) -> list[str]:
        return order_told(order).split("; ") if order.WhichOneof("kind") else []

    def resolve(self, umpire: Umpire, orders: Mapping[str, pb.Order]) -> None:
        step, public = self._step(umpire.game.public)
        answers = {
            seat: self._answer(umpire, seat, orders.get(seat)) for seat in step.choosers(public)
        }
        battle = self._battle(umpire)
        if step.carry_out(battle, answers):
            AFTER[battle.cursor.step](battle)

    def _answer(self, umpire: Umpire, seat: str, order: pb.Order | None) -> Message:
        """A default, like an automaton's order, is worked out from what its seat knows."""
        known = umpire.game.known_to(seat)
        step, battle = self._step(known)
        if seat not in battle.sides:
            view = pb.PromptView(prompt=pb.Prompt(seat=seat, question=step.question))
            self.offer(known, view)
            order = self._arena.orders_for(battle, battle.ship(seat), view)
        elif order is None or not order.WhichOneof("kind"):
            _fill_default(step, battle, seat, order := pb.Order())
        answer: Message = getattr(order, step.answer)
        return answer

    def why_not_pass(self, public: Position, passing: pb.Pass, prompt: pb.Prompt) -> str:
        is_written = prompt.question in (pb.QUESTION_ENTRY, pb.QUESTION_PLOT)
        return "written orders are always asked for" if is_written else ""

    def needs(self, public: Position, occasion: Occasion) -> Iterable[Need]:
        step, battle = self._step(public)
        return () if step.is_routine(battle, occasion.prompt.seat) else needs(occasion.prompt)

    def wakes(self, public: Position, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
        return why_wake(BattleView(public, self._house), seat, passing, news)

    def keep_defaults(self, umpire: Umpire, seat: str, defaults: pb.Defaults) -> None:
        raise impossible("defaults", "Full Thrust leaves no minor choices to be made in advance.")

    def check_override(
        self, public: Position, override: pb.Override, seats: Mapping[str, pb.Seat]
    ) -> pb.Override:
        if not override.HasField("thrust"):
            raise bad_value("override", 'In a Full Thrust game, an override takes "thrust".')
        battle = BattleView(public, self._house)
        return pb.Override(thrust=checked_override(self._arena, battle, override.thrust))

    def shown_by(self, public: Position, override: pb.Override) -> Sequence[str]:
        return shown_by(BattleView(public, self._house), override.thrust)

    def override(self, umpire: Umpire, override: pb.Override) -> None:
        battle = self._battle(umpire)
        make_override(battle, override)
        battle.end_if_over()


def _fill_default(step: Step[Any], battle: BattleView, seat: str, order: pb.Order) -> None:
    answer = getattr(order, step.answer)
    answer.SetInParent()
    step.default(battle, seat, answer)

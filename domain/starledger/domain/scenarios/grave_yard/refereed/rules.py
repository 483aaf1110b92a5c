"""Full Thrust, with the scenario's set-up."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.common.words import fold, listed
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import ITSELF
from starledger.domain.scenarios.grave_yard.refereed import deck, layout
from starledger.domain.scenarios.grave_yard.refereed.arena import GraveYard
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.scenarios.grave_yard.sides import SIDES
from starledger.domain.thrust.equipment.sensors import sweep
from starledger.domain.thrust.rules import ThrustRules
from starledger.domain.thrust.ships.fleets import is_reserved, points_of


class GraveYardRules(ThrustRules):
    def __init__(self, rulings: Mapping[str, str]) -> None:
        self._yard = YardRules.of(rulings)
        super().__init__(rulings, GraveYard(self._yard))

    def checked_muster(self, muster: pb.Muster, others: Sequence[pb.Muster]) -> pb.Muster:
        fleet, side = super().checked_muster(muster, others), muster.side or muster.player
        self._check_side(side, [fleet, *(e for e in others if fold(e.side) == fold(side[:200]))])
        return fleet

    def _check_side(self, side: str, musters: Sequence[pb.Muster]) -> None:
        for name in filter(is_reserved, [side[:200], *(each.player for each in musters)]):
            raise impossible("side", f'"{name}" is a name that the referee gives to ships.')
        points, limit = sum(map(points_of, musters)), self._yard.points_limit
        if limit and points > limit:
            message = f"{side[:100]} would have {points} points of ships, and the limit is {limit}."
            raise impossible("ships", message, "points-limit")

    def checked_start(
        self, start: pb.Start, seats: Sequence[pb.Seat], musters: Sequence[pb.Muster]
    ) -> pb.Start:
        sides = list(dict.fromkeys(seat.side for seat in seats))
        if len(sides) != SIDES:
            message = f"The Grave Yard has two sides, not {listed(sides)}. Muster again, in teams."
            raise impossible("command", message, "sides")
        for side in sides:
            self._check_side(side, [each for each in musters if each.side == side])
        return pb.Start(grave_yard=pb.GraveYardSetup(cards=deck.checked_cards(start.grave_yard)))

    def begin(self, umpire: Umpire, start: pb.Start, musters: Sequence[pb.Muster]) -> None:
        battle = self._battle(umpire)
        battle.go_to(pb.THRUST_STEP_ENTRY)
        umpire.put(ITSELF, pb.Deck(cards=start.grave_yard.cards), SERVER)
        layout.open_yard(battle, self._yard.spacing)
        deck.deal(battle)
        layout.line_up(battle, musters)

    def for_a_fork(self, secrets: pb.Changes) -> pb.Changes:
        """A fork can be ended at once, which opens its envelopes."""
        return deck.gathered_up(secrets)

    def resume(self, umpire: Umpire) -> None:
        battle = self._battle(umpire)
        for ship in deck.face_down(battle):
            umpire.forget(ship.name)
        deck.deal(battle)
        if battle.cursor.step != pb.THRUST_STEP_ENTRY:
            sweep(battle)

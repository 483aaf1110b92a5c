"""The battle as the referee has it, to change."""

from collections.abc import Sequence
from typing import Any, Protocol

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.state.board import ITSELF
from starledger.domain.hex.battle_view import BattleView, Craft, Seeker, Ship, Unit
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.space.map import LETTERS, Direction


class Arena(Protocol):
    """What a scenario adds to the hex system."""

    def deploy(self, battle: "Battle", start: pb.Start, musters: Sequence[pb.Muster]) -> None:
        """Lay out the map, and put the ships on it."""

    def impulse_ends(self, battle: "Battle") -> None:
        """All have moved and fired, and the wrecks are cleared away."""

    def turn_ends(self, battle: "Battle") -> None:
        """Its last impulse has ended, and boarders have fought."""

    def between_turns(self, battle: "Battle") -> None:
        """The clock shows a new turn. It may set the cursor to a step of the scenario's own."""

    def off_the_map(
        self, battle: "Battle", unit: Unit, heading: Direction, choice: pb.Steer.ValueType
    ) -> None:
        """A unit's own move would take it over the edge."""

    def entered(self, battle: "Battle", ship: Ship, by: Ship | None) -> None:
        """A ship has entered a hex, perhaps by the doing of the ship that holds it."""

    def disengage(self, battle: "Battle", ship: Ship) -> None:
        """Take a ship off the map unharmed."""

    def crippled(self, battle: "Battle", ship: Ship) -> None: ...

    def destroyed(self, battle: "Battle", ship: Ship, on_purpose: bool) -> None:
        """A ship is about to be taken off the map, and explode."""

    def why_over(self, battle: "Battle") -> str:
        """A sentence, if the battle is over."""


class Battle(BattleView):
    """A part from one of these methods may be changed only until the next event is recorded."""

    def __init__(self, umpire: Umpire, house: HouseRules, arena: Arena) -> None:
        super().__init__(umpire.position, house)
        self.umpire, self.arena, self.roll = umpire, arena, umpire.roll
        self.wrecks: list[Ship] = []
        """Ships that are destroyed, and have yet to explode."""

    def edit_cursor(self) -> pb.HexCursor:
        return self.umpire.edit(ITSELF, pb.HexCursor)

    def helm(self, unit: Unit) -> pb.Helm:
        return self.umpire.edit(unit.name, pb.Helm)

    def damage(self, ship: Ship) -> pb.Damage:
        return self.umpire.edit(ship.name, pb.Damage)

    def readiness(self, ship: Ship) -> pb.Readiness:
        return self.umpire.edit(ship.name, pb.Readiness)

    def stores(self, ship: Ship) -> pb.Stores:
        return self.umpire.edit(ship.name, pb.Stores, ship.seat)

    def looks(self, seeker: Seeker) -> pb.Seeker:
        return self.umpire.edit(seeker.name, pb.Seeker)

    def payload(self, seeker: Unit) -> pb.Payload:
        return self.umpire.edit(seeker.name, pb.Payload, seeker.seat)

    def craft_looks(self, craft: Craft) -> pb.Craft:
        return self.umpire.edit(craft.name, pb.Craft)

    def edit_links(self) -> "RepeatedCompositeFieldContainer[pb.Link]":
        """Those of `links` can then be changed too."""
        return self.umpire.edit(ITSELF, pb.Links).links

    def new_name(self, kind: str) -> str:
        cursor = self.edit_cursor()
        cursor.launched += 1
        return f"{kind}-{cursor.launched}"

    def helm_beside(self, launcher: Unit, facing: Direction, speed: int) -> pb.Helm:
        """For a unit that is launched."""
        beside = launcher.helm
        return pb.Helm(
            hex=beside.hex,
            facing=LETTERS[facing],
            speed=speed,
            pace=self.house.halved(speed),
            came_from=beside.came_from,
            arrival=beside.arrival,
        )

    def remove(self, unit: Unit) -> None:
        self.umpire.remove(unit.name)
        self._ships.pop(unit.name, None)
        self.umpire.forget(unit.name)

    def hand_over(self, ship: Ship, seat: str) -> None:
        """Give a ship, with its secrets, to another seat."""
        self.umpire.put(ship.name, ship.stores, seat)
        self.umpire.remove(ship.name, ship.seat)
        self.umpire.edit(ship.name, pb.HexShip).seat = ship.seat = seat
        ship.side = self.sides[seat]

    def tell(self, **happening: Any) -> None:
        """Record one kind of HexEvent."""
        self.umpire.record(pb.Event(hex=pb.HexEvent(**happening)))

    def confide(self, seat: str, **happening: Any) -> None:
        self.umpire.confide(seat, pb.Event(hex=pb.HexEvent(**happening)))

    def thwart(self, ship: Ship, detail: str) -> None:
        """Tell a captain what can no longer be done, and why."""
        self.confide(ship.seat, thwarted=pb.Dealing(ship=ship.name, detail=detail))

    def report(self, **happening: Any) -> None:
        """Record one kind of Fact."""
        self.umpire.report(pb.Fact(**happening))

    def move_clock(self, time: Time) -> None:
        self.umpire.move_clock(time)
        self.now = self.umpire.now
        self.tick = self.house.tick(self.now)

    def end_if_over(self) -> bool:
        if cause := self.arena.why_over(self):
            self.umpire.end(cause)
        return bool(cause)

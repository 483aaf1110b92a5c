"""The battlefield as the referee has it, to change."""

from collections.abc import Sequence
from typing import Any, Protocol

from starledger import v1 as pb
from starledger.domain.game.board import ITSELF
from starledger.domain.game.clock import Time
from starledger.domain.game.umpire import Umpire
from starledger.domain.hex.field import Field, Seeker, Ship, Unit
from starledger.domain.hex.house_rules import HouseRules


class Arena(Protocol):
    """What a scenario adds to the hex system."""

    def deploy(self, battle: "Battle", musters: Sequence[pb.Muster]) -> None:
        """Put the ships on the map."""

    def off_the_map(self, battle: "Battle", ship: Ship) -> None:
        """A ship's move would take it over the edge."""

    def disengage(self, battle: "Battle", ship: Ship) -> None:
        """Take a ship off the map unharmed."""

    def crippled(self, battle: "Battle", ship: Ship) -> None: ...

    def why_over(self, field: Field) -> str:
        """A sentence, if the battle is over."""


class Battle(Field):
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

    def payload(self, seeker: Seeker) -> pb.Payload:
        return self.umpire.edit(seeker.name, pb.Payload, seeker.seat)

    def remove(self, unit: Unit) -> None:
        self.umpire.remove(unit.name)
        self.umpire.remove(unit.name, unit.seat)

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

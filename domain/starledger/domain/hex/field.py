"""The battlefield as somebody knows it, and the units on it. Nothing here changes anything."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from starledger import v1 as pb
from starledger.domain.game.board import ITSELF, Position
from starledger.domain.game.refusal import illegal
from starledger.domain.game.words import fold, listed, suggestion
from starledger.domain.hex.armoury import DRONES, Drone
from starledger.domain.hex.boxes import WARP, Box
from starledger.domain.hex.design import Design, Weapon, design_of
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.impulse_chart import moves_on
from starledger.domain.hex.map import DIRECTIONS, HEXES, Direction, Hex

DRONE = "drone"
NAMES_TO_LIST = 8

_NO_DEFAULTS = pb.HexDefaults()


class Unit:
    """A window on one piece of the board, so it is never out of date.

    Its messages are shared. Read their maps with `get`, since `[]` would add the key.
    """

    def __init__(self, field: "Field", name: str, seat: str) -> None:
        self.field, self.name, self.seat = field, name, seat
        self.side = field.sides[seat]

    @property
    def in_play(self) -> bool:
        return self.name in self.field.board

    @property
    def helm(self) -> pb.Helm:
        return self.field.helms[self.name]

    @property
    def hex(self) -> Hex:
        return HEXES[self.field.helms[self.name].hex]

    @property
    def facing(self) -> Direction:
        return DIRECTIONS[self.field.helms[self.name].facing]

    @property
    def is_due_to_move(self) -> bool:
        return moves_on(self.helm.pace, self.field.now.impulse, self.field.house.turn_length)

    def range_to(self, other: "Unit") -> int:
        return self.hex.range_to(other.hex)


class Ship(Unit):
    @cached_property
    def design(self) -> Design:
        return design_of(self.field.board.parts(pb.HexShip)[self.name].design)

    @property
    def is_captured(self) -> bool:
        return self.field.sides[self.field.board.parts(pb.HexShip)[self.name].owner] != self.side

    @property
    def damage(self) -> pb.Damage:
        return self.field.board.parts(pb.Damage)[self.name]

    @property
    def readiness(self) -> pb.Readiness:
        return self.field.board.parts(pb.Readiness)[self.name]

    @property
    def stores(self) -> pb.Stores:
        """A secret."""
        return self.field.lockers[self.seat].parts(pb.Stores)[self.name]

    @property
    def defaults(self) -> pb.HexDefaults:
        """A secret."""
        return self.field.lockers[self.seat].parts(pb.HexDefaults).get(ITSELF, _NO_DEFAULTS)

    def left(self, *kinds: str) -> int:
        """Its undestroyed boxes of these kinds."""
        boxes, marked = self.design.boxes, self.damage.boxes
        return sum(boxes[kind] - marked.get(kind, 0) for kind in kinds)

    @property
    def warp(self) -> int:
        return self.left(*WARP)

    def rating(self, track: Box) -> int:
        return self.design.tracks[track][self.damage.boxes.get(track, 0)]

    def shield_boxes(self, shield: int) -> int:
        """Undestroyed. In code, shields are numbered from 0."""
        return self.design.shields[shield] - self.damage.shields[shield]

    def shield_strength(self, shield: int) -> int:
        """Undestroyed and powered."""
        return max(0, self.shield_boxes(shield) - self.readiness.unpowered[shield])

    @property
    def weapons(self) -> list[Weapon]:
        """Those that are not destroyed."""
        lost = set(self.damage.weapons)
        return [weapon for name, weapon in self.design.weapons.items() if name not in lost]

    def weapon(self, name: str, field: str = "weapon") -> Weapon:
        """As an order names it. It may be destroyed."""
        if weapon := self.design.weapons.get(fold(name[:100])):
            return weapon
        known = listed(list(self.design.weapons)) or "none"
        raise illegal("orders", field, f'{self.name} has no weapon "{name[:40]}". It has {known}.')


class Seeker(Unit):
    @property
    def looks(self) -> pb.Seeker:
        return self.field.board.parts(pb.Seeker)[self.name]

    @cached_property
    def is_drone(self) -> bool:
        return self.looks.kind == DRONE

    @property
    def payload(self) -> pb.Payload:
        """A secret."""
        return self.field.lockers[self.seat].parts(pb.Payload)[self.name]

    @property
    def drone(self) -> Drone:
        """A secret."""
        return DRONES[self.payload.drone]


AnyUnit = TypeVar("AnyUnit", bound=Unit)


class Field:
    def __init__(self, position: Position, house: HouseRules) -> None:
        self.now, self.sides, self.board, self.lockers = position
        self.house = house
        self.tick = house.tick(self.now)
        self.helms = self.board.parts(pb.Helm)
        self._ships: dict[str, Ship] = {}
        self._seekers: dict[str, Seeker] = {}

    @property
    def cursor(self) -> pb.HexCursor:
        return self.board.parts(pb.HexCursor)[ITSELF]

    def ship(self, name: str) -> Ship:
        if name not in self._ships:
            self._ships[name] = Ship(self, name, self.board.parts(pb.HexShip)[name].seat)
        return self._ships[name]

    def seeker(self, name: str) -> Seeker:
        if name not in self._seekers:
            self._seekers[name] = Seeker(self, name, self.board.parts(pb.Seeker)[name].seat)
        return self._seekers[name]

    def unit(self, name: str) -> Ship | Seeker:
        return self.ship(name) if name in self.board.parts(pb.HexShip) else self.seeker(name)

    @property
    def ships(self) -> list[Ship]:
        return [self.ship(name) for name in self.board.parts(pb.HexShip)]

    @property
    def seekers(self) -> list[Seeker]:
        return [self.seeker(name) for name in self.board.parts(pb.Seeker)]

    def ships_of(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.seat == seat]

    def enemies_of(self, seat: str) -> list[Ship | Seeker]:
        side = self.sides[seat]
        units: list[Ship | Seeker] = [*self.ships, *self.seekers]
        return [unit for unit in units if unit.side != side]

    def within(self, tick: int, impulses: int) -> bool:
        """Whether something that happened on a tick is less than a standard delay ago."""
        return tick > 0 and self.tick - tick < self.house.scaled(impulses)


class Roster(dict[str, AnyUnit]):
    """The units that an order may name, by folded name."""

    def __init__(self, units: Iterable[AnyUnit], what: str) -> None:
        """`what` completes "X is not..."."""
        super().__init__((fold(unit.name), unit) for unit in units)
        self._what = what

    def find(self, name: str, field: str) -> AnyUnit:
        if unit := self.get(fold(name[:200])):
            return unit
        names = [unit.name for unit in self.values()]
        hint = f" That is {listed(names, 'or')}." if names else " None is."
        if len(names) > NAMES_TO_LIST:
            hint = suggestion(name, names)
        raise illegal("orders", field, f'"{name[:40]}" is not {self._what}.{hint}')

    def find_each(self, names: Sequence[str], field: str) -> list[AnyUnit]:
        units: list[AnyUnit] = []
        for name in names:
            if (unit := self.find(name, field)) in units:
                raise illegal("orders", field, f"{unit.name} has two orders. Give it one.")
            units.append(unit)
        return units


def own_ships(field: Field, seat: str) -> Roster[Ship]:
    return Roster(field.ships_of(seat), f"one of {seat}'s ships")

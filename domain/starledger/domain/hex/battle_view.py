"""The battle as somebody knows it, and the units in it. Nothing here changes anything."""

from functools import cached_property
from typing import TypeGuard

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal, illegal
from starledger.common.words import fold, listed
from starledger.domain.game.state.board import ITSELF, Position
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.movement.impulse_chart import moves_on
from starledger.domain.hex.ships.boxes import WARP, Box
from starledger.domain.hex.ships.design import DOCK, PF, SEEKER, Design, Weapon, design_of
from starledger.domain.hex.ships.weapon_kinds import DRONES, Drone
from starledger.domain.hex.space.map import DIRECTIONS, HEXES, Direction, Hex
from starledger.domain.hex.space.terrain import NEBULA_SHIELDS, Terrain, terrain_of

DRONE = "drone"

_NO_DEFAULTS, _NO_BOARDERS = pb.HexDefaults(), pb.Boarders()
_OPEN_SPACE, _NO_LINKS = pb.Space(), pb.Links()


class Unit:
    """A window on one piece of the board, so it is never out of date.

    Its messages are shared. Read their maps with `get`, since `[]` would add the key.
    """

    def __init__(self, battle: "BattleView", name: str, seat: str) -> None:
        self.battle, self.name, self.seat = battle, name, seat
        self.side = battle.sides.get(seat, "")

    @property
    def in_play(self) -> bool:
        return self.name in self.battle.board

    @property
    def helm(self) -> pb.Helm:
        return self.battle.helms[self.name]

    @property
    def hex(self) -> Hex:
        return HEXES[self.battle.helms[self.name].hex]

    @property
    def facing(self) -> Direction:
        return DIRECTIONS[self.battle.helms[self.name].facing]

    @property
    def heading(self) -> Direction:
        """The way that it goes, which in reverse is not the way that it faces."""
        return (self.facing + 3 * self.helm.reverse) % 6

    @property
    def is_due_to_move(self) -> bool:
        return moves_on(self.helm.pace, self.battle.now.impulse, self.battle.house.turn_length)

    @property
    def moves_next_impulse(self) -> bool:
        return moves_on(self.helm.pace, self.battle.now.impulse + 1, self.battle.house.turn_length)

    def range_to(self, other: "Unit") -> int:
        return self.hex.range_to(other.hex)

    def is_in(self, terrain: pb.Terrain.ValueType) -> bool:
        return terrain in self.battle.terrain.kinds and terrain in self.battle.terrain.at(self.hex)

    @property
    def size_class(self) -> int:
        return SEEKER

    @property
    def is_large(self) -> bool:
        """Whether it is a ship or a dock."""
        return self.size_class <= PF

    @property
    def payload(self) -> pb.Payload:
        """A secret of a seeking weapon, a shuttle or a fighter."""
        return self.battle.lockers[self.seat].parts(pb.Payload)[self.name]


class Dock(Unit):
    @property
    def size_class(self) -> int:
        return DOCK


class Spot(Unit):
    """A hex, as a target. It is named by its label."""

    @property
    def hex(self) -> Hex:
        return HEXES[self.name]


class Rocks(Spot):
    """A hex of asteroids, as something to fire at."""


class Ship(Unit):
    @cached_property
    def design(self) -> Design:
        return design_of(self.battle.board.parts(pb.HexShip)[self.name].design)

    @property
    def size_class(self) -> int:
        return self.design.sheet.size_class

    @property
    def boarding_parties(self) -> int:
        return max(0, self.design.sheet.boarding_parties - self.damage.boarding_parties)

    @property
    def boarders(self) -> pb.Boarders:
        return self.battle.board.parts(pb.Boarders).get(self.name, _NO_BOARDERS)

    @property
    def is_captured(self) -> bool:
        return self.battle.sides[self.battle.board.parts(pb.HexShip)[self.name].owner] != self.side

    @property
    def is_nimble(self) -> bool:
        """C6.544: a breakdown ends that for good."""
        return self.design.nimble and not (self.helm.breakdowns and self.battle.house.book_details)

    @property
    def is_seeking(self) -> bool:
        """A secret: whether it is a shuttle that steers itself at a target."""
        return False

    @property
    def damage(self) -> pb.Damage:
        return self.battle.board.parts(pb.Damage)[self.name]

    @property
    def readiness(self) -> pb.Readiness:
        return self.battle.board.parts(pb.Readiness)[self.name]

    @property
    def stores(self) -> pb.Stores:
        """A secret."""
        return self.battle.lockers[self.seat].parts(pb.Stores)[self.name]

    @property
    def defaults(self) -> pb.HexDefaults:
        """A secret."""
        return self.battle.lockers[self.seat].parts(pb.HexDefaults).get(ITSELF, _NO_DEFAULTS)

    def left(self, *kinds: str) -> int:
        """Its undestroyed boxes of these kinds."""
        boxes, marked = self.design.boxes, self.damage.boxes
        return sum(boxes[kind] - marked.get(kind, 0) for kind in kinds)

    @property
    def warp(self) -> int:
        return self.left(*WARP, Box.PACK)

    def rating(self, track: Box) -> int:
        return self.design.tracks[track][self.damage.boxes.get(track, 0)]

    def shield_boxes(self, shield: int) -> int:
        """Undestroyed. In code, shields are numbered from 0."""
        return self.design.shields[shield] - self.damage.shields[shield]

    def shield_strength(self, shield: int) -> int:
        """Undestroyed, powered and raised."""
        readiness = self.readiness
        if shield + 1 in readiness.dropped:
            return 0
        boxes = max(0, self.shield_boxes(shield) - readiness.unpowered[shield])
        return min(boxes, NEBULA_SHIELDS) if self.is_in(pb.TERRAIN_NEBULA) else boxes

    @property
    def weapons(self) -> list[Weapon]:
        """Those that are not destroyed."""
        lost = set(self.damage.weapons)
        return [weapon for name, weapon in self.design.weapons.items() if name not in lost]

    def weapon(self, name: str, field: str = "weapon") -> Weapon:
        """As an order names it. It may be destroyed."""
        if weapon := self.design.weapons.get(fold(name[:100])):
            return weapon
        raise self.no_such_weapon(name, field)

    def no_such_weapon(self, name: str, field: str) -> Refusal:
        known = listed(list(self.design.weapons)) or "none"
        return illegal("orders", field, f'{self.name} has no weapon "{name[:40]}". It has {known}.')


class Craft(Ship):
    """A shuttle or a fighter. It flies and fires as a tiny ship, and takes damage as a drone."""

    @property
    def looks(self) -> pb.Craft:
        return self.battle.board.parts(pb.Craft)[self.name]

    @cached_property
    def design(self) -> Design:
        return design_of(self.looks.design)

    @property
    def is_captured(self) -> bool:
        return False

    @property
    def is_seeking(self) -> bool:
        return bool(self.payload.target)

    @cached_property
    def is_fighter(self) -> bool:
        return self.looks.HasField("fighter")


def is_ship(unit: Unit) -> TypeGuard[Ship]:
    """A real one, and not a shuttle or a fighter."""
    return type(unit) is Ship


class Seeker(Unit):
    @property
    def looks(self) -> pb.Seeker:
        return self.battle.board.parts(pb.Seeker)[self.name]

    @cached_property
    def is_drone(self) -> bool:
        return self.looks.kind == DRONE

    @property
    def drone(self) -> Drone:
        """A secret."""
        return DRONES[self.payload.drone]


class BattleView:
    def __init__(self, position: Position, house: HouseRules) -> None:
        self.now, self.sides, self.board, self.lockers = position
        self.house = house
        self.tick = house.tick(self.now)
        self.helms = self.board.parts(pb.Helm)
        self._ships: dict[str, Ship] = {}
        self._seekers: dict[str, Seeker] = {}
        self._docks: dict[str, Dock] = {}

    @property
    def cursor(self) -> pb.HexCursor:
        return self.board.parts(pb.HexCursor)[ITSELF]

    @property
    def space(self) -> pb.Space:
        return self.board.parts(pb.Space).get(ITSELF, _OPEN_SPACE)

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.space)

    @property
    def solid_webs(self) -> list[pb.Web]:
        return [web for web in self.board.parts(pb.Web).values() if web.solid_at < self.tick]

    @property
    def links(self) -> list[pb.Link]:
        return self.board.parts(pb.Links).get(ITSELF, _NO_LINKS).links[:]

    def holder_of(self, unit: Unit) -> Ship | None:
        holders = (link.holder for link in self.links if link.held == unit.name)
        return next((self.ship(name) for name in holders if name in self.board), None)

    def partner_of(self, unit: Unit) -> Unit | None:
        """The ship or dock that a ship or dock is linked to."""
        for link in self.links:
            other = {link.holder: link.held, link.held: link.holder}.get(unit.name, "")
            if other in self.helms and unit.is_large and self.unit(other).is_large:
                return self.unit(other)
        return None

    def ship(self, name: str) -> Ship:
        """Or a shuttle or fighter."""
        if name not in self._ships:
            if craft := self.board.parts(pb.Craft).get(name):
                self._ships[name] = Craft(self, name, craft.seat)
            else:
                self._ships[name] = Ship(self, name, self.board.parts(pb.HexShip)[name].seat)
        return self._ships[name]

    def seeker(self, name: str) -> Seeker:
        if name not in self._seekers:
            self._seekers[name] = Seeker(self, name, self.board.parts(pb.Seeker)[name].seat)
        return self._seekers[name]

    def unit(self, name: str) -> Unit:
        if name in self.board.parts(pb.Seeker):
            return self.seeker(name)
        if name in self.board.parts(pb.Dock):
            return self._docks.setdefault(name, Dock(self, name, ""))
        return self.ship(name)

    @property
    def units(self) -> list[Unit]:
        return [self.unit(name) for name in self.helms]

    @property
    def docks(self) -> list[Unit]:
        return [self.unit(name) for name in self.board.parts(pb.Dock)]

    @property
    def craft(self) -> list[Craft]:
        return [
            each for each in map(self.ship, self.board.parts(pb.Craft)) if isinstance(each, Craft)
        ]

    @property
    def vessels(self) -> list[Ship]:
        """Ships, shuttles and fighters."""
        return [*self.ships, *self.craft]

    @property
    def weasels(self) -> dict[str, Craft]:
        """By the name of the ship that each protects."""
        if not self.board.parts(pb.Craft):
            return {}
        return {each.looks.ship: each for each in self.craft if each.looks.weasel}

    @property
    def chasers(self) -> list[Seeker | Craft]:
        """A secret: the seeking weapons, and the shuttles that are seeking."""
        return [*self.seekers, *(each for each in self.craft if each.is_seeking)]

    @property
    def ships(self) -> list[Ship]:
        return [self.ship(name) for name in self.board.parts(pb.HexShip)]

    @property
    def seekers(self) -> list[Seeker]:
        return [self.seeker(name) for name in self.board.parts(pb.Seeker)]

    @property
    def small_units(self) -> list[Seeker | Craft]:
        return [*self.seekers, *self.craft]

    def ships_of(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.seat == seat]

    def craft_of(self, seat: str) -> list[Craft]:
        return [each for each in self.craft if each.seat == seat]

    def vessels_of(self, seat: str) -> list[Ship]:
        return [each for each in self.vessels if each.seat == seat]

    def enemies_of(self, seat: str) -> list[Ship | Seeker]:
        side = self.sides[seat]
        units: list[Ship | Seeker] = [*self.vessels, *self.seekers]
        return [unit for unit in units if unit.side != side]

    def is_impulse(self, impulse: int) -> bool:
        """Whether it is now the impulse that has this number in a standard turn."""
        return self.now.impulse == self.house.scaled(impulse)

    def within(self, tick: int, impulses: int) -> bool:
        """Whether something that happened on a tick is less than a standard delay ago."""
        return tick > 0 and self.tick - tick < self.house.scaled(impulses)

    def time_after(self, tick: int, impulses: int) -> Time:
        """When such a delay is over."""
        return self.house.time(tick + self.house.scaled(impulses))

"""The weapon tables."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.space.geometry import TOLERANCE

Throw = Callable[[int], Sequence[int]]
"""Throws so many dice."""

# By screen level, and then by face.
BEAM_DAMAGE = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))
PDS_KILLS = (0, 0, 0, 1, 1, 2)
BEAM_KILLS = (0, 0, 0, 0, 1, 1)
"""For a class-1 beam in point defence."""

DIRECT_FIRE = (Kind.BEAM, Kind.TORPEDO, Kind.NEEDLE, Kind.SUBMUNITION)
NEEDLE_PIERCES, NEEDLE_WRECKS = 5, 6
MEAN_ROLL = 3.5

# The width of each range band, and how many there are. A beam has as many as its class.
_BANDS = {Kind.TORPEDO: (6, 5), Kind.NEEDLE: (12, 1), Kind.SUBMUNITION: (6, 3)}


class Hit(NamedTuple):
    ordinary: int = 0
    """Armour takes it first."""
    piercing: int = 0
    """It goes straight to the hull."""
    split: int = 0
    """Armour takes half."""

    @property
    def total(self) -> int:
        return self.ordinary + self.piercing + self.split


def band_of(distance: float, width: int, bands: int, house: HouseRules) -> int | None:
    """From 0, or None if out of range. A weapon always reaches its outer limit."""
    if distance > width * bands + TOLERANCE:
        return None
    shift = TOLERANCE if house.limit_is_further else -TOLERANCE
    return min(max(ceil((distance + shift) / width) - 1, 0), bands - 1)


def range_bands(weapon: pb.ThrustSystem) -> tuple[int, int]:
    return _BANDS.get(Kind(weapon.kind), (12, weapon.rating))


def reach(weapon: pb.ThrustSystem) -> int:
    width, bands = range_bands(weapon)
    return width * bands


def strength(weapon: pb.ThrustSystem, distance: float, house: HouseRules) -> int:
    """Its dice, or for a torpedo the faces that hit. 0 if out of range."""
    width, bands = range_bands(weapon)
    band = band_of(distance, width, bands, house)
    return 0 if band is None else bands - band


def scored(throw: Throw, dice: int, table: Sequence[int], rerolls: Sequence[int] | None) -> Hit:
    """Each 6 earns another die, which scores by `rerolls` and pierces."""
    faces = throw(dice)
    ordinary, piercing = sum(table[face - 1] for face in faces), 0
    while rerolls and (sixes := faces.count(6)):
        faces = throw(sixes)
        piercing += sum(rerolls[face - 1] for face in faces)
    return Hit(ordinary, piercing)


def beam_dice(throw: Throw, dice: int, screens: int, house: HouseRules) -> Hit:
    return scored(throw, dice, BEAM_DAMAGE[screens], BEAM_DAMAGE[0] if house.rerolls else None)


def kills(throw: Throw, dice: int, table: Sequence[int], house: HouseRules) -> int:
    return scored(throw, dice, table, table if house.rerolls else None).total


def fire_weapon(throw: Throw, kind: str, power: int, screens: int, house: HouseRules) -> Hit:
    """Any direct-fire weapon but a needle. `power` is its `strength`."""
    if kind == Kind.TORPEDO:
        return Hit(split=throw(1)[0]) if throw(1)[0] > 6 - power else Hit()
    return beam_dice(throw, power, screens if kind == Kind.BEAM else 0, house)


def expected_damage(kind: str, power: int, screens: int, house: HouseRules) -> float:
    if kind == Kind.TORPEDO:
        return power / 6 * MEAN_ROLL
    if kind == Kind.NEEDLE:
        return power / 3
    rerolled = sum(BEAM_DAMAGE[0]) / 5 if house.rerolls else 0
    return power * (sum(BEAM_DAMAGE[screens if kind == Kind.BEAM else 0]) + rerolled) / 6

"""The weapons that fire straight at a ship: how far each reaches, and what it rolls."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.design import Kind, Setting
from starledger.domain.thrust.space.geometry import TOLERANCE

Throw = Callable[[int], Sequence[int]]
"""Throws so many dice."""
Chart = Sequence[int]
"""What a die scores, by its face."""

# By screen level, and then by face.
BEAM_DAMAGE = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))
PDS_KILLS = (0, 0, 0, 1, 1, 2)
FACES = (1, 2, 3, 4, 5, 6)

NEEDLE_WRECKS = 6
MEAN_ROLL = 3.5
_MKP_HIT = 4


class Hit(NamedTuple):
    ordinary: int = 0
    """Armour takes it first."""
    piercing: int = 0
    """It goes straight to the hull."""
    split: int = 0
    """Half of it starts past a layer of armour."""
    rerolled: tuple[int, ...] = ()
    """Each round of rerolls starts past one more layer."""
    slugs: tuple[int, ...] = ()
    """Each leaves a point on every layer, and goes on."""
    faces: Sequence[int] = ()
    """Of the dice that scored it, without the rerolls."""

    @property
    def total(self) -> int:
        return self.ordinary + self.piercing + self.split + sum(self.rerolled) + sum(self.slugs)


def scored(throw: Throw, dice: int, table: Chart, rerolls: Chart | None) -> Hit:
    """Each 6 earns another die, which scores by `rerolls`."""
    faces = first = throw(dice)
    rerolled = []
    while rerolls and (sixes := faces.count(6)):
        faces = throw(sixes)
        rerolled.append(sum(rerolls[face - 1] for face in faces))
    return Hit(sum(table[face - 1] for face in first), rerolled=tuple(rerolled), faces=first)


class Dice(NamedTuple):
    """What one shot rolls."""

    number: int
    scores: Chart
    rerolls: Chart | None = None
    needs: int = 0
    """If it rolls to hit first, the lowest face that does."""
    lands: Callable[[int], Hit] | None = None
    """What its points are, unless they are ordinary damage."""

    def throw(self, throw: Throw) -> Hit:
        if self.needs and throw(1)[0] < self.needs:
            return Hit()
        hit = scored(throw, self.number, self.scores, self.rerolls)
        return self.lands(hit.total)._replace(faces=hit.faces) if self.lands else hit

    @property
    def mean(self) -> float:
        rerolled = sum(self.rerolls) / 5 if self.rerolls else 0
        mean = self.number * (sum(self.scores) + rerolled) / 6
        return (7 - self.needs) / 6 * mean if self.needs else mean


class Bands(NamedTuple):
    width: int
    strengths: Sequence[int]
    """In each, from the nearest: the weapon's dice, or the faces on which it hits."""


class Firing(NamedTuple):
    """All that a weapon's dice may depend on."""

    strength: int
    rating: int
    screens: int
    rerolls: bool


class Weapon(NamedTuple):
    bands: Callable[[pb.ThrustSystem], Bands]
    dice: Callable[[Firing], Dice]


def _fading(width: int, strength: int) -> Bands:
    return Bands(width, range(strength, 0, -1))


def _beams(firing: Firing) -> Dice:
    rerolls = BEAM_DAMAGE[0] if firing.rerolls else None
    return Dice(firing.strength, BEAM_DAMAGE[firing.screens], rerolls)


def _torpedo(firing: Firing) -> Dice:
    return Dice(1, FACES, needs=7 - firing.strength, lands=lambda points: Hit(split=points))


def _k_gun(firing: Firing) -> Dice:
    """A second die of its class or less doubles the hit, but a 6 never does."""
    damage = [firing.rating * (1 + (face <= min(firing.rating, 5))) for face in FACES]
    return Dice(1, damage, needs=7 - firing.strength, lands=lambda points: Hit(slugs=(points,)))


def _one_die(reach: int, scores: Chart, lands: Callable[[int], Hit] | None = None) -> Weapon:
    bands, dice = Bands(reach, (1,)), Dice(1, scores, lands=lands)
    return Weapon(lambda _: bands, lambda _: dice)


PULSERS: dict[str, Bands] = {
    Setting.CLOSE: Bands(12, (6,)),
    Setting.MEDIUM: Bands(24, (2,)),
    Setting.LONG: Bands(36, (1,)),
}

DIRECT_FIRE: dict[str, Weapon] = {
    Kind.BEAM: Weapon(lambda beam: _fading(12, beam.rating), _beams),
    Kind.TORPEDO: Weapon(lambda _: _fading(6, 5), _torpedo),
    Kind.NEEDLE: _one_die(12, (0, 0, 0, 0, 1, 1), lambda points: Hit(piercing=points)),
    Kind.SUBMUNITION: Weapon(lambda _: _fading(6, 3), lambda at: _beams(at._replace(screens=0))),
    Kind.K_GUN: Weapon(lambda _: _fading(6, 5), _k_gun),
    Kind.SCATTERGUN: _one_die(6, BEAM_DAMAGE[0]),
    Kind.MKP: _one_die(
        12,
        [_MKP_HIT * hits for hits in (0, 0, 0, 1, 1, 2)],
        lambda points: Hit(slugs=(_MKP_HIT,) * (points // _MKP_HIT)),
    ),
    Kind.PULSER: Weapon(lambda pulser: PULSERS[pulser.setting], _beams),
}


def band_of(distance: float, width: int, bands: int, house: HouseRules) -> int | None:
    """From 0, or None if out of range. A weapon always reaches its outer limit."""
    if distance > width * bands + TOLERANCE:
        return None
    shift = TOLERANCE if house.limit_is_further else -TOLERANCE
    return min(max(ceil((distance + shift) / width) - 1, 0), bands - 1)


def range_bands(weapon: pb.ThrustSystem) -> Bands:
    return DIRECT_FIRE[weapon.kind].bands(weapon)


def reach(weapon: pb.ThrustSystem) -> int:
    width, strengths = range_bands(weapon)
    return width * len(strengths)


def dice_of(weapon: pb.ThrustSystem, distance: float, screens: int, house: HouseRules) -> Dice:
    """None at all if the target is out of range."""
    width, strengths = range_bands(weapon)
    if (band := band_of(distance, width, len(strengths), house)) is None:
        return Dice(0, FACES)
    firing = Firing(strengths[band], weapon.rating, screens, house.rerolls)
    return DIRECT_FIRE[weapon.kind].dice(firing)


def kills(throw: Throw, dice: int, table: Chart, house: HouseRules) -> int:
    return scored(throw, dice, table, table if house.rerolls else None).total

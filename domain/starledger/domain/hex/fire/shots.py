"""What one shot does, for each roll of the dice."""

from collections.abc import Mapping
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit
from starledger.domain.hex.energy.arming import MOST_WEB_ENERGY, STANDARD
from starledger.domain.hex.fire import charts
from starledger.domain.hex.fire.charts import column
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import DRONES, KINDS, Family
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import Bearing
from starledger.domain.hex.space.sighting import has_lock_on, is_hidden, net_ecm, web_between

OVERLOAD_RANGE = 8
PASSIVE_RANGE = 5
"""Without fire control."""
ECM_AGAINST_HEAVY_WEAPONS = 4
"""A drone's."""
CLOAK_RANGE = 5
KILLS_ANY_DRONE = max(drone.toughness for drone in DRONES.values())

OVERLOADED = (pb.LOAD_OVERLOAD, pb.LOAD_SUICIDE)


class Aim(NamedTuple):
    """A weapon as it is about to fire."""

    kind: str
    load: pb.Load.ValueType = pb.LOAD_UNSPECIFIED
    warhead: int = 0
    """Of an overloaded photon, or the energy of a web fist."""
    longest: int = 0
    """Of a disruptor."""
    direct: bool = False

    @property
    def family(self) -> Family:
        return KINDS[self.kind].family

    @property
    def dice(self) -> int:
        return 2 if self.kind == "hellbore" else 1


@lru_cache(maxsize=4096)
def nominal_aim(weapon: Weapon) -> Aim:
    """For whoever may not know how it is armed: a standard load, or a web caster's full charge."""
    energy = MOST_WEB_ENERGY if weapon.family is Family.WEB else 0
    return Aim(weapon.kind, STANDARD, energy, weapon.mount.range)


class Sight(NamedTuple):
    """A target as a firer sees it."""

    range: int
    effective: int
    bearing: Bearing
    what: str
    """"ship", "craft", "drone", "plasma" or "rocks"."""
    ecm: int
    web: int = 0
    """The range to the first solid web in the way, if any."""
    own_web: bool = False


def _what(target: Unit) -> str:
    if isinstance(target, Seeker):
        return "drone" if target.is_drone else "plasma"
    return "craft" if isinstance(target, Craft) else "ship" if isinstance(target, Ship) else "rocks"


def sight(ship: Ship, target: Unit) -> Sight:
    distance, what = ship.range_to(target), _what(target)
    effective = distance * (1 if has_lock_on(ship, target) else 2) + ship.rating(Box.SCANNER)
    effective += CLOAK_RANGE * is_hidden(target)
    ecm = 0 if what == "rocks" else net_ecm(ship, target)
    return Sight(distance, effective, bearing(ship, target), what, ecm, *web_between(ship, target))


@lru_cache(maxsize=256)
def reach(aim: Aim) -> range:
    """The true ranges at which it may fire."""
    overloaded = aim.load in OVERLOADED
    match aim.family:
        case Family.PHASER:
            return range(max(charts.PHASERS[aim.kind]) + 1)
        case _ if overloaded:
            return range(OVERLOAD_RANGE + 1)
        case Family.PHOTON:
            nearest = charts.PROXIMITY_FROM if aim.load == pb.LOAD_PROXIMITY else 2
            return range(nearest, max(charts.PHOTON_HITS) + 1)
        case Family.DISRUPTOR:
            return range(1, aim.longest + 1)
        case Family.FUSION:
            return range(max(charts.FUSION) + 1)
        case Family.HELLBORE:
            return range(1, max(charts.HELLBORE) + 1)
        case Family.WEB:
            return range(1, max(n for n in charts.WEB_FIST_HITS if web_power(aim.warhead, n)) + 1)
        case Family.PLASMA:
            return range(max(charts.PLASMA[aim.kind]) + 1)
    return range(1, max(charts.ANTI_DRONE_HITS) + 1)


def can_harm(aim: Aim, what: str) -> bool:
    if aim.family is Family.ANTI_DRONE:
        return what in ("drone", "craft")
    return what != "plasma" or aim.family is Family.PHASER


def shift(aim: Aim, seen: Sight) -> int:
    """What is added to the roll."""
    if aim.family is Family.ANTI_DRONE:
        return 0
    clumsy = seen.what == "drone" and aim.family is not Family.PHASER
    return isqrt(seen.ecm + ECM_AGAINST_HEAVY_WEAPONS * clumsy)


def outcomes(aim: Aim, seen: Sight) -> Mapping[int, int]:
    """By roll, the damage. It is empty if the target is out of reach."""
    if seen.range not in reach(aim) or not can_harm(aim, seen.what):
        return {}
    if seen.web and not (seen.own_web and aim.family is Family.PHASER):
        return {}
    return by_roll(aim, seen.range, seen.effective, shift(aim, seen))


def web_power(energy: int, distance: int) -> int:
    """A point is lost for each full ten hexes."""
    return max(0, energy - max(0, distance - 1) // 10)


@lru_cache(maxsize=8192)
def by_roll(aim: Aim, distance: int, effective: int, added: int) -> Mapping[int, int]:
    """The damage of a shot that may be fired."""
    rolls = range(aim.dice, 6 * aim.dice + 1)
    if chart := charts.PHASERS.get(aim.kind) or _fusion_chart(aim):
        if column(chart, effective) is None:
            return {}
        # Each point by which the roll is pushed past 6 moves the shot a column outward.
        columns = {roll: column(chart, effective, max(0, roll + added - 6)) for roll in rolls}
        return {
            roll: faces[min(5, roll + added - 1)] if faces else 0 for roll, faces in columns.items()
        }
    hits, damage = _hit_or_miss(aim, distance, effective)
    if hits is None or damage is None:
        return {}
    return {roll: damage if roll + added <= hits else 0 for roll in rolls}


def _fusion_chart(aim: Aim) -> dict[int, charts.Faces] | None:
    if aim.family is not Family.FUSION:
        return None
    overloads = {pb.LOAD_OVERLOAD: charts.FUSION_OVERLOAD, pb.LOAD_SUICIDE: charts.FUSION_SUICIDE}
    return overloads.get(aim.load, charts.FUSION)


def _hit_or_miss(aim: Aim, distance: int, effective: int) -> tuple[int | None, int | None]:
    """The highest roll that hits goes by effective range, and the damage by true range."""
    overloaded = aim.load == pb.LOAD_OVERLOAD
    match aim.family:
        case Family.PHOTON if aim.load == pb.LOAD_PROXIMITY:
            return column(charts.PROXIMITY_HITS, effective), charts.PROXIMITY_WARHEAD
        case Family.PHOTON:
            return column(charts.PHOTON_HITS, effective), aim.warhead or charts.PHOTON_WARHEAD
        case Family.DISRUPTOR:
            chart = charts.DISRUPTOR_OVERLOAD if overloaded else charts.DISRUPTOR
            return column(charts.DISRUPTOR_HITS, effective), column(chart, distance)
        case Family.HELLBORE:
            damage = column(charts.HELLBORE_OVERLOAD if overloaded else charts.HELLBORE, distance)
            return column(charts.HELLBORE_HITS, effective), (damage or 0) // (1 + aim.direct)
        case Family.WEB:
            return column(charts.WEB_FIST_HITS, effective), 2 * web_power(aim.warhead, distance)
        case Family.PLASMA:
            warhead = column(charts.PLASMA[aim.kind], distance) or 0
            return column(charts.BOLT_HITS, effective), warhead // 2
    return column(charts.ANTI_DRONE_HITS, distance), KILLS_ANY_DRONE


def mean_damage(damages: Mapping[int, int]) -> float:
    if len(damages) <= 6:
        return sum(damages.values()) / 6
    return sum(damage * (6 - abs(roll - 7)) for roll, damage in damages.items()) / 36


def feedback(aim: Aim, distance: int) -> int:
    """What an overload that hits does to its firer's own facing shield."""
    if aim.family is Family.PHOTON and aim.warhead and distance <= 1:
        return (aim.warhead - charts.PHOTON_WARHEAD + 1) // 2
    return 2 if aim.family is Family.DISRUPTOR and distance == 0 else 0


def feedback_from(shot: pb.ShotResult, distance: int) -> int:
    """Of a shot that has been rolled. A photon that hits does its whole warhead."""
    warhead = shot.damage if shot.load == pb.LOAD_OVERLOAD else 0
    is_a_hit = shot.damage > shot.lost and shot.kind in KINDS
    return feedback(Aim(shot.kind, shot.load, warhead), distance) if is_a_hit else 0

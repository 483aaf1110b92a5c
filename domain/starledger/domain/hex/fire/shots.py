"""What one shot does, for each roll of the dice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import amount
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit
from starledger.domain.hex.energy.arming import STANDARD
from starledger.domain.hex.fire import charts
from starledger.domain.hex.fire.aids import Aid, aid_at
from starledger.domain.hex.fire.charts import Chart, column
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import (
    DRONES,
    ENERGY_PER_PULSE,
    KINDS,
    MOST_WEB_ENERGY,
    Family,
    Kind,
)
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import Bearing
from starledger.domain.hex.space.sighting import cloak_range, has_lock_on, net_ecm, web_between

PASSIVE_RANGE = 5
"""Without fire control."""
ECM_AGAINST_HEAVY_WEAPONS = 4
"""A drone's."""
KILLS_ANY_DRONE = max(drone.toughness for drone in DRONES.values())

OVERLOADED = (pb.LOAD_OVERLOAD, pb.LOAD_SUICIDE)


class Aim(NamedTuple):
    """A weapon as it is about to fire."""

    spec: Kind
    load: pb.Load.ValueType = pb.LOAD_UNSPECIFIED
    warhead: int = 0
    """Of an overloaded photon, or the energy of a web fist."""
    longest: int = 0
    """If its mounting cuts its range short."""
    direct: bool = False
    extra_pulses: int = 0
    """Of an overloaded PPD."""
    aids: tuple[str, ...] = ()
    """The boxes that may help a disruptor to hit."""

    @property
    def kind(self) -> str:
        return self.spec.name

    @property
    def family(self) -> Family:
        return self.spec.family

    @property
    def dice(self) -> int:
        return self.spec.dice

    @property
    def pulses(self) -> int:
        return self.spec.pulses + self.extra_pulses


def pulsar_aim(weapon: Weapon, charge: pb.Charge) -> Aim:
    return Aim(weapon.spec, charge.load, extra_pulses=amount(charge.overload) // ENERGY_PER_PULSE)


@lru_cache(maxsize=4096)
def nominal_aim(weapon: Weapon) -> Aim:
    """For whoever may not know how it is armed: a standard load, or a web caster's full charge."""
    energy = MOST_WEB_ENERGY if weapon.family is Family.WEB else 0
    return Aim(weapon.fires_as, STANDARD, energy, weapon.mount.range)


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
    lock_on: bool = True


def _what(target: Unit) -> str:
    if isinstance(target, Seeker):
        return "drone" if target.is_drone else "plasma"
    return "craft" if isinstance(target, Craft) else "ship" if isinstance(target, Ship) else "rocks"


def sight(ship: Ship, target: Unit) -> Sight:
    distance, what = ship.range_to(target), _what(target)
    lock_on = has_lock_on(ship, target)
    effective = distance * (1 if lock_on else 2) + ship.rating(Box.SCANNER) + cloak_range(target)
    judged_at = effective if ship.battle.house.book_details else distance  # E1.7
    ecm = 0 if what == "rocks" else net_ecm(ship, target, judged_at)
    webs = web_between(ship, target)
    return Sight(distance, effective, bearing(ship, target), what, ecm, *webs, lock_on)


@lru_cache(maxsize=256)
def _chart(aim: Aim) -> Chart:
    if aim.family is Family.WEB:
        power = {n: web_power(aim.warhead, n) for n in charts.WEB_FIST_HITS}
        damage = {longest: 2 * each for longest, each in power.items() if each}
        return Chart(hits=charts.WEB_FIST_HITS, damage=damage, nearest=1)
    if aim.family is Family.ANTI_DRONE:
        damage = {max(charts.ANTI_DRONE_HITS): KILLS_ANY_DRONE}
        return Chart(hits=charts.ANTI_DRONE_HITS, damage=damage, nearest=1)
    chart = aim.spec.charts[aim.load]
    return replace(chart, damage=dict.fromkeys(chart.damage, aim.warhead)) if aim.warhead else chart


@lru_cache(maxsize=256)
def reach(aim: Aim) -> range:
    """The true ranges at which it may fire."""
    ranges = _chart(aim).reach
    return range(ranges.start, min(ranges.stop, aim.longest + 1)) if aim.longest else ranges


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
    if aim.spec.pulses and seen.what != "ship":
        aim = without_splash(aim, seen.range)
    aid = aid_of(aim, seen) if aim.aids else None
    return by_roll(aim, seen.range, aid.hits_as_at if aid else seen.effective, shift(aim, seen))


def without_splash(aim: Aim, distance: int) -> Aim:
    """A pulse at a drone or craft, which has no shields for the splash to strike."""
    return aim._replace(warhead=(column(charts.PPD_SPLASH, distance) or (0,))[0])


def aid_of(aim: Aim, seen: Sight) -> Aid | None:
    boxes = [box for box in aim.aids if seen.lock_on or box != Box.UIM]
    return aid_at(boxes, aim.load, seen.effective)


def web_power(energy: int, distance: int) -> int:
    """A point is lost for each full ten hexes."""
    return max(0, energy - max(0, distance - 1) // 10)


@lru_cache(maxsize=8192)
def by_roll(aim: Aim, distance: int, effective: int, added: int) -> Mapping[int, int]:
    """The damage of a shot that may be fired."""
    chart, top = _chart(aim), 6 * aim.dice
    rolls = range(aim.dice, top + 1)
    if chart.faces:
        if column(chart.faces, effective) is None:
            return {}
        # Each point by which the roll is pushed past the top moves the shot a column outward.
        columns = {x: column(chart.faces, effective, max(0, x + added - top)) for x in rolls}
        return {
            roll: faces[min(top, roll + added) - aim.dice] if faces else 0
            for roll, faces in columns.items()
        }
    hits = column(chart.hits, distance if aim.family is Family.ANTI_DRONE else effective)
    if hits is None or (damage := column(chart.damage, distance)) is None:
        return {}
    return {roll: damage // (1 + aim.direct) if roll + added <= hits else 0 for roll in rolls}


def mean_damage(damages: Mapping[int, int]) -> float:
    if len(damages) <= 6:
        return sum(damages.values()) / 6
    return sum(damage * (6 - abs(roll - 7)) for roll, damage in damages.items()) / 36


def expected_damage(aim: Aim, damages: Mapping[int, int]) -> float:
    """Of a shot with these outcomes. For a PPD, of all its pulses, if nothing moves."""
    mean = mean_damage(damages)
    if not aim.spec.pulses or not mean:
        return mean
    hit = max(damages.values())
    return sum(hit * (1 - (1 - mean / hit) ** pulse) for pulse in range(1, aim.pulses + 1))


def feedback(aim: Aim, distance: int) -> int:
    """What an overload that hits does to its firer's own facing shield."""
    if aim.family is Family.PHOTON and aim.warhead and distance <= 1:
        return (aim.warhead - charts.PHOTON_WARHEAD + 1) // 2
    return 0 if distance else _chart(aim).feedback


def bolt_feedback(ship: Ship, aim: Aim, distance: int) -> int:
    """Hit or miss, a bolt at range 0 does a quarter of the whole warhead to its firer (FP8.36)."""
    if distance or aim.kind not in charts.PLASMA or not ship.battle.house.book_details:
        return 0
    return (column(charts.PLASMA[aim.kind], 0) or 0) // 4


def feedback_from(shot: pb.ShotResult, distance: int) -> int:
    """Of a shot that has been rolled. A photon that hits does its whole warhead."""
    warhead = shot.damage if shot.load == pb.LOAD_OVERLOAD else 0
    is_a_hit = warhead > shot.lost and shot.kind in KINDS
    return (
        feedback(Aim(KINDS[shot.kind], shot.load, warhead), distance)
        if is_a_hit
        else shot.bolt_feedback
    )

"""Choosing a speed for the turn, and the encounter that it should lead to."""

from collections.abc import Sequence
from typing import NamedTuple

from starledger.bots.captain.hazards import prudent_speed
from starledger.bots.captain.intents import Intent
from starledger.bots.captain.tracks import Moment, forecast, track_of
from starledger.bots.captain.weapons.firepower import FARTHEST, firepower
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.fire.charts import OVERLOAD_RANGE
from starledger.domain.hex.house_rules import FULL_TURN

BATTLE_SPEEDS = (10, 14, 18, 22, 26)
"""From anything slower, a ship takes too long to get back up to speed."""
RUNNING_SPEED = 26
SLOWEST_FEW = 4
GOOD_ENOUGH = 0.9
"""Of the best shot that any speed would bring."""
ARMED_ENEMY_SPEED = 12
"""A ship that is coming to fight slows to about this, to pay for its weapons."""
OUT_OF_SIGHT = Moment(FARTHEST + 1, 0, 0)


class Encounter(NamedTuple):
    damage: float
    moment: Moment


def encounter(ship: Ship, quarry: Ship | None, speed: int) -> Encounter:
    """Its best shot of the coming turn."""
    if quarry is None:
        return Encounter(0, OUT_OF_SIGHT)
    house, guns = ship.battle.house, firepower(ship, rearmed=True)
    its_pace = quarry.helm.pace
    if _is_closing(quarry, ship):
        its_pace = min(its_pace, house.halved(ARMED_ENEMY_SPEED))
    pace, impulses = house.pace(ship.design.sheet, speed), range(1, house.turn_length + 1)
    shots = (
        Encounter(guns[moment.bearing][min(FARTHEST, moment.range)], moment)
        for moment in forecast(track_of(ship, speed), pace, quarry, its_pace, impulses)
    )
    return max(shots, key=lambda shot: (shot.damage, -shot.moment.range))


def _is_closing(ship: Ship, other: Ship) -> bool:
    return ship.hex.step(ship.facing).range_to(other.hex) < ship.range_to(other)


def safe_speeds(ship: Ship, intent: Intent, most: int) -> list[int]:
    """Slowest first, those at which it moves, pays for no half hex, and can keep to the map."""
    house = ship.battle.house
    step = 1 if ship.design.cadet else FULL_TURN // house.turn_length
    speeds = range(step, min(most, prudent_speed(ship)) + 1, step)
    safe = [each for each in speeds if intent.is_leaving or track_of(ship, each).can_circle]
    # A barrier turns a ship that has no room, for a little damage.
    return safe or (list(speeds[:SLOWEST_FEW]) if ship.battle.space.barrier else [])


def at_most(speeds: Sequence[int], most: int) -> int:
    return max((speed for speed in speeds if speed <= most), default=0)


def attack_speed(ship: Ship, quarry: Ship, speeds: Sequence[int]) -> int:
    """The slowest that brings a good shot, since every point saved goes into weapons."""
    house = ship.battle.house
    usual = map(house.halved, BATTLE_SPEEDS) if ship.design.cadet else BATTLE_SPEEDS
    shots = {
        speed: encounter(ship, quarry, speed) for speed in {at_most(speeds, each) for each in usual}
    }
    best = max(shots.values(), key=lambda shot: shot.damage)
    if best.moment.range > OVERLOAD_RANGE:
        return max(shots)
    return min(speed for speed, shot in shots.items() if shot.damage >= GOOD_ENOUGH * best.damage)

"""How soon a weapon can be used again. All of this is public."""

from collections.abc import Sequence

from starledger.domain.hex.armoury import KINDS, Family
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.design import Weapon
from starledger.domain.hex.field import Ship

QUARTER_TURN = 8
GAPS = {"anti-drone": 1, "rack-c": 12}
"""The impulses between uses, where that is not a quarter turn."""
BURSTS = {"phaser-g": 4}
"""The uses that fit within one gap, where that is more than one."""
IMPULSES_AFTER_BREAKDOWN = 8
REMEMBERED = 4


def _uses(ship: Ship, weapon: Weapon) -> Sequence[int]:
    fired = ship.readiness.fired.get(weapon.name)
    return fired.ticks if fired else ()


def uses_in_turn(ship: Ship, weapon: Weapon, turn: int) -> int:
    return sum(ship.field.house.time(tick).turn == turn for tick in _uses(ship, weapon))


def uses_left(ship: Ship, weapon: Weapon) -> int:
    """On this impulse."""
    field, burst = ship.field, BURSTS.get(weapon.kind, 1)
    if not (uses := _uses(ship, weapon)):
        return burst
    left = burst - sum(field.within(tick, GAPS.get(weapon.kind, QUARTER_TURN)) for tick in uses)
    if weapon.family is Family.ANTI_DRONE:
        return left
    return min(left, KINDS[weapon.kind].per_turn - uses_in_turn(ship, weapon, field.now.turn))


def next_use(ship: Ship, weapon: Weapon) -> str:
    """For a weapon with no uses left: when it has one again."""
    house, uses, turn = ship.field.house, _uses(ship, weapon), ship.field.now.turn
    burst = BURSTS.get(weapon.kind, 1)
    tick = uses[-burst:][0] + house.scaled(GAPS.get(weapon.kind, QUARTER_TURN))
    if uses_in_turn(ship, weapon, turn) >= KINDS[weapon.kind].per_turn:
        tick = max(tick, turn * house.turn_length + 1)
    return str(house.time(tick))


def is_cooling(ship: Ship, weapon: Weapon) -> bool:
    """A fusion beam cannot be armed on the turn after it fired."""
    fusion = weapon.family is Family.FUSION
    return fusion and uses_in_turn(ship, weapon, ship.field.now.turn - 1) > 0


def why_no_weapons(ship: Ship) -> tuple[str, str] | None:
    """The rule that keeps a ship from using any weapon, and a sentence."""
    field, broke_down_at = ship.field, ship.helm.broke_down_at
    free_at = broke_down_at + field.house.scaled(IMPULSES_AFTER_BREAKDOWN)
    if broke_down_at and field.tick < free_at:
        until = field.house.time(free_at)
        return "breakdown", f"{ship.name} broke down, and can use no weapons until {until}."
    if ship.is_captured:
        return "capture", why_captured(ship)
    return None


def why_captured(ship: Ship) -> str:
    return f"{ship.name} is captured, so it can only be flown and shielded."


def note_use(battle: Battle, ship: Ship, weapon: Weapon) -> None:
    ticks = battle.readiness(ship).fired[weapon.name].ticks
    ticks[:] = [*ticks, battle.tick][-REMEMBERED:]

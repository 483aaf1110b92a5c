"""How soon a weapon can be used again. All of this is public."""

from collections.abc import Sequence

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Ship
from starledger.domain.hex.fire.aids import jammed_until
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar, why_idle
from starledger.domain.hex.ships.weapon_kinds import Family

IMPULSES_AFTER_BREAKDOWN = 8
CRAFT_FIRE_AFTER, CRAFT_LAUNCH_AFTER = 8, 16
REMEMBERED = 4


def _uses(ship: Ship, weapon: Weapon) -> Sequence[int]:
    fired = ship.readiness.fired.get(weapon.name)
    return fired.ticks if fired else ()


def uses_in_turn(ship: Ship, weapon: Weapon, turn: int) -> int:
    return sum(ship.battle.house.time(tick).turn == turn for tick in _uses(ship, weapon))


def is_defending(ship: Ship, rack: Weapon) -> bool:
    """Whether its first use in this turn has put it in defensive mode, or seems to have."""
    fired = ship.readiness.fired.get(rack.name)
    return bool(fired and fired.defensive and uses_in_turn(ship, rack, ship.battle.now.turn))


def can_defend(ship: Ship, rack: Weapon) -> bool:
    """Whether it has a use in defensive mode on this impulse."""
    if is_defending(ship, rack):
        return _uses(ship, rack)[-1] < ship.battle.tick
    return bool(rack.round) and not uses_in_turn(ship, rack, ship.battle.now.turn)


def uses_left(ship: Ship, weapon: Weapon) -> int:
    """On this impulse."""
    left = ordinary_uses_left(ship, weapon)
    return left or int(weapon.family is Family.RACK and can_defend(ship, weapon))


def ordinary_uses_left(ship: Ship, weapon: Weapon) -> int:
    battle, burst = ship.battle, weapon.spec.burst
    if not (uses := _uses(ship, weapon)):
        return burst
    if jammed_until(ship, weapon.name):
        return 0
    left = burst - sum(battle.within(tick, weapon.spec.gap) for tick in uses)
    if weapon.family is Family.ANTI_DRONE:
        return left
    return max(0, min(left, weapon.spec.per_turn - uses_in_turn(ship, weapon, battle.now.turn)))


def next_use(ship: Ship, weapon: Weapon, *, ordinary: bool = False) -> str:
    """For a weapon with no uses left: when it has one again."""
    house, uses, turn = ship.battle.house, _uses(ship, weapon), ship.battle.now.turn
    if weapon.round and not ordinary:
        return str(
            house.time(uses[-1] + 1 if is_defending(ship, weapon) else turn * house.turn_length + 1)
        )
    burst = weapon.spec.burst
    tick = uses[-burst:][0] + house.scaled(weapon.spec.gap)
    if uses_in_turn(ship, weapon, turn) >= weapon.spec.per_turn:
        tick = max(tick, turn * house.turn_length + 1)
    return str(house.time(max(tick, jammed_until(ship, weapon.name))))


def is_cooling(ship: Ship, weapon: Weapon) -> bool:
    cools = weapon.spec.cycle is not None and weapon.spec.cycle.cools
    return cools and uses_in_turn(ship, weapon, ship.battle.now.turn - 1) > 0


def why_no_weapons(ship: Ship, *, seeking: bool = False) -> Bar | None:
    battle, broke_down_at = ship.battle, ship.helm.broke_down_at
    if battle.within(broke_down_at, IMPULSES_AFTER_BREAKDOWN):
        until = battle.time_after(broke_down_at, IMPULSES_AFTER_BREAKDOWN)
        return "breakdown", f"{ship.name} broke down, and can use no weapons until {until}."
    if isinstance(ship, Craft):
        delay = CRAFT_LAUNCH_AFTER if seeking else CRAFT_FIRE_AFTER
        if ship.looks.weasel:
            return "weasel", f"{ship.name} is a wild weasel, with no pilot."
        if battle.within(ship.looks.launched_at, delay):
            until = battle.time_after(ship.looks.launched_at, delay)
            return "shuttles", f"{ship.name} was just launched, and cannot do that until {until}."
    return why_idle(ship)


def note_use(battle: Battle, ship: Ship, weapon: Weapon, *, defensive: bool = False) -> None:
    fired = battle.readiness(ship).fired[weapon.name]
    fired.ticks[:], fired.defensive = [*fired.ticks, battle.tick][-REMEMBERED:], defensive

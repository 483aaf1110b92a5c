"""The cloak: keeping a lock-on to a cloaked ship, and hitting one."""

from collections.abc import Sequence
from math import isqrt

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Seeker, Ship, Unit
from starledger.domain.hex.fire.charts import column
from starledger.domain.hex.seekers.in_flight import PLASMA_SENSOR, ecm_against
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.space.sighting import IMPULSES_TO_FADE, is_hidden, net_ecm

TO_KEEP, TO_REGAIN = 4, 10
# Each is keyed by the top of its band.
RANGE_FACTOR = {0: -1, 4: 0, 10: 1, 15: 2, 20: 3, 30: 4, 40: 5, 99: 6}
SPEED_FACTOR = {0: -2, 4: 0, 8: 1, 12: 2, 15: 3, 17: 4, 18: 5, 99: 6}
DIVISORS = (1, 1, 2, 2, 4, 4)
"""Of a hit's damage, for a die of 1 to 6."""


def switch_cloak(battle: Battle, ship: Ship, on: bool) -> None:
    """Every enemy tracks it until the rolls, which follow the moves of the impulse it vanishes."""
    readiness = battle.readiness(ship)
    readiness.cloaked, readiness.cloak_at = on, battle.tick
    readiness.tracked_by[:] = [each.name for each in battle.ships if on and each.side != ship.side]
    battle.tell(switched=pb.Switch(ship=ship.name, system=pb.SYSTEM_CLOAK, on=on))


def _has_just_vanished(ship: Ship) -> bool:
    return ship.battle.tick == ship.readiness.cloak_at + ship.battle.house.scaled(IMPULSES_TO_FADE)


def roll_for_cloaked(battle: Battle, *, new_turn: bool) -> None:
    """Each enemy rolls as a ship vanishes, and again when a turn begins."""
    for ship in filter(is_hidden, battle.ships):
        if (just_now := _has_just_vanished(ship)) == new_turn:
            continue
        had = ship.readiness.tracked_by[:]
        del battle.readiness(ship).tracked_by[:]
        for enemy in battle.ships:
            if enemy.side != ship.side and enemy.readiness.lock_on:
                _roll(battle, enemy, ship, TO_KEEP if just_now or enemy.name in had else TO_REGAIN)
        if battle.house.book_details:
            _roll_for_plasma(battle, ship, had)


def _roll_for_plasma(battle: Battle, ship: Ship, had: Sequence[str]) -> None:
    """A torpedo whose launcher has lost the lock-on rolls for its own, once (G13.334).

    It does so whomever it chases, since the roll is public and its target is a secret.
    """
    for torpedo in battle.seekers:
        if torpedo.is_drone or torpedo.side == ship.side:
            continue
        if torpedo.name in had:
            battle.readiness(ship).tracked_by.append(torpedo.name)
        elif torpedo.looks.ship not in ship.readiness.tracked_by:
            _roll(battle, torpedo, ship, TO_KEEP)


def _roll(battle: Battle, seeker: Ship | Seeker, ship: Ship, penalty: int) -> None:
    if isinstance(seeker, Ship):
        sensor, ecm = seeker.rating(Box.SENSOR), net_ecm(seeker, ship)
    else:
        sensor, ecm = PLASMA_SENSOR, ecm_against(seeker, ship, seeker.hex)
    by_range = column(RANGE_FACTOR, seeker.range_to(ship)) or 0
    by_speed = column(SPEED_FACTOR, ship.helm.speed) or 0
    most = sensor - isqrt(ecm) - by_range + by_speed - penalty
    if locked := battle.roll() <= most:
        battle.readiness(ship).tracked_by.append(seeker.name)
    roll = pb.Dealing(
        ship=seeker.name, target=ship.name, number=int(locked), detail=f"needing {most}"
    )
    battle.tell(lock_on_to_cloak=roll)


def after_cloak(battle: Battle, target: Unit, damage: int) -> int:
    return damage // DIVISORS[battle.roll() - 1] if damage and is_hidden(target) else damage

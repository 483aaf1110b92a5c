"""How hard a ship can hit in each direction, and how much each of its sides would feel it."""

from collections.abc import Sequence
from functools import lru_cache

from starledger.common.amounts import amount
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import charge_of
from starledger.domain.hex.fire.aids import aids_for, has_uim_for
from starledger.domain.hex.fire.charts import PHOTON_WARHEAD, PLASMA, column
from starledger.domain.hex.fire.pulses import runs_of
from starledger.domain.hex.fire.shots import (
    Aim,
    Sight,
    expected_damage,
    nominal_aim,
    outcomes,
    pulsar_aim,
)
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import HEAVY, MOST_WEB_ENERGY, UNFIRED, Family
from starledger.domain.hex.space.arcs import Arc
from starledger.domain.hex.space.map import BEARINGS, Bearing, nearest_directions

FARTHEST = 30
"""Nothing that is fired from beyond this is worth a thought."""
RELOADING = 0.25
"""What a weapon counts for while it cannot fire. It is still worth lining up for the next shot."""
PLASMA_THAT_ARRIVES = 0.6
"""The share of a warhead that is left after the target's phasers."""
STERN_CHASE = 2
"""The hexes that plasma flies for each hex of range, if its target runs."""

SOUND_SHIELD = 24
DOWN_SHIELD_BONUS = 1.5
"""How much more a point of damage is worth inside a ship than on a sound shield."""

_SHIELDS_AT = [nearest_directions(bearing) for bearing in range(BEARINGS)]

ByRange = Sequence[float]


def aim_of(ship: Ship, weapon: Weapon) -> Aim:
    """As it is armed. This reads the ship's secrets."""
    if weapon.family not in HEAVY or weapon.family is Family.PLASMA:
        return Aim(weapon.fires_as)
    charge = charge_of(ship, weapon)
    if weapon.family is Family.PPD:
        return pulsar_aim(weapon, charge)
    warhead = PHOTON_WARHEAD + int(2 * amount(charge.overload)) if charge.overload else 0
    return _aided(ship, weapon, Aim(weapon.spec, charge.load, warhead, weapon.mount.range))


def _aided(ship: Ship, weapon: Weapon, aim: Aim) -> Aim:
    """With any DERFACS and UIM, which everybody can see."""
    aids = aids_for(ship, weapon, uim=has_uim_for(ship, weapon))
    return aim._replace(aids=aids) if aids else aim


@lru_cache(maxsize=256)
def damage_by_range(aim: Aim) -> ByRange:
    """The mean, against a ship."""
    ranges = range(FARTHEST + 1)
    if aim.family is Family.WEB:
        aim = aim._replace(warhead=MOST_WEB_ENERGY)
    if aim.family is Family.PLASMA:
        warheads = (column(PLASMA[aim.kind], STERN_CHASE * each) or 0 for each in ranges)
        return [PLASMA_THAT_ARRIVES * warhead for warhead in warheads]
    return [expected_damage(aim, outcomes(aim, Sight(each, each, 0, "ship", 0))) for each in ranges]


class Firepower(dict[Bearing, ByRange]):
    """By bearing off the bow and then by range, the mean damage of every weapon together."""

    def __init__(self, guns: Sequence[tuple[tuple[Aim, Arc], float]]) -> None:
        self._guns = guns

    def __missing__(self, bearing: Bearing) -> ByRange:
        row = [0.0] * (FARTHEST + 1)
        for (aim, arc), weight in self._guns:
            if bearing in arc:
                more = damage_by_range(aim)
                row = [had + weight * each for had, each in zip(row, more, strict=True)]
        self[bearing] = row
        return row


_firepower = lru_cache(maxsize=256)(Firepower)


def firepower(ship: Ship, *, rearmed: bool = False) -> Firepower:
    """An enemy is taken to have armed, as standard, whatever it has not fired this turn."""
    battle, guns = ship.battle, dict[tuple[Aim, Arc], float]()
    turn_began = battle.tick - battle.now.impulse
    fired = {name for name, uses in ship.readiness.fired.items() if uses.ticks[-1] > turn_began}
    known = ship.seat in battle.lockers and not rearmed
    for weapon in () if ship.is_captured else ship.weapons:
        if weapon.fires_as.family in (*UNFIRED, Family.ANTI_DRONE):
            continue
        if known and weapon.family in HEAVY:
            aim, ready = aim_of(ship, weapon), charge_of(ship, weapon).ready
        else:
            aim, ready = _aided(ship, weapon, nominal_aim(weapon)), weapon.name not in fired
        if weapon.spec.pulses:
            ready |= any(run.weapon == weapon.name for run in runs_of(ship))
        shots = weapon.spec.per_turn * (1 if ready else RELOADING)
        guns[aim, weapon.arc] = guns.get((aim, weapon.arc), 0) + shots
    return _firepower(tuple(guns.items()))


def softness(ship: Ship) -> Sequence[float]:
    """By bearing off its bow, what a point of damage from there is worth."""
    return _softness(tuple(ship.shield_strength(shield) for shield in range(6)))


@lru_cache(maxsize=1024)
def _softness(strengths: tuple[int, ...]) -> Sequence[float]:
    sound = max(1, min(SOUND_SHIELD, max(strengths)))
    worth = [1 + DOWN_SHIELD_BONUS * max(0, 1 - strength / sound) for strength in strengths]
    return [sum(worth[each] for each in shields) / len(shields) for shields in _SHIELDS_AT]

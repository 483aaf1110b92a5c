"""Standing orders for weapons. Each kind has a range, at which it will do nearly its best."""

from collections.abc import Iterator, Sequence
from typing import Any

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.weapons import launches
from starledger.bots.captain.weapons.defence import ANTI_DRONE_RANGE
from starledger.bots.captain.weapons.firepower import FARTHEST, aim_of, damage_by_range, softness
from starledger.bots.captain.weapons.gunnery import (
    DAMAGE_PER_ENERGY,
    Chances,
    chances_at,
    good_range,
    lapses,
    longest_wait,
)
from starledger.common.words import fold
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import charge_of
from starledger.domain.hex.fire.aids import has_uim_for
from starledger.domain.hex.fire.charts import PLASMA
from starledger.domain.hex.fire.recycle import uses_in_turn
from starledger.domain.hex.seekers.launching import PELLET, PLASMA_SPEED, pellets_in
from starledger.domain.hex.seekers.racks import DEFENSIVE_RANGE
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import DRONES, HEAVY, SEEKING, Family
from starledger.domain.hex.space.facing import bearing

NEARLY_THE_BEST = 0.8
"""Of the best shot that is foreseen, what a weapon will settle for."""


def defences(ship: Ship) -> Iterator[pb.PlanStep]:
    families = {weapon.fires_as.family for weapon in ship.weapons}
    if racks := sorted({weapon.kind for weapon in ship.weapons if weapon.is_plasma_rack}):
        yield pb.PlanStep(within=DEFENSIVE_RANGE, defence=pb.StandingDefence(means=racks))
    if Family.ANTI_DRONE in families:
        defence = pb.StandingDefence(means=["anti-drones"])
        yield pb.PlanStep(within=ANTI_DRONE_RANGE, defence=defence)
    if Family.PHASER in families:
        yield pb.PlanStep(defence=pb.StandingDefence())


def _loaded(ship: Ship) -> dict[str, list[Weapon]]:
    """By kind, those that can still be used in this turn."""
    kinds: dict[str, list[Weapon]] = {}
    for weapon in ship.weapons:
        is_spent = uses_in_turn(ship, weapon, ship.battle.now.turn) >= weapon.spec.per_turn
        if not is_spent and (weapon.family not in HEAVY or charge_of(ship, weapon).ready):
            kinds.setdefault(fold(weapon.kind), []).append(weapon)
    return kinds


def attacks(situation: Situation, ship: Ship, foes: Sequence[Ship]) -> Iterator[pb.PlanStep]:
    """The first of the foes has the first claim on each weapon."""
    if not foes or not (kinds := _loaded(ship)):
        return
    worth = {foe: situation.factor(foe) * softness(foe)[bearing(foe, ship)] for foe in foes}
    chances: Chances = [(0, ship.range_to(x), bearing(ship, x), worth[x]) for x in foes]
    chances += (chance for foe in foes[:2] for chance in chances_at(situation, ship, foe))
    yield from _shotguns(situation, ship)
    for foe in foes:
        for kind, weapons in kinds.items():
            if weapons[0].family in SEEKING:
                yield from _launches(situation, ship, weapons, foe)
            elif weapons[0].family not in (Family.ANTI_DRONE, Family.ESG):
                shot = pb.Shot(weapons=[kind], uim=has_uim_for(ship, weapons[0]))
                for impulse, reach in _ranges(situation, ship, weapons, worth[foe], chances):
                    yield _step(foe, impulse, reach, fire=shot)


def _step(foe: Ship, impulse: int, reach: int, **action: Any) -> pb.PlanStep:
    return pb.PlanStep(target=foe.name, always=True, from_impulse=impulse, within=reach, **action)


def _ranges(
    situation: Situation, ship: Ship, weapons: Sequence[Weapon], worth: float, chances: Chances
) -> Iterator[tuple[int, int]]:
    """From which impulse, and within what range. A charge that would lapse is not left unused."""
    first = weapons[0]
    by_range, wait = damage_by_range(aim_of(ship, first)), longest_wait(situation, ship, first)
    least = DAMAGE_PER_ENERGY * float(first.spec.shot)
    is_held = first.family is not Family.PHASER and not lapses(ship, first)
    farthest = good_range(ship, first) if is_held else FARTHEST
    useful = [each for each in range(farthest + 1) if by_range[each] and by_range[each] >= least]
    best = max(
        (
            by_range[distance] * each
            for impulses, distance, ahead, each in chances
            if impulses <= wait and distance in useful and any(ahead in x.arc for x in weapons)
        ),
        default=0,
    )
    good = [each for each in useful if worth * by_range[each] >= NEARLY_THE_BEST * best]
    if good:
        yield 0, good[-1]
    if lapses(ship, first) and useful[-1:] != good[-1:]:
        yield situation.battle.house.turn_length, useful[-1]


def _shotguns(situation: Situation, ship: Ship) -> Iterator[pb.PlanStep]:
    """A step for each target, since left to spread it would strike ships that cost us points."""
    for weapon in (each for each in ship.weapons if pellets_in(ship, each)):
        launch = pb.SeekerLaunch(weapon=weapon.name)
        foes = sorted(
            situation.foes, key=lambda x: (bearing(ship, x) not in weapon.arc, ship.range_to(x))
        )
        for foe in foes[: weapon.spec.pellets]:
            yield _step(foe, 0, max(PLASMA[PELLET]), launch=launch)


def _launches(
    situation: Situation, ship: Ship, weapons: Sequence[Weapon], foe: Ship
) -> Iterator[pb.PlanStep]:
    house, kept = situation.battle.house, launches.kept_for_defence(situation, ship)
    for weapon in (each for each in weapons if not pellets_in(ship, each)):
        launch = pb.SeekerLaunch(weapon=weapon.name)
        first = house.turn_length if weapon.name in kept else 0
        if weapon.fires_as.family is Family.PLASMA:
            reach = launches.reach(ship, foe, PLASMA_SPEED, launches.LONGEST_PLASMA_FLIGHT)
            yield _step(foe, first, reach, launch=launch)
            if lapses(ship, weapon):
                yield _step(foe, house.turn_length, launches.LONGEST_BLUFF, launch=launch)
        elif (magazine := ship.stores.magazines.get(weapon.name)) and magazine.drones:
            drone = DRONES[magazine.drones[0]]
            fuel = min(drone.turns * house.halved(drone.speed), launches.LONGEST_DRONE_FLIGHT)
            yield _step(foe, first, launches.reach(ship, foe, drone.speed, fuel), launch=launch)

"""Launching drones and plasma at ships that they can catch, and plasma-Ds at what comes near."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from random import Random

from starledger import v1 as pb
from starledger.bots.captain.intents import choose_quarry
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import hexsides_off
from starledger.common.messages import copied
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.energy.arming import carried_over, charge_of
from starledger.domain.hex.fire.charts import PLASMA, column
from starledger.domain.hex.seekers.in_flight import channels, channels_in_use
from starledger.domain.hex.seekers.launching import PELLET, PLASMA_SPEED
from starledger.domain.hex.seekers.racks import is_defensive
from starledger.domain.hex.ships.weapon_kinds import DRONES, Family
from starledger.domain.hex.space.facing import bearing

LONGEST_DRONE_FLIGHT = 20
LONGEST_PLASMA_FLIGHT = 10
"""Every torpedo has begun to fade beyond this."""
LONGEST_BLUFF = 18
BLUFFS_PER_TURN = 2
"""How often a launcher would bluff, given the decoys and a target that stayed in reach."""
RUNNING_SHARE = (0.2, 0.4, 0.8, 1.0)
"""By the hexsides that we are off its bow: how much of its speed takes a target away from us."""


def launch(
    situation: Situation, options: Sequence[pb.LaunchOption], seed: int | str
) -> Iterator[pb.SeekerLaunch]:
    battle = situation.battle
    guiding = channels_in_use(battle, situation.seat)
    interceptions = list(_intercept(situation, options))
    yield from interceptions
    for name, offered in groupby(options, lambda option: option.launch.ship):
        ship = battle.ship(name)
        used = {each.weapon for each in interceptions if each.ship == name}
        used |= kept_for_defence(situation, ship)
        tubes = {x.name for x in ship.design.weapons.values() if x.family is Family.PLASMA}
        foes = [foe for foe in situation.foes if ship.range_to(foe) <= LONGEST_DRONE_FLIGHT]
        if not foes:
            continue
        quarry = choose_quarry(situation, ship)
        foes.sort(key=lambda foe: (foe is not quarry, ship.range_to(foe)))
        for option in offered:
            asked = option.launch
            guided = bool(asked.drone) and not DRONES[asked.drone].self_guiding
            if asked.weapon in used or (guided and guiding[name] >= channels(ship)):
                continue
            targets = (foe for foe in foes if foe.name in option.targets)
            if option.torpedoes:
                if tubes.isdisjoint(used) and (spread := _spread(situation, ship, option, foes)):
                    used |= tubes
                    yield from spread
            elif target := next(
                (t for t in targets if _is_worth_it(situation, ship, asked, t, seed)), None
            ):
                used.add(asked.weapon)
                guiding[name] += guided
                yield _aimed(asked, target)


def _aimed(asked: pb.SeekerLaunch, target: Unit) -> pb.SeekerLaunch:
    order = copied(asked)
    order.target = target.name
    return order


def kept_for_defence(situation: Situation, ship: Ship) -> set[str]:
    """While drones may come, the racks that can stop them attack only on the last impulse."""
    racks = {x.name for x in ship.weapons if x.round and ship.stores.magazines[x.name].rounds}
    if not racks or not situation.impulses_left:
        return set()
    near = (foe for foe in situation.enemies if ship.range_to(foe) <= LONGEST_DRONE_FLIGHT)
    is_wary = any(weapon.mount.drones for foe in near for weapon in foe.weapons)
    return racks if is_wary or situation.drones_after(ship) else set()


def _intercept(
    situation: Situation, options: Sequence[pb.LaunchOption]
) -> Iterator[pb.SeekerLaunch]:
    """One plasma-D for each drone or craft that comes within defensive range, the nearest first."""
    battle, taken = situation.battle, set[str]()
    for option in options:
        ship = battle.ship(option.launch.ship)
        rack = ship.design.weapons[option.launch.weapon]
        if not rack.is_plasma_rack:
            continue
        taken |= {each.payload.target for each in battle.seekers if each.seat == situation.seat}
        small = [
            unit
            for unit in map(battle.unit, option.targets)
            if not unit.is_large
            and unit.name not in taken
            and is_defensive(ship, rack, unit, fired=False)
            and (not isinstance(unit, Ship) or situation.factor(unit) > 0)
        ]
        if target := min(small, key=ship.range_to, default=None):
            taken.add(target.name)
            yield _aimed(option.launch, target)


def shotguns(situation: Situation, ship: Ship, options: pb.EnergyOptions) -> list[pb.Arming]:
    """One launcher, if enough foes are in its arc for the type Fs to outweigh its torpedo."""
    for arming in (each.arming for each in options.arming if each.arming.load == pb.LOAD_SHOTGUN):
        launcher = ship.design.weapons[arming.weapon]
        crowd = sum(
            bearing(ship, foe) in launcher.arc and ship.range_to(foe) <= LONGEST_PLASMA_FLIGHT
            for foe in situation.foes
        )
        pellet, whole = (PLASMA[kind][LONGEST_PLASMA_FLIGHT] for kind in (PELLET, launcher.kind))
        if min(crowd, launcher.spec.pellets) * pellet > whole:
            return [arming]
    return []


def _spread(
    situation: Situation, ship: Ship, option: pb.LaunchOption, foes: Sequence[Ship]
) -> list[pb.SeekerLaunch]:
    """A shotgun waits for two good targets, until it is about to be lost."""
    flights = {x: _flight(ship, x, PLASMA_SPEED) for x in foes if x.name in option.targets}
    targets = sorted(flights, key=flights.__getitem__)[: option.torpedoes]
    is_good = sum(flights[each] <= LONGEST_PLASMA_FLIGHT for each in targets) > 1
    is_due = is_good or not situation.impulses_left or option.launch.weapon in ship.damage.weapons
    return [_aimed(option.launch, each) for each in targets if is_due]


def _flight(ship: Ship, target: Ship, speed: int) -> float:
    """The hexes that a weapon must fly, if its target runs as soon as it can."""
    distance, pace = ship.range_to(target), ship.battle.house.halved(speed)
    if distance <= 1 and pace >= target.helm.pace:
        return distance
    running = _running(ship, target)
    return distance * pace / (pace - running) if pace > running else inf


def _running(ship: Ship, target: Ship) -> float:
    return RUNNING_SHARE[round(hexsides_off(bearing(target, ship)))] * target.helm.pace


def reach(ship: Ship, target: Ship, speed: int, flight: int) -> int:
    """The range from which a weapon would catch it within a flight of so many hexes."""
    pace = ship.battle.house.halved(speed)
    return max(1, int(flight * (pace - _running(ship, target)) / pace))


def _is_worth_it(
    situation: Situation, ship: Ship, asked: pb.SeekerLaunch, target: Ship, seed: int | str
) -> bool:
    battle = situation.battle
    if asked.drone:
        drone = DRONES[asked.drone]
        fuel = drone.turns * battle.house.halved(drone.speed)
        return _flight(ship, target, drone.speed) <= min(fuel, LONGEST_DRONE_FLIGHT)
    launcher, flight = ship.design.weapons[asked.weapon], _flight(ship, target, PLASMA_SPEED)
    arrives = flight < inf and bool(column(PLASMA[launcher.kind], int(flight)))
    if launcher.is_plasma_rack:
        return flight <= LONGEST_PLASMA_FLIGHT
    if asked.pseudo:
        luck = Random(f"{seed} {battle.tick} {ship.name} {launcher.name}").random()
        bluffing = luck * battle.house.turn_length < BLUFFS_PER_TURN
        return bluffing and arrives and flight <= LONGEST_BLUFF
    lapsing = not situation.impulses_left and not carried_over(launcher, charge_of(ship, launcher))
    last_chance = lapsing or launcher.name in ship.damage.weapons
    return arrives if last_chance else flight <= LONGEST_PLASMA_FLIGHT

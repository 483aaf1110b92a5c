"""Launching drones and plasma at ships that they can catch."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from random import Random

from starledger import v1 as pb
from starledger.bots.captain.intents import choose_quarry
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import hexsides_off
from starledger.common.messages import copied
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import carried_over, charge_of
from starledger.domain.hex.fire.charts import PLASMA, column
from starledger.domain.hex.seekers.in_flight import channels, channels_in_use
from starledger.domain.hex.seekers.launching import PLASMA_SPEED
from starledger.domain.hex.ships.weapon_kinds import DRONES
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
    for name, offered in groupby(options, lambda option: option.launch.ship):
        ship, used = battle.ship(name), set[str]()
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
            if target := next(
                (t for t in targets if _is_worth_it(situation, ship, asked, t, seed)), None
            ):
                used.add(asked.weapon)
                guiding[name] += guided
                order = copied(asked)
                order.target = target.name
                yield order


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
    if asked.pseudo:
        luck = Random(f"{seed} {battle.tick} {ship.name} {launcher.name}").random()
        bluffing = luck * battle.house.turn_length < BLUFFS_PER_TURN
        return bluffing and arrives and flight <= LONGEST_BLUFF
    lapsing = not situation.impulses_left and not carried_over(launcher, charge_of(ship, launcher))
    last_chance = lapsing or launcher.name in ship.damage.weapons
    return arrives if last_chance else flight <= LONGEST_PLASMA_FLIGHT

"""Launching drones and plasma."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import Refusal, illegal
from starledger.common.words import count, listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import DRONE, Seeker, Ship, Unit
from starledger.domain.hex.energy.arming import charge_of, outlives_launcher, why_not_ready
from starledger.domain.hex.fire.recycle import next_use, note_use, uses_left, why_no_weapons
from starledger.domain.hex.seekers.in_flight import (
    CONTROL_RANGE,
    can_reach,
    channels,
    plasma_warhead,
)
from starledger.domain.hex.seekers.pursuit import side_facing
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar, require, why_reeling
from starledger.domain.hex.ships.weapon_kinds import DRONES, SEEKING, Family
from starledger.domain.hex.shuttles.craft import require_pilot
from starledger.domain.hex.space.arcs import ARCS
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import DIRECTIONS, Direction, off_the_bow, toward
from starledger.domain.hex.space.sighting import has_lock_on

PLASMA_SPEED = 32


class Launching(NamedTuple):
    """One legal launch."""

    ship: Ship
    launcher: Weapon
    target: Ship | Seeker
    facing: Direction
    drone: str
    pseudo: bool


def _why_no_launch(ship: Ship) -> Bar | None:
    if barred := why_no_weapons(ship, seeking=True):
        return barred
    if not ship.readiness.lock_on:
        return "lock-on", f"{ship.name} has no lock-on this turn, so it can launch nothing."
    return why_reeling(ship)


def _launchers(ship: Ship) -> Iterator[Weapon]:
    """From public facts alone, those that might be used now."""
    if not ship.design.has_seeking_weapons or _why_no_launch(ship):
        return
    for weapon in ship.design.weapons.values():
        if weapon.family in SEEKING:
            whole = weapon.name not in ship.damage.weapons or outlives_launcher(ship, weapon)
            if whole and uses_left(ship, weapon):
                yield weapon


def _why_not_target(ship: Ship, launcher: Weapon, target: Ship | Seeker) -> str:
    if isinstance(target, Seeker) and not (target.is_drone and launcher.family is Family.RACK):
        return "Plasma is launched at ships, and drones at ships or drones."
    if not has_lock_on(ship, target):
        return f"{ship.name} has no lock-on to {target.name}, which is cloaked."
    if not can_reach(ship, target):
        return f"{target.name} is more than {CONTROL_RANGE} hexes from {ship.name}."
    if launcher.family is Family.PLASMA and bearing(ship, target) not in launcher.arc:
        return f"{target.name} is outside the {launcher.mount.arc} arc of {launcher.name}."
    return ""


def might_launch(ship: Ship, enemies: Sequence[Ship | Seeker]) -> bool:
    return any(
        not _why_not_target(ship, each, enemy) for each in _launchers(ship) for enemy in enemies
    )


def _check_load(ship: Ship, launcher: Weapon, asked: pb.SeekerLaunch, guiding: Counter[str]) -> str:
    """Returns the type of drone, and counts its channel."""
    what, magazine = f"{ship.name}'s {launcher.name}", ship.stores.magazines[launcher.name]
    require_pilot(ship)
    if launcher.family is Family.PLASMA:
        if asked.drone:
            raise illegal("launch", "drone", f"{what} launches plasma, not drones.")
        if asked.pseudo and not magazine.rounds:
            raise illegal("pseudo", "pseudo", f"{what} has used its one decoy.")
        if not asked.pseudo and not charge_of(ship, launcher).ready:
            raise illegal("plasma", "weapon", why_not_ready(ship, launcher))
        return ""
    drones = magazine.drones[:]
    drone = asked.drone.upper() or next(iter(drones), "")
    if asked.pseudo:
        raise illegal("pseudo", "pseudo", "Only a plasma launcher has a decoy.")
    if drone not in drones:
        raise illegal("racks", "drone", f"{what} holds {listed(drones) or 'no drones'}.")
    if not DRONES[drone].self_guiding:
        take_channel(ship, guiding)
    return drone


def take_channel(ship: Ship, guiding: dict[str, int]) -> None:
    guiding[ship.name] = guiding.get(ship.name, 0) + 1
    if guiding[ship.name] > channels(ship):
        most = count(channels(ship), "drone")
        message = f"{ship.name} can guide {most}. Release or hand over one."
        raise illegal("control", "launches", message)


def check_launch(
    ship: Ship, target: Ship | Seeker, asked: pb.SeekerLaunch, guiding: Counter[str]
) -> Launching:
    """`guiding` is by ship, the channels in use."""
    launcher = ship.weapon(asked.weapon)
    what = f"{ship.name}'s {launcher.name}"
    if launcher.family not in SEEKING:
        raise illegal("launch", "weapon", f"{what} is fired, not launched.")
    require(_why_no_launch(ship), "ship")
    if not uses_left(ship, launcher):
        raise illegal("racks", "weapon", f"{what} can launch again at {next_use(ship, launcher)}.")
    if launcher not in _launchers(ship):
        raise illegal("lost-boxes", "weapon", f"{what} is destroyed.")
    if cause := _why_not_target(ship, launcher, target):
        raise illegal("launch", "target", cause)
    facing = checked_facing(ship, target, asked.facing.upper())
    drone = _check_load(ship, launcher, asked, guiding)
    return Launching(ship, launcher, target, facing, drone, asked.pseudo)


def checked_facing(ship: Ship, target: Unit, asked: str) -> Direction:
    here, there = ship.hex, target.hex
    if not asked:
        return toward(here, there) if here != there else ship.facing
    legal = [
        letter
        for letter, facing in DIRECTIONS.items()
        if here == there or off_the_bow(here.bearing_to(there), facing) in ARCS["FA"]
    ]
    if asked not in legal:
        message = f"To have {target.name} in its FA arc, it must face {listed(legal, 'or')}."
        raise illegal("launch", "facing", message)
    return DIRECTIONS[asked]


def launch_options(
    ship: Ship, enemies: Sequence[Ship | Seeker], guiding: Counter[str]
) -> Iterator[pb.LaunchOption]:
    for launcher in _launchers(ship):
        targets = [each.name for each in enemies if not _why_not_target(ship, launcher, each)]
        loads = [pb.SeekerLaunch(), pb.SeekerLaunch(pseudo=True)]
        if launcher.family is Family.RACK:
            drones = dict.fromkeys(ship.stores.magazines[launcher.name].drones)
            loads = [pb.SeekerLaunch(drone=drone) for drone in drones]
        for launch in loads if targets else ():
            with suppress(Refusal):
                _check_load(ship, launcher, launch, guiding.copy())
                launch.ship, launch.weapon = ship.name, launcher.name
                yield pb.LaunchOption(launch=launch, targets=targets)


def launch(battle: Battle, launching: Launching) -> None:
    ship, launcher, target, facing, drone, pseudo = launching
    looks = pb.Seeker(ship=ship.name, kind=DRONE if drone else launcher.kind)
    payload = pb.Payload(target=target.name, drone=drone, pseudo=pseudo)
    stores = battle.stores(ship)
    if drone:
        stores.magazines[launcher.name].drones.remove(drone)
        payload.guide = "" if DRONES[drone].self_guiding else ship.name
        note_use(battle, ship, launcher)
    elif pseudo:
        stores.magazines[launcher.name].rounds -= 1
    else:
        looks.enveloping = charge_of(ship, launcher).load == pb.LOAD_ENVELOPING
        del stores.charges[launcher.name]
    put_in_flight(battle, ship, facing, looks, payload)


def note_contact(battle: Battle, launcher: Ship, payload: pb.Payload) -> None:
    """A weapon launched in its target's hex strikes on the next impulse, wherever that goes."""
    if payload.target in battle.board:
        target = battle.weasels.get(payload.target) or battle.unit(payload.target)
        if target.hex == launcher.hex:
            payload.contact = side_facing(target, launcher)


def put_in_flight(
    battle: Battle, launcher: Ship, facing: Direction, looks: pb.Seeker, payload: pb.Payload
) -> None:
    """What is public is the same whatever the drone's type, and whether plasma is real."""
    drone, speed = payload.drone, DRONES[payload.drone].speed if payload.drone else PLASMA_SPEED
    looks.seat, looks.launched_at = launcher.seat, battle.tick
    if not drone:
        looks.warhead = plasma_warhead(looks, 0)
    note_contact(battle, launcher, payload)
    name = battle.new_name(DRONE if drone else "plasma")
    battle.umpire.put(name, looks)
    battle.umpire.put(name, battle.helm_beside(launcher, facing, speed))
    battle.umpire.put(name, payload, launcher.seat)
    plasma = f"an enveloping {looks.kind}" if looks.enveloping else f"a {looks.kind}"
    seen = f"a speed-{speed} drone" if drone else plasma
    battle.tell(seeker_launched=pb.SeekerNews(seeker=name, ship=launcher.name, detail=seen))
    known = f"type {drone}" if drone else "a decoy" if payload.pseudo else "real"
    aimed = pb.SeekerNews(seeker=name, ship=launcher.name, target=payload.target, detail=known)
    battle.confide(launcher.seat, seeker_aimed=aimed)

"""Launching drones and plasma."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal, illegal
from starledger.domain.game.words import listed
from starledger.domain.hex.arcs import ARCS
from starledger.domain.hex.arming import charge_of, outlives_launcher, why_not_ready
from starledger.domain.hex.armoury import DRONES, SEEKING, Family
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.design import Weapon
from starledger.domain.hex.facing import bearing
from starledger.domain.hex.field import DRONE, Seeker, Ship
from starledger.domain.hex.map import DIRECTIONS, LETTERS, Direction, off_the_bow, toward
from starledger.domain.hex.pursuit import side_facing
from starledger.domain.hex.recycle import next_use, note_use, uses_left, why_no_weapons
from starledger.domain.hex.seekers import CONTROL_RANGE, can_reach, channels, plasma_warhead

PLASMA_SPEED = 32
IMPULSES_AFTER_HET = 4


class Launching(NamedTuple):
    """One legal launch."""

    ship: Ship
    launcher: Weapon
    target: Ship | Seeker
    facing: Direction
    drone: str
    pseudo: bool


def _why_no_launch(ship: Ship) -> tuple[str, str] | None:
    if barred := why_no_weapons(ship):
        return barred
    if not ship.readiness.lock_on:
        return "lock-on", f"{ship.name} has no lock-on this turn, so it can launch nothing."
    if ship.field.within(ship.helm.het_at, IMPULSES_AFTER_HET):
        house = ship.field.house
        until = house.time(ship.helm.het_at + house.scaled(IMPULSES_AFTER_HET))
        return "het", f"After its high energy turn, {ship.name} can launch nothing until {until}."
    return None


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
        guiding[ship.name] += 1
        if guiding[ship.name] > channels(ship):
            message = f"{ship.name} can guide {channels(ship)} drones. Release or hand over one."
            raise illegal("control", "launches", message)
    return drone


def check_launch(
    ship: Ship, target: Ship | Seeker, asked: pb.SeekerLaunch, guiding: Counter[str]
) -> Launching:
    """`guiding` is by ship, the channels in use."""
    launcher = ship.weapon(asked.weapon)
    what = f"{ship.name}'s {launcher.name}"
    if launcher.family not in SEEKING:
        raise illegal("launch", "weapon", f"{what} is fired, not launched.")
    if barred := _why_no_launch(ship):
        raise illegal(barred[0], "ship", barred[1])
    if not uses_left(ship, launcher):
        raise illegal("racks", "weapon", f"{what} can launch again at {next_use(ship, launcher)}.")
    if launcher not in _launchers(ship):
        raise illegal("lost-boxes", "weapon", f"{what} is destroyed.")
    if cause := _why_not_target(ship, launcher, target):
        raise illegal("launch", "target", cause)
    facing = _checked_facing(ship, target, asked.facing.upper())
    drone = _check_load(ship, launcher, asked, guiding)
    return Launching(ship, launcher, target, facing, drone, asked.pseudo)


def _checked_facing(ship: Ship, target: Ship | Seeker, asked: str) -> Direction:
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
    """What is public is the same whatever the drone's type, and whether plasma is real."""
    ship, launcher, target, facing, drone, pseudo = launching
    looks = pb.Seeker(seat=ship.seat, ship=ship.name, kind=DRONE, launched_at=battle.tick)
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
    if not drone:
        looks.kind = launcher.kind
        looks.warhead = plasma_warhead(looks, 0)
    if target.in_play and target.hex == ship.hex:
        payload.contact = side_facing(target, ship)
    speed, cursor = DRONES[drone].speed if drone else PLASMA_SPEED, battle.edit_cursor()
    cursor.launched += 1
    name = f"{DRONE if drone else 'plasma'}-{cursor.launched}"
    helm = pb.Helm(
        hex=ship.helm.hex,
        facing=LETTERS[facing],
        speed=speed,
        pace=battle.house.halved(speed),
        came_from=ship.helm.came_from,
        arrival=ship.helm.arrival,
    )
    battle.umpire.put(name, looks)
    battle.umpire.put(name, helm)
    battle.umpire.put(name, payload, ship.seat)
    seen = (
        f"a speed-{speed} drone"
        if drone
        else f"{'an enveloping' if looks.enveloping else 'a'} {looks.kind}"
    )
    battle.tell(seeker_launched=pb.SeekerNews(seeker=name, ship=ship.name, detail=seen))
    known = f"type {drone}" if drone else "a decoy" if pseudo else "real"
    aimed = pb.SeekerNews(seeker=name, ship=ship.name, target=target.name, detail=known)
    battle.confide(ship.seat, seeker_aimed=aimed)

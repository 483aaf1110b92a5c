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
from starledger.domain.hex.fire.recycle import next_use, uses_left, why_no_weapons
from starledger.domain.hex.seekers.in_flight import (
    CONTROL_RANGE,
    can_reach,
    channels,
    plasma_warhead,
)
from starledger.domain.hex.seekers.pursuit import side_facing
from starledger.domain.hex.seekers.racks import use_rack, why_no_round, why_not_in_mode
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar, require, why_reeling
from starledger.domain.hex.ships.weapon_kinds import DRONES, SEEKING, Family
from starledger.domain.hex.shuttles.craft import require_pilot
from starledger.domain.hex.space.arcs import ARCS
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import DIRECTIONS, LETTERS, Direction, off_the_bow, toward
from starledger.domain.hex.space.sighting import has_lock_on

PLASMA_SPEED = 32
PELLET = "plasma-f"


class Launching(NamedTuple):
    """One legal launch."""

    ship: Ship
    launcher: Weapon
    target: Ship | Seeker
    facing: Direction
    drone: str
    pseudo: bool
    pellets: int
    """If it is one of a shotgun's torpedoes: how many that has."""


def pellets_in(ship: Ship, launcher: Weapon) -> int:
    """A secret. 0 unless it is armed as a shotgun."""
    return launcher.spec.pellets if charge_of(ship, launcher).load == pb.LOAD_SHOTGUN else 0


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
        return "Plasma is launched at ships, and plasma-Ds and drones at ships or drones."
    if not has_lock_on(ship, target):
        return f"{ship.name} has no lock-on to {target.name}, which is cloaked."
    if not can_reach(ship, target):
        return f"{target.name} is more than {CONTROL_RANGE} hexes from {ship.name}."
    if launcher.fires_as.family is Family.PLASMA and bearing(ship, target) not in launcher.arc:
        return f"{target.name} is outside the {launcher.mount.arc} arc of {launcher.name}."
    return ""


def _can_take(ship: Ship, launcher: Weapon, target: Ship | Seeker) -> bool:
    return not _why_not_target(ship, launcher, target) and not why_not_in_mode(
        ship, launcher, target, fired=False
    )


def might_launch(ship: Ship, enemies: Sequence[Ship | Seeker]) -> bool:
    return any(_can_take(ship, each, enemy) for each in _launchers(ship) for enemy in enemies)


def _check_load(ship: Ship, launcher: Weapon, asked: pb.SeekerLaunch, guiding: Counter[str]) -> str:
    """Returns the type of drone, and counts its channel."""
    what, magazine = f"{ship.name}'s {launcher.name}", ship.stores.magazines[launcher.name]
    require_pilot(ship)
    if asked.drone and launcher.fires_as.family is Family.PLASMA:
        raise illegal("launch", "drone", f"{what} launches plasma, not drones.")
    if launcher.family is Family.PLASMA:
        if asked.pseudo and not magazine.rounds:
            raise illegal("pseudo", "pseudo", f"{what} has used its one decoy.")
        if not asked.pseudo and not charge_of(ship, launcher).ready:
            raise illegal("plasma", "weapon", why_not_ready(ship, launcher))
        return ""
    drones = magazine.drones[:]
    drone = asked.drone.upper() or next(iter(drones), "")
    if asked.pseudo:
        raise illegal("pseudo", "pseudo", "Only a plasma launcher has a decoy.")
    if launcher.is_plasma_rack:
        require(why_no_round(ship, launcher), "weapon")
        return ""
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
    ship: Ship,
    target: Ship | Seeker,
    asked: pb.SeekerLaunch,
    guiding: Counter[str],
    earlier: Sequence[Launching],
) -> Launching:
    """`guiding` is by ship, the channels in use. `earlier` are the launches of the same order."""
    launcher = ship.weapon(asked.weapon)
    what = f"{ship.name}'s {launcher.name}"
    pellets = 0 if asked.pseudo else pellets_in(ship, launcher)
    together = _check_together(ship, launcher, target, pellets, earlier)
    if launcher.family not in SEEKING:
        raise illegal("launch", "weapon", f"{what} is fired, not launched.")
    require(_why_no_launch(ship), "ship")
    if not uses_left(ship, launcher):
        raise illegal("racks", "weapon", f"{what} can launch again at {next_use(ship, launcher)}.")
    if launcher not in _launchers(ship):
        raise illegal("lost-boxes", "weapon", f"{what} is destroyed.")
    if cause := _why_not_target(ship, launcher, target):
        raise illegal("launch", "target", cause)
    facing = together[0].facing if together else checked_facing(ship, target, asked.facing.upper())
    if asked.facing.upper() not in ("", LETTERS[facing]):
        message = f"A shotgun's torpedoes all face as the first does, which is {LETTERS[facing]}."
        raise illegal("shotgun", "facing", message)
    drone = _check_load(ship, launcher, asked, guiding)
    require(why_not_in_mode(ship, launcher, target, fired=False), "weapon")
    return Launching(ship, launcher, target, facing, drone, asked.pseudo, pellets)


def _check_together(
    ship: Ship, launcher: Weapon, target: Unit, pellets: int, earlier: Sequence[Launching]
) -> list[Launching]:
    """Returns the earlier torpedoes of the same shotgun."""
    what, own = f"{ship.name}'s {launcher.name}", [each for each in earlier if each.ship == ship]
    same = [each for each in own if each.launcher is launcher]
    if same and not (pellets and same[0].pellets):
        raise illegal("launch", "weapon", f"{what} can launch only once on an impulse.")
    if same and (len(same) == pellets or any(each.target == target for each in same)):
        message = f"{what} has {pellets} torpedoes, and each takes a different target."
        raise illegal("shotgun", "target", message)
    tubes = [each for each in own if each.launcher.family is Family.PLASMA and each not in same]
    if tubes and launcher.family is Family.PLASMA and (pellets or tubes[0].pellets):
        message = f"{ship.name} launches from no other tube on the impulse of a shotgun."
        raise illegal("shotgun", "weapon", message)
    return same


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
        targets = [each.name for each in enemies if _can_take(ship, launcher, each)]
        loads = [pb.SeekerLaunch(), pb.SeekerLaunch(pseudo=True)]
        if launcher.family is Family.RACK and not launcher.is_plasma_rack:
            drones = dict.fromkeys(ship.stores.magazines[launcher.name].drones)
            loads = [pb.SeekerLaunch(drone=drone) for drone in drones]
        for launch in loads if targets else ():
            with suppress(Refusal):
                _check_load(ship, launcher, launch, guiding.copy())
                launch.ship, launch.weapon = ship.name, launcher.name
                pellets = 0 if launch.pseudo else pellets_in(ship, launcher)
                yield pb.LaunchOption(launch=launch, targets=targets, torpedoes=pellets)


def launch(battle: Battle, launching: Launching) -> None:
    ship, launcher, target, facing, drone, pseudo, pellets = launching
    looks = pb.Seeker(ship=ship.name, kind=DRONE if drone else PELLET if pellets else launcher.kind)
    payload = pb.Payload(target=target.name, drone=drone, pseudo=pseudo)
    if drone and not DRONES[drone].self_guiding:
        payload.guide = ship.name
    if launcher.family is Family.RACK:
        use_rack(battle, ship, launcher, target, drone)
    elif pseudo:
        battle.stores(ship).magazines[launcher.name].rounds -= 1
    elif charge_of(ship, launcher).ready:  # A shotgun's first torpedo has spent it for the rest.
        looks.enveloping = charge_of(ship, launcher).load == pb.LOAD_ENVELOPING
        del battle.stores(ship).charges[launcher.name]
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

"""Seeking weapons move, and strike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.damage.internals import allocate_volleys
from starledger.domain.hex.damage.shields import PLASMA, Blow, land
from starledger.domain.hex.equipment.cloak import after_cloak
from starledger.domain.hex.movement.entering_hexes import is_stuck, relocate, steer
from starledger.domain.hex.movement.speed import restart_counts
from starledger.domain.hex.movement.steering import STRAIGHT, Course, current_turn_mode
from starledger.domain.hex.seekers.homing import best_courses, circles
from starledger.domain.hex.seekers.in_flight import (
    harm_seeker,
    lose_seeker,
    plasma_warhead,
)
from starledger.domain.hex.seekers.strength import after_ecm
from starledger.domain.hex.shuttles.weasels import quarry_of, splash
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import LETTERS, Direction, Hex, toward

BETWEEN_HETS = 32


def side_facing(target: Unit, other: Unit) -> Direction:
    """The direction in which a unit in the same hex counts as lying from the target."""
    return (target.facing + (bearing(target, other) + 1) // 4) % 6


def move_seekers(battle: Battle) -> None:
    """Slower ones go first. One that reaches its target, or is run into, stays until it strikes."""
    held = {link.held for link in battle.links}
    chasers = sorted(battle.chasers, key=lambda chaser: chaser.helm.pace)
    chases = [(chaser, quarry_of(chaser)) for chaser in chasers if chaser.name not in held]
    strays, moved = [], False
    for chaser, target in chases:
        is_free = not _meets(battle, chaser, target) and isinstance(chaser, Seeker)
        if is_free and chaser.is_due_to_move:
            if _home(battle, chaser, target):
                moved = True
                _meets(battle, chaser, target)
            else:
                strays.append(chaser)
    for chaser, target in chases:
        if isinstance(target, Seeker):
            _meets(battle, chaser, target)
    if moved:
        battle.tell(seekers_moved=pb.Mention())
    for stray in strays:
        battle.arena.off_the_map(battle, stray, stray.facing, STRAIGHT)
    for seeker in battle.seekers:
        if not seeker.is_drone and not seeker.looks.warhead:
            lose_seeker(battle, seeker, "fades away")


def _meets(battle: Battle, chaser: Seeker | Craft, target: Unit) -> bool:
    """A scatter-pack only keeps its target company."""
    payload = chaser.payload
    if payload.HasField("contact"):
        return True
    if met := chaser.helm.hex == target.helm.hex and not payload.drones:
        battle.payload(chaser).contact = side_facing(target, chaser)
    return met


def homing_course(chaser: Unit, target: Unit) -> Course | None:
    """None if every move leaves the map. Its first move is straight ahead.

    One that cannot turn about swings wide rather than circle its target.
    """
    helm, here, goal, easy = chaser.helm, chaser.hex, target.hex, chaser.battle.house.easy_turns
    mode = current_turn_mode(chaser) if isinstance(chaser, Craft) else 1
    launched = helm.flown > 0 or isinstance(chaser, Craft)
    may_turn = launched and (easy or helm.straight >= mode)
    may_slip = launched and (easy or helm.may_slip)
    courses = best_courses(
        Hex(goal.q - here.q, goal.r - here.r), chaser.facing, easy, may_turn, may_slip
    )
    if chaser.battle.house.book_details and here.range_to(goal) == 1 and not _has_het(chaser):
        courses = tuple(sorted(courses, key=lambda each: circles(each, here, chaser.facing, goal)))
    return next((each for each in courses if each.flown(here, chaser.facing)[0].label), None)


def _home(battle: Battle, seeker: Unit, target: Unit) -> bool:
    """Whether it stays on the map."""
    here, goal = seeker.hex, target.hex
    if (course := homing_course(seeker, target)) is None:
        return _turn_about(battle, seeker, goal)
    place, _ = course.flown(here, seeker.facing)
    is_wasted = place.range_to(goal) > here.range_to(goal) or (
        battle.house.book_details and circles(course, here, seeker.facing, goal)
    )
    if is_wasted and _turn_about(battle, seeker, goal):
        return True
    stuck = is_stuck(seeker)
    steer(battle, seeker, course)
    if stuck:
        battle.helm(seeker).struggle += 1
    else:
        relocate(battle, seeker, place)
    if isinstance(seeker, Seeker) and not seeker.is_drone:
        warhead = plasma_warhead(seeker.looks, seeker.helm.flown)
        if warhead != seeker.looks.warhead:
            battle.looks(seeker).warhead = warhead
    return True


def _has_het(chaser: Unit) -> bool:
    """A seeking shuttle has none, so that it moves like any other."""
    helm = chaser.helm
    is_rested = not chaser.battle.within(helm.het_at, BETWEEN_HETS)
    return isinstance(chaser, Seeker) and helm.flown > 0 and is_rested


def _turn_about(battle: Battle, seeker: Unit, goal: Hex) -> bool:
    """A high energy turn, in place of a move that would be wasted."""
    if not _has_het(seeker):
        return False
    helm = battle.helm(seeker)
    helm.facing, helm.het_at = LETTERS[toward(seeker.hex, goal)], battle.tick
    restart_counts(helm)
    return True


def _envelops(chaser: Seeker | Craft) -> bool:
    return isinstance(chaser, Seeker) and chaser.looks.enveloping


def strike(battle: Battle) -> None:
    """Enveloping plasma is one damage step, and every other impact the next."""
    held = {link.held for link in battle.links}
    arrived = [
        each
        for each in battle.chasers
        if each.payload.HasField("contact") and each.name not in held
    ]
    for step in (list(filter(_envelops, arrived)), [x for x in arrived if not _envelops(x)]):
        blows = [blow for chaser in step if chaser.in_play for blow in _impact(battle, chaser)]
        blows = [blow for blow in blows if blow.ship.in_play]
        allocate_volleys(battle, land(battle, [*blows, *_splashes(battle, blows)]))
    for seeker in battle.seekers:
        if seeker.is_drone and battle.tick >= _burns_out_at(seeker):
            lose_seeker(battle, seeker, "runs out of fuel")


def _burns_out_at(drone: Seeker) -> int:
    return drone.looks.launched_at + drone.drone.turns * drone.battle.house.turn_length


def _warhead(chaser: Seeker | Craft, target: Unit) -> tuple[int, str]:
    """Its damage, and what it turns out to be."""
    payload = chaser.payload
    if isinstance(chaser, Craft):
        return payload.warhead, "a suicide shuttle"
    if not chaser.is_drone:
        return (0, "a decoy") if payload.pseudo else (chaser.looks.warhead, chaser.looks.kind)
    drone = chaser.drone
    special = drone.warhead_on_pf if is_ship(target) and target.design.is_pf else 0
    special = drone.warhead_on_craft if isinstance(target, Craft) else special
    return special or drone.warhead, f"type {payload.drone}"


def _impact(battle: Battle, chaser: Seeker | Craft) -> Iterator[Blow]:
    if chaser.payload.target not in battle.board:
        return
    target, side, envelops = quarry_of(chaser), chaser.payload.contact, _envelops(chaser)
    damage, detail = _warhead(chaser, target)
    damage = after_cloak(battle, target, after_ecm(battle, chaser, target, damage))
    news = pb.SeekerNews(
        seeker=chaser.name, ship=chaser.looks.ship, target=target.name, damage=damage, detail=detail
    )
    is_plasma = isinstance(chaser, Seeker) and not chaser.is_drone
    battle.remove(chaser)
    battle.tell(seeker_struck=news)
    if isinstance(target, Seeker) and is_plasma:
        harm_seeker(battle, target, damage)
    elif isinstance(target, Seeker):
        lose_seeker(battle, target, "is destroyed")
    elif isinstance(target, Ship):
        yield Blow(target, PLASMA if envelops else (side - target.facing) % 6, damage, chaser.seat)


def _splashes(battle: Battle, blows: Sequence[Blow]) -> Iterator[Blow]:
    """What strikes a weasel also hurts the ships and craft in its hex, to nobody's credit."""
    taken = Counter[Ship]()
    for blow in blows:
        if isinstance(blow.ship, Craft) and blow.ship.looks.weasel:
            taken[blow.ship] += blow.damage
    for weasel, damage in taken.items():
        for ship in battle.vessels if splash(damage) else ():
            if ship is not weasel and ship.hex == weasel.hex:
                yield Blow(ship, battle.roll() - 1, splash(damage))

"""Seeking weapons move, and strike."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.facing import bearing
from starledger.domain.hex.field import Seeker, Ship, Unit
from starledger.domain.hex.homing import best_courses
from starledger.domain.hex.internals import allocate_volleys
from starledger.domain.hex.map import LETTERS, Direction, Hex, toward
from starledger.domain.hex.movement import fly
from starledger.domain.hex.seekers import drop_strays, lose_seeker, news_of, plasma_warhead
from starledger.domain.hex.shields import PLASMA, Blow, land
from starledger.domain.hex.speed import restart_counts

BETWEEN_HETS = 32


def side_facing(target: Unit, other: Unit) -> Direction:
    """The direction in which a unit in the same hex counts as lying from the target."""
    return (target.facing + (bearing(target, other) + 1) // 4) % 6


def move_seekers(battle: Battle) -> None:
    """Slower ones go first. One that reaches its target, or is run into, stays until it strikes."""
    drop_strays(battle)
    seekers = sorted(battle.seekers, key=lambda seeker: seeker.helm.pace)
    chases = [(seeker, battle.unit(seeker.payload.target)) for seeker in seekers]
    strays, moved = [], False
    for seeker, target in chases:
        if not _meets(battle, seeker, target) and seeker.is_due_to_move:
            moved = True
            if not _home(battle, seeker, target):
                strays.append(seeker)
            _meets(battle, seeker, target)
    for seeker, target in chases:
        if isinstance(target, Seeker):
            _meets(battle, seeker, target)
    if moved:
        battle.tell(seekers_moved=pb.Mention())
    for seeker in seekers:
        if seeker in strays:
            lose_seeker(battle, seeker, "leaves the map")
        elif not seeker.is_drone and not seeker.looks.warhead:
            lose_seeker(battle, seeker, "fades away")


def _meets(battle: Battle, seeker: Seeker, target: Unit) -> bool:
    if seeker.payload.HasField("contact"):
        return True
    if met := seeker.helm.hex == target.helm.hex:
        battle.payload(seeker).contact = side_facing(target, seeker)
    return met


def _home(battle: Battle, seeker: Seeker, target: Unit) -> bool:
    """Whether it stays on the map. Its first move is straight ahead."""
    helm, here, goal, easy = seeker.helm, seeker.hex, target.hex, battle.house.easy_turns
    launched = helm.flown > 0
    may_turn = launched and (easy or helm.straight > 0)
    may_slip = launched and (easy or helm.may_slip)
    offset = Hex(goal.q - here.q, goal.r - here.r)
    for course in best_courses(offset, seeker.facing, easy, may_turn, may_slip):
        place, facing = course.flown(here, seeker.facing)
        if not place.label:
            continue
        if place.range_to(goal) <= here.range_to(goal) or not _turn_about(battle, seeker, goal):
            fly(battle, seeker, course, place, facing)
            _fade(battle, seeker)
        return True
    return _turn_about(battle, seeker, goal)


def _turn_about(battle: Battle, seeker: Seeker, goal: Hex) -> bool:
    """A high energy turn, in place of a move that would lose ground."""
    if not seeker.helm.flown or battle.within(seeker.helm.het_at, BETWEEN_HETS):
        return False
    helm = battle.helm(seeker)
    helm.facing, helm.het_at = LETTERS[toward(seeker.hex, goal)], battle.tick
    restart_counts(helm)
    return True


def _fade(battle: Battle, seeker: Seeker) -> None:
    if not seeker.is_drone:
        warhead = plasma_warhead(seeker.looks, seeker.helm.flown)
        if warhead != seeker.looks.warhead:
            battle.looks(seeker).warhead = warhead


def strike(battle: Battle) -> None:
    """Enveloping plasma is one damage step, and every other impact the next."""
    arrived = [seeker for seeker in battle.seekers if seeker.payload.HasField("contact")]
    enveloping = [seeker for seeker in arrived if seeker.looks.enveloping]
    for step in (enveloping, [seeker for seeker in arrived if seeker not in enveloping]):
        blows = [blow for seeker in step if seeker.in_play for blow in _impact(battle, seeker)]
        allocate_volleys(battle, land(battle, blows))
    for seeker in battle.seekers:
        if seeker.is_drone and battle.tick >= _burns_out_at(seeker):
            lose_seeker(battle, seeker, "runs out of fuel")


def _burns_out_at(drone: Seeker) -> int:
    return drone.looks.launched_at + drone.drone.turns * drone.field.house.turn_length


def _impact(battle: Battle, seeker: Seeker) -> Iterator[Blow]:
    payload, looks = seeker.payload, seeker.looks
    if payload.target not in battle.board:
        return
    target = battle.unit(payload.target)
    if not seeker.is_drone:
        damage, detail = (0, "a decoy") if payload.pseudo else (looks.warhead, looks.kind)
    else:
        on_pf = isinstance(target, Ship) and target.design.is_pf and seeker.drone.warhead_on_pf
        damage, detail = on_pf or seeker.drone.warhead, f"type {payload.drone}"
    news = news_of(seeker, detail, damage, target.name)
    battle.remove(seeker)
    battle.tell(seeker_struck=news)
    if isinstance(target, Seeker):
        lose_seeker(battle, target, "is destroyed")
    else:
        shield = PLASMA if looks.enveloping else (payload.contact - target.facing) % 6
        yield Blow(target, shield, damage, seeker.seat)

"""Standing courses: which one a ship is on, and how it steers by it."""

from collections.abc import Callable, Iterable, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Craft, Ship, Unit
from starledger.domain.hex.movement.entering_hexes import is_stuck
from starledger.domain.hex.movement.looking_ahead import (
    Handling,
    Lookout,
    Pose,
    handling_of,
    next_poses,
)
from starledger.domain.hex.movement.steering import steers
from starledger.domain.hex.plans.navigation import moves_to
from starledger.domain.hex.plans.targets import in_range
from starledger.domain.hex.space.hazards import fears_asteroids
from starledger.domain.hex.space.map import BEARINGS, MIDDLE, Hex, off_the_bow

Drawbacks = Callable[[Pose], tuple[int, ...]]


def is_plain_course(step: pb.PlanStep) -> bool:
    """Whether it is a course, and one that has no range."""
    return step.HasField("course") and not step.HasField("within")


def is_superseded(step: pb.PlanStep, steps: Iterable[pb.PlanStep]) -> bool:
    """Whether it is a course that a later one takes over from."""
    later = (x for x in steps if x.ship == step.ship and x.from_impulse > step.from_impulse)
    return is_plain_course(step) and any(is_plain_course(each) and not each.state for each in later)


def by_precedence(courses: Iterable[pb.PlanStep], impulse: int) -> list[pb.PlanStep]:
    """Of those that have begun: any with a range, then the latest to begin, then as written."""
    begun = (each for each in courses if each.from_impulse <= impulse)
    return sorted(begun, key=lambda step: (is_plain_course(step), -step.from_impulse))


def steer_by(ship: Ship, courses: Sequence[pb.PlanStep]) -> pb.Manoeuvre | None:
    """For a ship that is due to move, if any of its courses applies."""
    for step in by_precedence(courses, ship.battle.now.impulse):
        if (targets := in_range(ship, step)) or is_plain_course(step):
            steer = _best_way(ship, step.course, next(iter(targets), None))
            return pb.Manoeuvre(ship=ship.name, steer=steer)
    return None


def _best_way(ship: Ship, course: pb.StandingCourse, target: Unit | None) -> pb.Steer.ValueType:
    battle, ways = ship.battle, steers(ship)
    if len(ways) == 1:
        return ways[0]
    handling = handling_of(ship)
    poses = next_poses(ship, handling)
    drawbacks = _drawbacks(ship, course, target, handling)

    def rank(way: pb.Steer.ValueType) -> tuple[int, ...]:
        pose = poses[way]
        main, *lesser = drawbacks(pose)
        is_rough = bool(course.heading and battle.terrain.at(pose.hex))
        return main, is_rough, *lesser, pose.wait if course.heading else 0, not pose.may_slip

    shops = {x.hex for x in battle.docks if x is not battle.partner_of(ship)}
    shops = set() if isinstance(ship, Craft) else shops - {ship.hex} if is_stuck(ship) else shops
    is_told = target and course.heading == pb.HEADING_FOR and target.hex in shops
    lookout = Lookout(handling, shops, target.hex if target and is_told else None)
    best_first = sorted(ways, key=rank)
    if course.avoid_asteroids and fears_asteroids(ship) and battle.terrain.asteroids:
        wary = Lookout(handling, shops | battle.terrain.asteroids)
        for way in best_first:
            if wary.room(poses[way], wary.horizon) == wary.horizon:
                return way
    room = {}
    for way in best_first:
        room[way] = lookout.room(poses[way], lookout.horizon)
        if room[way] == lookout.horizon:
            break
    return max(room, key=room.__getitem__)


def _off_line(pose: Pose, goal: Hex, handling: Handling) -> int:
    angle = off_the_bow(pose.hex.bearing_to(goal), pose.heading(handling))
    return min(angle, BEARINGS - angle) if pose.hex != goal else 0


def _lead(ship: Ship, target: Unit) -> Hex:
    """Where it will be when its pursuer is half way there."""
    if target.name not in ship.battle.helms:
        return target.hex
    helm, half = target.helm, ship.range_to(target) // 2
    hexes = min(half, half * helm.pace // max(1, ship.helm.pace))
    ahead = target.hex.step(target.heading, hexes)
    return ahead if ahead.label else target.hex


def _drawbacks(
    ship: Ship, course: pb.StandingCourse, target: Unit | None, handling: Handling
) -> Drawbacks:
    if target is None or not course.heading:
        return lambda pose: (pose.facing != ship.facing,)
    there = target.hex

    def ahead(pose: Pose, hexes: int) -> Hex:
        return pose.hex.step(pose.heading(handling), hexes)

    def fleeing(pose: Pose) -> tuple[int, ...]:
        later = ahead(pose, handling.mode + 1)
        return -pose.hex.range_to(there) - later.range_to(there), later.range_to(MIDDLE)

    def standing_off(pose: Pose) -> tuple[int, ...]:
        ranges = [ahead(pose, hexes).range_to(there) for hexes in range(handling.mode + 1)]
        errors = (max(each - course.standoff, 2 * (course.standoff - each)) for each in ranges)
        return sum(errors), _off_line(pose, there, handling)

    if course.heading == pb.HEADING_FLEE:
        return fleeing
    if course.standoff and ship.range_to(target) <= course.standoff + 2 * handling.mode:
        return standing_off
    goal = _lead(ship, target) if course.heading == pb.HEADING_PURSUE else there
    return lambda pose: (moves_to(pose, goal, handling), _off_line(pose, goal, handling))

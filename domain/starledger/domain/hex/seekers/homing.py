"""How a seeking weapon steers. Its owner's ties go to the course that points nearest."""

from functools import lru_cache
from itertools import product

from starledger.domain.hex.movement.steering import Course
from starledger.domain.hex.space.arcs import ARCS
from starledger.domain.hex.space.map import BEARINGS, Direction, Hex, off_the_bow

_ORIGIN = Hex(0, 0)


def circles(course: Course, here: Hex, facing: Direction, target: Hex) -> bool:
    """Whether it stays next to the target, and is still unable to turn in."""
    if here.range_to(target) != 1:
        return False
    place, heading = course.flown(here, facing)
    is_beside = place.range_to(target) == 1
    return is_beside and off_the_bow(place.bearing_to(target), heading) not in ARCS["FA"]


def small_unit_courses(*, easy_turns: bool, may_turn: bool, may_slip: bool) -> list[Course]:
    """With easy turns, a shuttle, drone or plasma torpedo may turn before and after it moves."""
    befores = (0, -1, 1) if may_turn else (0,)
    afters = (0, -1, 1) if easy_turns else (0,)
    courses = [Course(before, 0, after) for before, after in product(befores, afters)]
    return courses + ([Course(slip=-1), Course(slip=1)] if may_slip else [])


@lru_cache(maxsize=32_768)
def best_courses(
    target: Hex, facing: Direction, easy_turns: bool, may_turn: bool, may_slip: bool
) -> tuple[Course, ...]:
    """Best first, toward a target that is at this offset.

    A move must shorten the range if it can, or else hold it, and then keep the target in the FA
    arc if it can, or else in FX.
    """

    def drawbacks(course: Course) -> tuple[int, bool, bool, int]:
        place, heading = course.flown(_ORIGIN, facing)
        ahead = off_the_bow(place.bearing_to(target), heading) if place != target else 0
        off_line = min(ahead, BEARINGS - ahead)
        return place.range_to(target), ahead not in ARCS["FA"], ahead not in ARCS["FX"], off_line

    courses = small_unit_courses(easy_turns=easy_turns, may_turn=may_turn, may_slip=may_slip)
    return tuple(sorted(courses, key=drawbacks))

"""The open table: points, clock-face courses and arcs.

It uses only arithmetic that IEEE 754 fixes to the last bit, with no sines or arctangents, so a
move that is decided again on another machine ends at the very same point.
"""

from math import sqrt
from typing import NamedTuple, Self

from starledger import v1 as pb
from starledger.common.phrases import point_told
from starledger.domain.thrust.ships.design import ARCS

TOLERANCE = 1e-6
COURSES = range(1, 13)
NORTH, EAST, SOUTH, WEST = 12, 3, 6, 9
FORWARD_ARCS = ("FP", "F", "FS")
ARC_DEGREES = {arc: (60 * place - 30, 60 * place + 30) for place, arc in enumerate(ARCS)}

_COS_30 = sqrt(3) / 2
_SINES = (0.0, 0.5, _COS_30, 1.0, _COS_30, 0.5, 0.0, -0.5, -_COS_30, -1.0, -_COS_30, -0.5)
_STEPS = tuple((_SINES[course % 12], _SINES[(course + 3) % 12]) for course in COURSES)


class Point(NamedTuple):
    x: float
    y: float

    @classmethod
    def of(cls, spot: pb.Spot) -> Self:
        return tuple.__new__(cls, (spot.x, spot.y))

    def __str__(self) -> str:
        return point_told(*self)

    def spot(self) -> pb.Spot:
        return pb.Spot(x=self.x, y=self.y)

    def plus(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.y + other.y)

    def minus(self, other: "Point") -> "Point":
        return Point(self.x - other.x, self.y - other.y)

    def ahead(self, course: int, distance: float) -> "Point":
        east, north = _SINES[course % 12], _SINES[(course + 3) % 12]
        return Point(self.x + east * distance, self.y + north * distance)

    def toward(self, goal: "Point", distance: float) -> "Point":
        """That far along the way, or the goal itself if it is nearer."""
        if (way := self.range_to(goal)) <= distance:
            return goal
        east, north = goal.minus(self)
        return Point(self.x + east * distance / way, self.y + north * distance / way)

    def range_to(self, other: "Point") -> float:
        east, north = other.x - self.x, other.y - self.y
        return sqrt(east * east + north * north)

    def is_within(self, distance: float, other: "Point") -> bool:
        return self.range_to(other) <= distance + TOLERANCE

    def along(self, course: int, other: "Point") -> float:
        """How far the other point lies in the direction of a course."""
        east, north = _SINES[course % 12], _SINES[(course + 3) % 12]
        return (other.x - self.x) * east + (other.y - self.y) * north

    def course_to(self, other: "Point") -> int:
        """The nearest clock course."""
        x, y = other.x - self.x, other.y - self.y
        alongs = [x * east + y * north for east, north in _STEPS]
        return COURSES[alongs.index(max(alongs))]

    def arcs_holding(self, course: int, other: "Point") -> list[str]:
        """One arc, or the two that it lies between. The very same point counts as ahead."""
        if (distance := self.range_to(other)) <= TOLERANCE:
            return ["F"]
        least = distance * _COS_30 - TOLERANCE
        return [arc for n, arc in enumerate(ARCS) if self.along(course + 2 * n, other) >= least]


ORIGIN = Point(0.0, 0.0)


def turned(course: int, points: int) -> int:
    """To starboard, or to port if negative."""
    return (course + points - 1) % 12 + 1


def points_between(one: int, other: int) -> int:
    return min((one - other) % 12, (other - one) % 12)


def mirrored(arc: str) -> str:
    return ARCS[-ARCS.index(arc)]

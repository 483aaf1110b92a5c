"""A ship's state as the search sees it, and what the search needs to know of a drive."""

from collections.abc import Callable, Hashable, Iterable
from math import sqrt
from typing import NamedTuple, Protocol, Self

from starledger import v1 as pb
from starledger.domain.thrust.movement.system import Written
from starledger.domain.thrust.space.geometry import ORIGIN, Point
from starledger.domain.thrust.space.tracks import direction_of, facing_of

HEADINGS = tuple(ORIGIN.ahead(course, 1) for course in range(13))
"""By clock point, a step of 1 MU."""
NEARLY = 0.3
"""The least guess for a goal that is not reached, and the least that a drive is credited with."""


class Motion(NamedTuple):
    x: float
    y: float
    facing: int
    velocity: int
    direction: Point
    turned: bool = False
    """Whether the move that led here leaves it less free to turn."""

    @classmethod
    def of(cls, track: pb.Track) -> Self:
        x, y = Point.of(track.at)
        return cls(x, y, facing_of(track), track.velocity, direction_of(track), track.turned)

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    def coasted(self, turns: int) -> "Motion":
        x, y, facing, velocity, way, _ = self
        distance = velocity * turns
        return Motion(x + way.x * distance, y + way.y * distance, facing, velocity, way)


class Leg(NamedTuple):
    """One move, from the origin."""

    end: Motion
    north: float
    """How far north it takes the ship, even if that then pulls up as hard as it can."""
    south: float


Guess = Callable[[float, float, Motion], float]
"""The turns to a goal, for a ship that is at x and y with that motion. It is 0 only at the goal."""


class Drive(Hashable, Protocol):
    """One ship's means of moving, under one of the two movements."""

    @property
    def can_steer(self) -> bool: ...

    def legs(self, start: Motion) -> Iterable[tuple[Written, Leg]]:
        """The gentlest first, so that they win ties. The very first uses no thrust."""

    def refacings(self, move: Written, end: Motion) -> Iterable[tuple[Written, Motion]]:
        """Other moves, which differ only in how the ship then faces."""

    def can_face(self, end: Motion, east: float, north: float) -> bool:
        """Whether a move, or one of those others, ends with that direction ahead of the beam."""

    def to_match(self, mark: Motion, reach: float) -> Guess:
        """Within reach, 1 of velocity and 1 point of course."""

    def to_leave(self, edge: float) -> Guess:
        """Over the edge that lies so far north, or south if that is negative."""


def turns_to_meet(
    x: float, y: float, east: float, north: float, settling: float, thrust: float, reach: float
) -> float:
    """From a place and a velocity relative to a mark, and the turns that shedding that takes."""
    distance, turns = sqrt(x * x + y * y), settling
    if distance > reach:  # To speed up for half of the way, and slow down for the rest.
        closing = -(x * east + y * north) / distance
        flat_out = sqrt(closing * closing + 4 * thrust * (distance - reach)) - closing
        turns = max(turns, flat_out / thrust)
    x, y = x + east * turns / 2, y + north * turns / 2
    miss = sqrt(x * x + y * y) - reach - thrust * (turns * turns - settling * settling) / 4
    return NEARLY + turns + (sqrt(miss / thrust) if miss > 0 else 0)


def turns_to_cover(distance: float, velocity: float, thrust: float) -> float:
    return (sqrt(velocity * velocity + 2 * thrust * max(distance, 0)) - velocity) / thrust

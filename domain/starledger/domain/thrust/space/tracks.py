"""Which way a unit points, and which way it goes. They differ only under vector movement."""

from starledger import v1 as pb
from starledger.common.clock_face import points_off
from starledger.domain.thrust.space.geometry import ORIGIN, Point, points_between

MATCHING_SLACK = 1
"""In velocity, and in points of course."""

Underway = pb.Track | pb.Course


def facing_of(track: Underway) -> int:
    """The clock point by which its arcs go."""
    return track.facing or track.course


def direction_of(track: Underway) -> Point:
    """A step of 1 MU along its course."""
    return Point.of(track.direction) if track.facing else ORIGIN.ahead(track.course, 1)


def coasted(track: Underway, turns: int = 1) -> Point:
    """Where it will be if it holds its course and speed."""
    (east, north), distance = direction_of(track), track.velocity * turns
    return Point(track.at.x + east * distance, track.at.y + north * distance)


def points_apart(one: pb.Track, other: pb.Track) -> float:
    """Between their courses. It is rounded, so that exactly a point is never a hair more."""
    if not (one.facing or other.facing):
        return points_between(one.course, other.course)
    (x, y), (east, north) = direction_of(one), direction_of(other)
    return round(abs(points_off(x * east + y * north, x * north - y * east)), 5)


def courses_match(one: pb.Track, other: pb.Track) -> bool:
    """Within 1 of velocity, and a point of course, which is 30 degrees."""
    is_as_fast = abs(one.velocity - other.velocity) <= MATCHING_SLACK
    return is_as_fast and points_apart(one, other) <= MATCHING_SLACK

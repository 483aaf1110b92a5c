"""Where a ship can be after one more move, and how much room it then needs to stay on the table."""

from functools import lru_cache
from typing import NamedTuple, Self

from starledger import v1 as pb
from starledger.common.written_moves import Move
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.movement.cinematic import legs, moves_within, turn_points
from starledger.domain.thrust.space.geometry import EAST, NORTH, SOUTH, WEST, Point, points_between

_ORIGIN = Point(0.0, 0.0)

HEADINGS = tuple(_ORIGIN.ahead(course, 1) for course in range(13))
"""By course, a step of 1 MU."""


class Motion(NamedTuple):
    x: float
    y: float
    course: int
    velocity: int
    turned: bool = False

    @classmethod
    def of(cls, track: pb.Track) -> Self:
        return cls(track.at.x, track.at.y, track.course, track.velocity, track.turned)

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)

    def coasted(self, turns: int) -> "Motion":
        x, y = self.at.ahead(self.course, self.velocity * turns)
        return Motion(x, y, self.course, self.velocity)


class Drive(NamedTuple):
    thrust: int
    advanced: bool
    house: HouseRules

    def turn_points(self, *, has_just_turned: bool = False) -> int:
        return turn_points(self.thrust, advanced=self.advanced, has_just_turned=has_just_turned)

    @property
    def turn_rate(self) -> float:
        """In points a turn. The weakest drive turns every other turn."""
        return (self.turn_points() + self.turn_points(has_just_turned=True)) / 2


class Leg(NamedTuple):
    """One move, from the origin."""

    end: Motion
    north: float
    """How far north it takes the ship, even if that then turns away as hard as it can."""
    south: float


@lru_cache(maxsize=4096)
def legs_from(
    drive: Drive, course: int, velocity: int, turned: bool
) -> tuple[tuple[Move, Leg], ...]:
    moves = _moves(drive, min(velocity, drive.thrust), turned)
    return tuple((m, _leg(drive, course, m.turns, velocity + m.change)) for m in moves)


@lru_cache(maxsize=512)
def _moves(drive: Drive, velocity: int, turned: bool) -> list[Move]:
    """The gentlest first, so that they win ties."""
    moves = moves_within(drive.thrust, drive.turn_points(has_just_turned=turned), velocity)
    return sorted(moves, key=lambda move: move.thrust)


@lru_cache(maxsize=32_768)
def _leg(drive: Drive, course: int, turns: tuple[int, ...], velocity: int) -> Leg:
    middle, end, course = legs(_ORIGIN, course, velocity, Move(turns), drive.house)
    motion = Motion(*end, course, velocity, bool(turns))
    if points_between(course, NORTH) < points_between(course, SOUTH):
        room = _room(drive, points_between(course, NORTH), velocity, motion.turned)
        return Leg(motion, max(middle.y, end.y + room), -min(middle.y, end.y))
    room = _room(drive, points_between(course, SOUTH), velocity, motion.turned)
    return Leg(motion, max(middle.y, end.y), -min(middle.y, end.y - room))


@lru_cache(maxsize=8192)
def _room(drive: Drive, points_off: int, velocity: int, turned: bool) -> float:
    """How much nearer to an edge a ship must come, whose course is so far off straight at it."""
    if points_off >= points_between(NORTH, EAST) or not 0 < drive.thrust < velocity:
        return 0.0
    most = min(drive.turn_points(has_just_turned=turned), points_between(EAST, WEST))
    rooms = []
    for points in range(min(most, 1), most + 1):
        move = Move((points,) if points else (), points - drive.thrust)
        middle, end, _ = legs(_ORIGIN, points_off, velocity, move, drive.house)
        later = _room(drive, points_off + points, velocity + move.change, bool(points))
        rooms.append(max(0.0, middle.y, end.y + later))
    return min(rooms)

"""Flying under cinematic movement, where a ship goes the way that it faces."""

from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from starledger.common.written_moves import Move
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.movement.cinematic import legs, moves_within, turn_points
from starledger.domain.thrust.movement.system import Written
from starledger.domain.thrust.space.geometry import (
    EAST,
    NORTH,
    ORIGIN,
    SOUTH,
    TOLERANCE,
    WEST,
    points_between,
)
from starledger.scenarios.grave_yard.bot.motion import (
    HEADINGS,
    NEARLY,
    Guess,
    Leg,
    Motion,
    turns_to_cover,
    turns_to_meet,
)


class CinematicDrive(NamedTuple):
    thrust: int
    advanced: bool
    house: HouseRules

    def turn_points(self, *, has_just_turned: bool = False) -> int:
        return turn_points(self.thrust, advanced=self.advanced, has_just_turned=has_just_turned)

    @property
    def turn_rate(self) -> float:
        """In points a turn. The weakest drive turns every other turn."""
        return (self.turn_points() + self.turn_points(has_just_turned=True)) / 2

    @property
    def can_steer(self) -> bool:
        return self.thrust > 0

    def legs(self, start: Motion) -> tuple[tuple[Move, Leg], ...]:
        return _legs(self, start.facing, start.velocity, start.turned)

    def refacings(self, move: Written, end: Motion) -> Iterable[tuple[Move, Motion]]:
        return ()

    def can_face(self, end: Motion, east: float, north: float) -> bool:
        return east * end.direction.x + north * end.direction.y > 0

    def to_match(self, mark: Motion, reach: float) -> Guess:
        its_x, its_y, its_course, its_velocity, way, _ = mark
        its_east, its_north = its_velocity * way.x, its_velocity * way.y
        turnings = [max(points_between(each, its_course) - 1, 0) for each in range(13)]
        thrust, turn_rate = self.thrust or NEARLY, self.turn_rate or NEARLY

        def guess(x: float, y: float, end: Motion) -> float:
            _, _, course, velocity, (east, north), _ = end
            x, y, turning = x - its_x, y - its_y, turnings[course]
            speeding = abs(velocity - its_velocity) - 1 if velocity != its_velocity else 0
            if not turning and not speeding and sqrt(x * x + y * y) <= reach:
                return 0.0
            settling = max(turning / turn_rate, (turning + speeding) / thrust)
            east, north = east * velocity - its_east, north * velocity - its_north
            return turns_to_meet(x, y, east, north, settling, thrust, reach)

        return guess

    def to_leave(self, edge: float) -> Guess:
        way, outward = (1, NORTH) if edge > 0 else (-1, SOUTH)
        thrust, turn_rate = self.thrust or NEARLY, self.turn_rate or NEARLY

        def guess(x: float, y: float, end: Motion) -> float:
            if (distance := (edge - y) * way) < -2 * TOLERANCE:
                return 0.0
            off = points_between(end.facing, outward)
            run = turns_to_cover(distance, end.velocity, thrust)
            return NEARLY + off * off / (6 * turn_rate) + run

        return guess


@lru_cache(maxsize=4096)
def _legs(
    drive: CinematicDrive, course: int, velocity: int, turned: bool
) -> tuple[tuple[Move, Leg], ...]:
    moves = _moves(drive, min(velocity, drive.thrust), turned)
    return tuple((m, _leg(drive, course, m.turns, velocity + m.change)) for m in moves)


@lru_cache(maxsize=512)
def _moves(drive: CinematicDrive, velocity: int, turned: bool) -> list[Move]:
    moves = moves_within(drive.thrust, drive.turn_points(has_just_turned=turned), velocity)
    return sorted(moves, key=lambda move: move.thrust)


@lru_cache(maxsize=32_768)
def _leg(drive: CinematicDrive, course: int, turns: tuple[int, ...], velocity: int) -> Leg:
    middle, end, course = legs(ORIGIN, course, velocity, Move(turns), drive.house)
    motion = Motion(*end, course, velocity, HEADINGS[course], bool(turns))
    if points_between(course, NORTH) < points_between(course, SOUTH):
        room = _room(drive, points_between(course, NORTH), velocity, motion.turned)
        return Leg(motion, max(middle.y, end.y + room), -min(middle.y, end.y))
    room = _room(drive, points_between(course, SOUTH), velocity, motion.turned)
    return Leg(motion, max(middle.y, end.y), -min(middle.y, end.y - room))


@lru_cache(maxsize=8192)
def _room(drive: CinematicDrive, points_off: int, velocity: int, turned: bool) -> float:
    """How much nearer to an edge a ship must come, whose course is so far off straight at it."""
    if points_off >= points_between(NORTH, EAST) or not 0 < drive.thrust < velocity:
        return 0.0
    most = min(drive.turn_points(has_just_turned=turned), points_between(EAST, WEST))
    rooms = []
    for points in range(min(most, 1), most + 1):
        move = Move((points,) if points else (), points - drive.thrust)
        middle, end, _ = legs(ORIGIN, points_off, velocity, move, drive.house)
        later = _room(drive, points_off + points, velocity + move.change, bool(points))
        rooms.append(max(0.0, middle.y, end.y + later))
    return min(rooms)

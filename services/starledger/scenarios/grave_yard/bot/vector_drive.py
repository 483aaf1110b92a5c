"""Flying under vector movement, where a ship that can rotate may thrust any way."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from starledger.common.vector_moves import VectorMove, read_vector_move
from starledger.domain.thrust.movement.system import Written
from starledger.domain.thrust.movement.vector import SWINGS, moves_within, resultant, shift_by
from starledger.domain.thrust.space.geometry import TOLERANCE, Point
from starledger.domain.thrust.space.tracks import MATCHING_SLACK
from starledger.scenarios.grave_yard.bot.motion import (
    HEADINGS,
    NEARLY,
    Guess,
    Leg,
    Motion,
    turns_to_cover,
    turns_to_meet,
)

_A_POINT_OFF = HEADINGS[MATCHING_SLACK].y - TOLERANCE * TOLERANCE
"""The least part of one course that lies along another, if they match."""
_ROUNDING = 0.5
"""The most that rounding its velocity can give back to a ship that brakes."""


class VectorDrive(NamedTuple):
    thrust: int
    thrusters: int

    @property
    def can_steer(self) -> bool:
        return self.thrusters > 0

    def legs(self, start: Motion) -> tuple[tuple[VectorMove, Leg], ...]:
        return _legs(self, start.facing, start.velocity, start.direction)

    def refacings(self, move: Written, end: Motion) -> Iterator[tuple[VectorMove, Motion]]:
        parts = read_vector_move(str(move)).parts
        for swing in () if end.turned else SWINGS:
            _, facing = shift_by(VectorMove.of(swing), end.facing)
            yield VectorMove.of(*parts, swing), end._replace(facing=facing, turned=True)

    def can_face(self, end: Motion, east: float, north: float) -> bool:
        bow = HEADINGS[end.facing]
        return not end.turned or east * bow.x + north * bow.y > 0

    def to_match(self, mark: Motion, reach: float) -> Guess:
        its_x, its_y, _, its_velocity, (its_east, its_north), _ = mark
        thrust = self.thrust if self.thrusters else NEARLY

        def guess(x: float, y: float, end: Motion) -> float:
            _, _, _, velocity, (east, north), _ = end
            x, y = x - its_x, y - its_y
            if (
                x * x + y * y <= reach * reach
                and abs(velocity - its_velocity) <= MATCHING_SLACK
                and east * its_east + north * its_north >= _A_POINT_OFF
            ):
                return 0.0
            east = east * velocity - its_east * its_velocity
            north = north * velocity - its_north * its_velocity
            settling = max(sqrt(east * east + north * north) - MATCHING_SLACK, 0) / thrust
            return turns_to_meet(x, y, east, north, settling, thrust, reach)

        return guess

    def to_leave(self, edge: float) -> Guess:
        way = 1 if edge > 0 else -1

        def guess(x: float, y: float, end: Motion) -> float:
            if (distance := (edge - y) * way) < -2 * TOLERANCE:
                return 0.0
            outward = end.velocity * end.direction.y * way
            return NEARLY + turns_to_cover(distance, outward, self.thrust_toward(way, end.facing))

        return guess

    def thrust_toward(self, north: int, facing: int) -> float:
        """The north for 1, and the south for -1."""
        return max(self.thrust * (1 if self.thrusters else HEADINGS[facing].y * north), NEARLY)


class _Shift(NamedTuple):
    move: VectorMove
    by: Point
    facing: int
    turned: bool
    """Whether no rotation could follow."""
    brakes: list[float]
    """How hard it can then slow down, if it is going north, and if south."""


@lru_cache(maxsize=512)
def _legs(
    drive: VectorDrive, facing: int, velocity: int, direction: Point
) -> tuple[tuple[VectorMove, Leg], ...]:
    legs = []
    for move, shift, bow, turned, brakes in _shifts(drive, facing):
        (x, y), way, speed = resultant(direction, velocity, shift)
        end, north = Motion(x, y, bow, speed, way, turned), speed * way.y
        if north > 0:
            legs.append((move, Leg(end, y + _room(north, brakes[0]), -y)))
        else:
            legs.append((move, Leg(end, y, _room(-north, brakes[1]) - y)))
    return tuple(legs)


@lru_cache(maxsize=512)
def _shifts(drive: VectorDrive, facing: int) -> list[_Shift]:
    shifts = []
    for move in moves_within(*drive):
        shift, bow = shift_by(move, facing)
        brakes = [max(drive.thrust_toward(way, bow) - _ROUNDING, NEARLY) for way in (-1, 1)]
        turned = bool(move.turn) or move.thrusters == drive.thrusters
        shifts.append(_Shift(move, shift, bow, turned, brakes if drive.thrust else [0, 0]))
    return shifts


def _room(speed: float, brake: float) -> float:
    """How much nearer to an edge a ship must come, that nears it so fast."""
    moves = brake and speed // brake
    return moves * (speed - brake * (moves + 1) / 2)

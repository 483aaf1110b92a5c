"""Vector movement: a ship coasts on its old course, and its drive and thrusters then shift it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from math import sqrt

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.vector_moves import (
    BURN,
    HOW,
    PUSHES,
    ROLL,
    ROTATIONS,
    Part,
    VectorMove,
    read_vector_move,
)
from starledger.common.words import count
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.movement.system import Movement
from starledger.domain.thrust.space.geometry import NORTH, ORIGIN, SOUTH, TOLERANCE, Point, turned
from starledger.domain.thrust.space.tracks import direction_of, facing_of

SWINGS = tuple(Part.rotation(points) for points in (1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6))
"""A rotation to each other facing, the least first."""

_ONCE = {"rotation": ROTATIONS, "push": PUSHES, "roll": (ROLL,)}


def thruster_points(thrust: int, *, advanced: bool) -> int:
    return thrust if advanced else thrust // 2


def thrusters_of(ship: Ship, thrust: int) -> int:
    """A tow that a tug can move at all never costs it its last point."""
    advanced = ship.design.advanced_drive
    unladen = thruster_points(ship.thrust(towing=False), advanced=advanced)
    return max(thruster_points(thrust, advanced=advanced), min(thrust, unladen, 1))


@cache
def moves_within(thrust: int, thrusters: int) -> tuple[VectorMove, ...]:
    """Every burn, alone or after a rotation, and every push alone. The gentlest come first."""
    burns = [Part(BURN, amount) for amount in range(1, thrust + 1)]
    pushes = [Part(kind, amount) for kind in PUSHES for amount in range(1, thrusters + 1)]
    moves = [VectorMove(), *map(VectorMove.of, burns + pushes)]
    moves += [VectorMove.of(swing, burn) for swing in SWINGS for burn in burns if thrusters]
    return tuple(sorted(moves, key=lambda move: move.thrust))


@lru_cache(maxsize=16_384)
def shift_by(move: VectorMove, facing: int) -> tuple[Point, int]:
    """How it shifts a ship from where that would have coasted to, and the new facing."""
    shift = ORIGIN
    for kind, amount in move.parts:
        if kind in ROTATIONS:
            facing = turned(facing, ROTATIONS[kind] * amount)
        elif kind != ROLL:
            shift = shift.ahead(facing + PUSHES.get(kind, 0), amount)
    return shift, facing


def resultant(direction: Point, velocity: int, shift: Point) -> tuple[Point, Point, int]:
    """The line from a move's start to its end, with the new direction and the new velocity."""
    east, north = direction.x * velocity + shift.x, direction.y * velocity + shift.y
    length = sqrt(east * east + north * north)
    if shift != ORIGIN and length > TOLERANCE:
        direction = Point(east / length, north / length)
    return Point(east, north), direction, int(length + 0.5 + TOLERANCE)


class Vector(Movement[VectorMove]):
    name, how_to_write, seeking_range = "vector", HOW, 3
    read = staticmethod(read_vector_move)

    def check(self, ship: Ship, move: VectorMove, thrust: int) -> None:
        if move.roll and not self.house.extra_manoeuvres:
            raise illegal("manoeuvres", "move", "Rolls need the ruling manoeuvres=extra.")
        for word, kinds in _ONCE.items():
            if sum(part.kind in kinds for part in move.parts) > 1:
                raise illegal("thrusters", "move", f"A ship makes one {word} in a turn at most.")
        if move.burn > thrust:
            message = f"{move} burns {move.burn}, and {ship.name} has thrust {thrust}."
            raise illegal("main-drive", "move", message)
        if move.thrusters > (thrusters := thrusters_of(ship, thrust)):
            needed = count(move.thrusters, "thruster point")
            message = f"{move} takes {needed}, and {ship.name} has {thrusters}."
            raise illegal("thrusters", "move", message)

    def flown(self, track: pb.Track, move: VectorMove) -> pb.Track:
        shift, facing = shift_by(move, facing_of(track))
        line, direction, velocity = resultant(direction_of(track), track.velocity, shift)
        return pb.Track(
            at=Point.of(track.at).plus(line).spot(),
            course=ORIGIN.course_to(direction),
            direction=direction.spot(),
            facing=facing,
            velocity=velocity,
            path=[track.at],
            thrust_used=move.thrust,
            turned=bool(move.turn or move.roll),
            rolled=track.rolled != move.roll,
        )

    def moves(self, ship: Ship, thrust: int) -> Iterable[VectorMove]:
        return moves_within(thrust, thrusters_of(ship, thrust))

    def offer(self, ship: Ship, plot: pb.PlotOptions) -> None:
        plot.thrusters, track = thrusters_of(ship, plot.thrust), ship.true_track
        if ship.tug:
            return
        rotations = map(VectorMove.of, SWINGS if plot.thrusters else ())
        for move in (*self.moves(ship, plot.thrust), *rotations):
            end = self.flown(track, move)
            option = plot.courses.add(move=str(move), at=end.at, direction=end.direction)
            option.course, option.velocity, option.facing = end.course, end.velocity, end.facing

    def set_course(self, track: pb.Track, course: int) -> None:
        track.facing, track.course = facing_of(track) or course, course
        track.direction.CopyFrom(ORIGIN.ahead(course, 1).spot())

    def pull_ups(self, ship: Ship) -> Iterator[Callable[[pb.Track], VectorMove]]:
        burn = Part(BURN, thrust := ship.thrust())

        def burning_away(track: pb.Track) -> VectorMove:
            away = SOUTH if direction_of(track).y > 0 else NORTH
            return VectorMove.of(Part.rotation(away - facing_of(track)), burn)

        yield burning_away if thrusters_of(ship, thrust) else lambda _: VectorMove.of(burn)

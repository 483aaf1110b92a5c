"""Cinematic movement: what thrust allows, and the path that an order gives."""

from collections.abc import Callable, Iterator
from functools import partial

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.common.written_moves import HOW, Move, read_move
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.movement.system import Movement
from starledger.domain.thrust.space.geometry import Point, turned


def turn_points(thrust: int, *, advanced: bool, has_just_turned: bool) -> int:
    if advanced:
        return thrust
    return int(not has_just_turned) if thrust == 1 else thrust // 2


def turn_allowance(ship: Ship, thrust: int) -> int:
    advanced, track = ship.design.advanced_drive, ship.true_track
    return turn_points(thrust, advanced=advanced, has_just_turned=track.turned)


def moves_within(thrust: int, allowance: int, velocity: int) -> Iterator[Move]:
    """Every single turn with every change of speed."""
    for points in range(-allowance, allowance + 1):
        spare = thrust - abs(points)
        for change in range(-min(spare, velocity), spare + 1):
            yield Move((points,) if points else (), change)


def legs(
    start: Point, course: int, velocity: int, move: Move, house: HouseRules
) -> tuple[Point, Point, int]:
    """The midpoint, the end and the new course. `velocity` is the old one."""
    velocity += move.change
    whole = sum(move.turns)
    first = move.turns[0] if len(move.turns) > 1 else int(whole / 2)
    leg = velocity / 2 if house.exact_halves else velocity // 2
    midpoint = start.ahead(course + first, leg)
    return midpoint, midpoint.ahead(course + whole, velocity - leg), turned(course, whole)


class Cinematic(Movement[Move]):
    name, how_to_write, seeking_range = "cinematic", HOW, 6
    read = staticmethod(read_move)

    def check(self, ship: Ship, move: Move, thrust: int) -> None:
        name, velocity = ship.name, ship.true_track.velocity
        if move.before not in (None, velocity) or move.after not in (None, velocity + move.change):
            message = f"{name} is at velocity {velocity}, so {move} makes {velocity + move.change}."
            raise illegal("notation", "move", message)
        if (move.roll or len(move.turns) > 1) and not self.house.extra_manoeuvres:
            message = "Rolls and double turns need the ruling manoeuvres=extra."
            raise illegal("manoeuvres", "move", message)
        if move.thrust > thrust:
            message = f"{move} takes {move.thrust} thrust, and {name} has {thrust}."
            raise illegal("thrust", "move", message)
        if move.turning > (allowance := turn_allowance(ship, thrust)):
            most = f"turns {count(allowance, 'point')} at most"
            why = "cannot turn twice running" if thrust == 1 else most
            raise illegal("turning", "move", f"With thrust {thrust}, {name} {why}.")
        if velocity + move.change < 0:
            message = f"{name} is at velocity {velocity}, and cannot fly backwards."
            raise illegal("velocity", "move", message)

    def flown(self, track: pb.Track, move: Move) -> pb.Track:
        start = Point.of(track.at)
        midpoint, end, course = legs(start, track.course, track.velocity, move, self.house)
        return pb.Track(
            at=end.spot(),
            course=course,
            velocity=track.velocity + move.change,
            path=[track.at, midpoint.spot()] if move.turns else [track.at],
            thrust_used=move.thrust,
            turned=bool(move.turning),
            rolled=track.rolled != move.roll,
        )

    def moves(self, ship: Ship, thrust: int) -> Iterator[Move]:
        return moves_within(thrust, turn_allowance(ship, thrust), ship.true_track.velocity)

    def offer(self, ship: Ship, plot: pb.PlotOptions) -> None:
        plot.turn_points, track = turn_allowance(ship, plot.thrust), ship.true_track
        if ship.tug:
            return
        start, course, velocity = Point.of(track.at), track.course, track.velocity
        for move in self.moves(ship, plot.thrust):
            _, end, new = legs(start, course, velocity, move, self.house)
            option = plot.courses.add(move=str(move), course=new, velocity=velocity + move.change)
            option.at.x, option.at.y = end

    def set_course(self, track: pb.Track, course: int) -> None:
        track.course = course

    def pull_ups(self, ship: Ship) -> list[Callable[[pb.Track], Move]]:
        """Turning as hard as it can to one side or to neither, and slowing with the rest."""
        thrust, advanced = ship.thrust(), ship.design.advanced_drive

        def swerving(helm: int, track: pb.Track) -> Move:
            points = helm * turn_points(thrust, advanced=advanced, has_just_turned=track.turned)
            return Move((points,) if points else (), -min(thrust - abs(points), track.velocity))

        return [partial(swerving, helm) for helm in (0, -1, 1)]

"""Cinematic movement: what thrust allows, and the path that an order gives."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.common.written_moves import Move, read_move
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.space.geometry import Point, turned


def turn_points(thrust: int, *, advanced: bool, has_just_turned: bool) -> int:
    if advanced:
        return thrust
    return int(not has_just_turned) if thrust == 1 else thrust // 2


def turn_allowance(ship: Ship, thrust: int) -> int:
    advanced, track = ship.design.advanced_drive, ship.true_track
    return turn_points(thrust, advanced=advanced, has_just_turned=track.turned)


def checked_move(ship: Ship, order: pb.ShipOrder) -> Move:
    move, velocity = read_move(order.move), ship.true_track.velocity
    thrust, name = ship.thrust(towing=not order.release), ship.name
    if move.before not in (None, velocity) or move.after not in (None, velocity + move.change):
        message = f"{name} is at velocity {velocity}, so {move} makes {velocity + move.change}."
        raise illegal("notation", "move", message)
    if (move.roll or len(move.turns) > 1) and not ship.battle.house.extra_manoeuvres:
        message = "Rolls and double turns need the ruling manoeuvres=extra."
        raise illegal("manoeuvres", "move", message)
    if move.thrust and (tug := ship.tug):
        raise illegal("towing", "move", f"{name} goes where {tug.name} tows it.")
    if move.thrust > thrust:
        message = f"{move} takes {move.thrust} thrust, and {name} has {thrust}."
        raise illegal("thrust", "move", message)
    if move.turning > (allowance := turn_allowance(ship, thrust)):
        why = "cannot turn twice running" if thrust == 1 else f"turns {count(allowance, 'point')}"
        message = f"With thrust {thrust}, {name} {why}{'' if thrust == 1 else ' at most'}."
        raise illegal("turning", "move", message)
    if velocity + move.change < 0:
        message = f"{name} is at velocity {velocity}, and cannot fly backwards."
        raise illegal("velocity", "move", message)
    return move


def legal_moves(ship: Ship) -> Iterator[Move]:
    thrust = ship.thrust()
    return moves_within(thrust, turn_allowance(ship, thrust), ship.true_track.velocity)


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


def flown(track: pb.Track, move: Move, house: HouseRules) -> pb.Track:
    midpoint, end, course = legs(Point.of(track.at), track.course, track.velocity, move, house)
    return pb.Track(
        at=end.spot(),
        course=course,
        velocity=track.velocity + move.change,
        path=[track.at, midpoint.spot()] if move.turns else [track.at],
        thrust_used=move.thrust,
        turned=bool(move.turning),
        rolled=track.rolled != move.roll,
    )


def passage(ship: Ship, move: str = "") -> pb.Passage:
    track = ship.track
    return pb.Passage(
        ship=ship.name, move=move, at=track.at, course=track.course, velocity=track.velocity
    )


def after(ship: Ship, move: str = "") -> pb.Track:
    return flown(ship.true_track, read_move(move), ship.battle.house)

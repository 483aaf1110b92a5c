"""A beam search over legal moves, for the quickest way to a goal that keeps to the table."""

from collections.abc import Sequence
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple

from starledger.domain.thrust.movement.system import Written
from starledger.scenarios.grave_yard.bot.goals import Forecast, Goal
from starledger.scenarios.grave_yard.bot.motion import Drive, Motion

WIDTH = 4
HORIZON = 5
_OFF_THE_TABLE = 100
"""In turns, the cost of each MU by which a ship would overrun an edge."""


class Bounds(NamedTuple):
    south: float
    north: float


class Route(NamedTuple):
    turns: float
    """Beyond the horizon, partly a guess."""
    forecast: Forecast
    openings: dict[Written, Motion]
    """The first moves that are as quick as any, with where each ends. The forecast's is first."""


class _Path(NamedTuple):
    opening: Written | None
    motions: tuple[Motion, ...]
    penalty: float = 0
    """For overrunning an edge at any point. A ship that has left does not come back."""


def route(
    start: Motion, drives: Sequence[Drive], goal: Goal, bounds: Bounds, horizon: int = HORIZON
) -> Route:
    """There is a drive for each of the next moves, and the last serves from then on."""
    beam, moves = [_Path(None, (start,))], 0
    while True:
        drive, moves = drives[min(moves, len(drives) - 1)], moves + 1
        guess, ahead = goal(moves, drives[-1]), []
        for path in beam:
            x, y, *_ = last = path.motions[-1]
            room_north, room_south = bounds.north - y, y - bounds.south
            for move, (end, north, south) in drive.legs(last):
                penalty = path.penalty
                if north > room_north or south > room_south:
                    penalty += _OFF_THE_TABLE * (1 + max(north - room_north, south - room_south))
                cost = penalty + guess(x + end[0], y + end[1], end)
                ahead.append((cost, path, move, end, penalty))
        best = [each for each in ahead if not each[0]] or nsmallest(WIDTH, ahead, itemgetter(0))
        beam = [_extended(*each[1:]) for each in best]
        if not (cost := best[0][0]) or moves == horizon:
            equals = beam[:1] if cost else beam
            openings = {path.opening: path.motions[1] for path in equals if path.opening}
            return Route(moves + cost, Forecast(beam[0].motions), openings)


def _extended(path: _Path, move: Written, end: Motion, penalty: float) -> _Path:
    start = path.motions[-1]
    motion = Motion(start.x + end.x, start.y + end.y, *end[2:])
    return _Path(path.opening or move, (*path.motions, motion), penalty)

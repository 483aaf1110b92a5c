"""How a prize would get home: under its own power as it wakes, or at the end of a tow line."""

from functools import lru_cache
from math import inf

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.refereed.edges import yard_of
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.movement.vector import thrusters_of
from starledger.domain.thrust.ships.design import BRIDGE
from starledger.scenarios.grave_yard.bot.cinematic_drive import CinematicDrive
from starledger.scenarios.grave_yard.bot.goals import Forecast, leaving
from starledger.scenarios.grave_yard.bot.motion import Drive, Motion
from starledger.scenarios.grave_yard.bot.navigation import Bounds, Route, route
from starledger.scenarios.grave_yard.bot.vector_drive import VectorDrive

LONGEST = 12
"""In turns. A passage that would take longer is only guessed at."""


def home_edge(battle: BattleView, side: str) -> int:
    yard = yard_of(battle)
    return yard.edge if side == yard.north else -yard.edge


def drive_of(ship: Ship, thrust: int) -> Drive:
    if ship.battle.house.vector:
        return VectorDrive(thrust, thrusters_of(ship, thrust))
    return CinematicDrive(thrust, ship.design.advanced_drive, ship.battle.house)


def way_out(start: Motion, drives: tuple[Drive, ...], edge: int) -> Route:
    """It takes for ever if the ship cannot steer and is not drifting that way."""
    turns, forecast, openings = _way_out(start._replace(x=0.0), drives, edge)
    is_stranded = turns > LONGEST and not drives[-1].can_steer
    return Route(
        inf if is_stranded else turns,
        Forecast([each._replace(x=each.x + start.x) for each in forecast.motions]),
        {move: each._replace(x=each.x + start.x) for move, each in openings.items()},
    )


@lru_cache(maxsize=1024)
def _way_out(start: Motion, drives: tuple[Drive, ...], edge: int) -> Route:
    bounds = Bounds(-edge, inf) if edge > 0 else Bounds(-inf, -edge)
    return route(start, drives, leaving(edge), bounds, LONGEST)


def waking_drives(ship: Ship, rating: int, salvage: pb.Salvage, turn: int) -> tuple[Drive, ...]:
    """For each move from that turn's on, until it is fully awake."""
    condition = ship.part(pb.Condition)
    if condition.core_dumped or BRIDGE in condition.wrecked or not rating:
        return (drive_of(ship, 0),)
    allowances = (waking.allowance_in(salvage, turn + later) for later in range(waking.WEAPONS_ROW))
    thrusts = [
        each.thrust_halves and max(1, rating * each.thrust_halves // 2) for each in allowances
    ]
    if ship.hits_on(BRIDGE):
        thrusts[0] = 0
    return tuple(drive_of(ship, thrust) for thrust in (*thrusts, rating))

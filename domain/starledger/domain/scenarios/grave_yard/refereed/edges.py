"""Leaving by the north or south edge. East and west, the map floats."""

from starledger import v1 as pb
from starledger.domain.game.state.board import ITSELF
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.equipment.cloak import reappear
from starledger.domain.thrust.ships.command import take_off
from starledger.domain.thrust.space.geometry import COURSES, TOLERANCE


def yard_of(battle: BattleView) -> pb.GraveYard:
    return battle.board.parts(pb.GraveYard)[ITSELF]


def open_table(edge: int) -> pb.OpenTable:
    """The table, for somebody who draws it."""
    point = 360 // len(COURSES)
    return pb.OpenTable(
        unit="MU",
        half_depth=edge,
        north_south=pb.BOUNDARY_EXIT,
        east_west=pb.BOUNDARY_FLOATING,
        courses=[pb.CompassPoint(name=str(each), degrees=point * each % 360) for each in COURSES],
    )


def is_between_edges(battle: BattleView, y: float) -> bool:
    return abs(y) <= yard_of(battle).edge + TOLERANCE


def edge_crossed(battle: BattleView, track: pb.Track) -> str:
    """The side that owns it, if a move is past one at its midpoint or its end."""
    yard = yard_of(battle)
    for spot in (*track.path[1:], track.at):
        if not is_between_edges(battle, spot.y):
            return yard.north if spot.y > 0 else yard.south
    return ""


def see_off(battle: Battle) -> None:
    """A tow leaves when its tug does, and not before."""
    for ship in battle.surviving_ships():
        if not ship.tug and (edge := edge_crossed(battle, ship.true_track)):
            reappear(battle, ship)
            is_home = edge == ship.side
            for each in filter(None, (ship.tow, ship)):
                _leave(battle, each, retrieved=is_home and each.is_prize)


def _leave(battle: Battle, ship: Ship, *, retrieved: bool) -> None:
    if ship.is_prize:
        battle.identify(ship)
    take_off(battle, ship)
    battle.report(**{"retrieve" if retrieved else "disengage": pb.Loss(ship=ship.name)})

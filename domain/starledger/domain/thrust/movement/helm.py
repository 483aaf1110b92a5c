"""A ship's move, by whichever movement its game uses."""

from contextlib import suppress
from typing import Any

from starledger import v1 as pb
from starledger.common.refusal import Refusal, illegal
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.movement.cinematic import Cinematic
from starledger.domain.thrust.movement.system import Movement, Written
from starledger.domain.thrust.movement.vector import Vector


def movement_of(battle: BattleView) -> Movement[Any]:
    return Vector(battle.house) if battle.house.vector else Cinematic(battle.house)


def checked_move(ship: Ship, order: pb.ShipOrder) -> Written:
    movement = movement_of(ship.battle)
    move = _read(movement, order.move)
    if move.thrust and (tug := ship.tug):
        raise illegal("towing", "move", f"{ship.name} goes where {tug.name} tows it.")
    movement.check(ship, move, ship.thrust(towing=not order.release))
    return move


def _read(movement: Movement[Any], text: str) -> Written:
    try:
        move: Written = movement.read(text)
    except Refusal:
        if other := _meant_for(text):
            wrong = f'"{text}" is for {other} movement, and this game\'s is {movement.name}.'
            raise illegal("notation", "move", f"{wrong} {movement.how_to_write}") from None
        raise
    return move


def _meant_for(text: str) -> str:
    for movement in (Cinematic, Vector):
        with suppress(Refusal):
            movement.read(text)
            return movement.name
    return ""


def coasting(battle: BattleView, track: pb.Track) -> pb.Track:
    """After a move with no thrust."""
    movement = movement_of(battle)
    return movement.flown(track, movement.read(""))


def after(ship: Ship) -> pb.Track:
    """If it flies straight on."""
    return coasting(ship.battle, ship.true_track)


def passage(ship: Ship, move: str = "") -> pb.Passage:
    """Under its cloak too, so that of a cloaked ship is for its own seat."""
    track = ship.true_track
    return pb.Passage(
        ship=ship.name,
        move=move,
        at=track.at,
        course=track.course,
        velocity=track.velocity,
        facing=track.facing,
        direction=track.direction if track.facing else None,
    )

"""Every ship moves, exactly as was written."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.common.written_moves import STRAIGHT_ON, Move
from starledger.domain.thrust.action import Action
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment import cloak, sensors, towing
from starledger.domain.thrust.movement.cinematic import checked_move, flown, passage


def move_ships(action: Action) -> None:
    for ship in action.ships:
        if action.order_for(ship).release:
            towing.release(action, ship.tow)
    for ship in sorted(action.ships, key=lambda ship: bool(ship.seat)):  # Drifting ones first.
        if not ship.tug:
            _fly(action, ship, action.order_for(ship))
    action.arena.moved(action)
    sensors.sweep(action)
    for ship in action.ships:
        for name in action.order_for(ship).scan[: sensors.scans_allowed(ship) if ship.seat else 0]:
            sensors.scan(action, ship, action.ship(name))


def _still_legal(action: Action, ship: Ship, order: pb.ShipOrder) -> Move:
    """Since it was written, the referee may have changed the ship."""
    try:
        return checked_move(ship, order) if order.move else STRAIGHT_ON
    except Refusal as refusal:
        action.foil(ship, refusal.message.rstrip("."))
        return STRAIGHT_ON


def _fly(action: Action, ship: Ship, order: pb.ShipOrder) -> None:
    move = _still_legal(action, ship, order)
    if order.cloak and cloak.can_cloak(ship):
        cloak.vanish(action, ship, order.cloak)
    if ship.is_cloaked:
        cloak.fly_unseen(action, ship, move)
        return
    action.umpire.put(ship.name, flown(ship.track, move, action.house))
    action.tell(flew=passage(ship, str(move) if ship.is_under_control else ""))
    if tow := ship.tow:
        towing.follow(action, tow, ship)

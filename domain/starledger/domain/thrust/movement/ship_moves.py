"""Every ship moves, exactly as was written."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment import cloak, sensors, towing
from starledger.domain.thrust.movement.helm import checked_move, movement_of, passage
from starledger.domain.thrust.movement.system import Written


def move_ships(battle: Battle) -> None:
    for ship in battle.ships:
        if battle.order_for(ship).release:
            towing.release(battle, ship.tow)
    for ship in sorted(battle.ships, key=lambda ship: bool(ship.seat)):  # Drifting ones first.
        if not ship.tug:
            _fly(battle, ship, battle.order_for(ship))
    battle.arena.moved(battle)
    sensors.sweep(battle)
    for ship in battle.ships:
        for name in battle.order_for(ship).scan[: sensors.scans_allowed(ship) if ship.seat else 0]:
            sensors.scan(battle, ship, battle.ship(name))


def _still_legal(battle: Battle, ship: Ship, order: pb.ShipOrder) -> Written:
    """Since it was written, the referee may have changed the ship."""
    try:
        return checked_move(ship, order)
    except Refusal as refusal:
        battle.foil(ship, refusal.message.rstrip("."))
        return checked_move(ship, pb.ShipOrder())


def _fly(battle: Battle, ship: Ship, order: pb.ShipOrder) -> None:
    move = _still_legal(battle, ship, order)
    if order.cloak and cloak.can_cloak(ship):
        cloak.vanish(battle, ship, order.cloak)
    if ship.is_cloaked:
        cloak.fly_unseen(battle, ship, move)
        return
    battle.umpire.put(ship.name, movement_of(battle).flown(ship.track, move))
    battle.tell(flew=passage(ship, str(move) if ship.is_under_control else ""))
    if tow := ship.tow:
        towing.follow(battle, tow, ship)

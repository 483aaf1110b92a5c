"""The vapour shroud: a level-2 screen for a turn, through which its own ship cannot fire."""

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.ships.design import Kind


def can_shroud(ship: Ship) -> bool:
    return bool(ship.auxiliaries(Kind.SHROUD)) and not ship.is_cloaked


def check_shroud(ship: Ship, order: pb.ShipOrder) -> None:
    if not can_shroud(ship):
        raise illegal("shroud", "shroud", f"{ship.name} has no vapour shroud that it can use now.")
    if order.cloak or order.charge:
        message = f"{ship.name} cannot cloak or charge a wave gun under its shroud."
        raise illegal("shroud", "shroud", message)


def raise_shroud(battle: Battle, ship: Ship) -> None:
    battle.identify(ship)
    battle.edit(ship, pb.Stance).shrouded = True
    battle.tell(shrouded=pb.Deed(ship=ship.name))

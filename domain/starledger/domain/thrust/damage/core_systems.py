"""What a damaged power core, life support or bridge does at the end of each turn."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.damage.hull import restore
from starledger.domain.thrust.equipment.cloak import reappear
from starledger.domain.thrust.equipment.towing import release
from starledger.domain.thrust.ships.command import desert, destroy
from starledger.domain.thrust.ships.design import BRIDGE, LIFE_SUPPORT, POWER_CORE

EXPLODES_ON = 5


def may_explode(ship: Ship) -> bool:
    condition = ship.part(pb.Condition)
    return POWER_CORE in condition.lost and ship.allowance.core and not condition.core_dumped


def _tell(battle: Battle, ship: Ship, system: str, cause: str) -> None:
    battle.tell(core_news=pb.Deed(ship=ship.name, systems=[system], cause=cause))


def dump_core(battle: Battle, ship: Ship) -> None:
    battle.edit(ship, pb.Condition).core_dumped = True
    _tell(battle, ship, POWER_CORE, "is dumped, so the ship can only drift")
    reappear(battle, ship)
    release(battle, ship.tow)


def check_cores(battle: Battle) -> None:
    """The core systems of a dormant ship do nothing, damaged or not."""
    for ship in battle.surviving_ships():
        if may_explode(ship):
            _roll_for_core(battle, ship)
    for ship in battle.surviving_ships():
        if ship.part(pb.Condition).lost and ship.allowance.core:
            _count_down(battle, ship)


def explodes_on(ship: Ship) -> int:
    return EXPLODES_ON - (0 if ship.seat else ship.condition.core_untended)


def _roll_for_core(battle: Battle, ship: Ship) -> None:
    if battle.roll() >= explodes_on(ship):
        _tell(battle, ship, POWER_CORE, "explodes")
        destroy(battle, ship)
    else:
        condition = battle.edit(ship, pb.Condition)
        condition.core_untended = 0 if ship.seat else condition.core_untended + 1
        _tell(battle, ship, POWER_CORE, "holds")


def _count_down(battle: Battle, ship: Ship) -> None:
    if ship.condition.bridge_turns == 1:
        restore(battle, ship, BRIDGE)
        _tell(battle, ship, BRIDGE, "is back in control")
    elif ship.condition.bridge_turns:
        battle.edit(ship, pb.Condition).bridge_turns -= 1
    if ship.condition.life_support_turns > 1:
        battle.edit(ship, pb.Condition).life_support_turns -= 1
    elif ship.hits_on(LIFE_SUPPORT) and (ship.seat or ship.parties):
        battle.edit(ship, pb.Condition).life_support_turns = 0
        _tell(battle, ship, LIFE_SUPPORT, "fails")
        desert(battle, ship)

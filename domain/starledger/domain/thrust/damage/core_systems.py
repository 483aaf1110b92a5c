"""What a damaged power core, life support or bridge does at the end of each turn."""

from starledger import v1 as pb
from starledger.domain.thrust.action import Action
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


def _tell(action: Action, ship: Ship, system: str, cause: str) -> None:
    action.tell(core_news=pb.Deed(ship=ship.name, systems=[system], cause=cause))


def dump_core(action: Action, ship: Ship) -> None:
    action.edit(ship, pb.Condition).core_dumped = True
    _tell(action, ship, POWER_CORE, "is dumped, so the ship can only drift")
    reappear(action, ship)
    release(action, ship.tow)


def check_cores(action: Action) -> None:
    """The core systems of a dormant ship do nothing, damaged or not."""
    for ship in action.surviving_ships():
        if may_explode(ship):
            _roll_for_core(action, ship)
    for ship in action.surviving_ships():
        if ship.part(pb.Condition).lost and ship.allowance.core:
            _count_down(action, ship)


def _roll_for_core(action: Action, ship: Ship) -> None:
    untended = 0 if ship.seat else ship.condition.core_untended
    if action.roll() >= EXPLODES_ON - untended:
        _tell(action, ship, POWER_CORE, "explodes")
        destroy(action, ship)
    else:
        action.edit(ship, pb.Condition).core_untended = 0 if ship.seat else untended + 1
        _tell(action, ship, POWER_CORE, "holds")


def _count_down(action: Action, ship: Ship) -> None:
    if ship.condition.bridge_turns == 1:
        restore(action, ship, BRIDGE)
        _tell(action, ship, BRIDGE, "is back in control")
    elif ship.condition.bridge_turns:
        action.edit(ship, pb.Condition).bridge_turns -= 1
    if ship.condition.life_support_turns > 1:
        action.edit(ship, pb.Condition).life_support_turns -= 1
    elif ship.hits_on(LIFE_SUPPORT) and (ship.seat or ship.parties):
        action.edit(ship, pb.Condition).life_support_turns = 0
        _tell(action, ship, LIFE_SUPPORT, "fails")
        desert(action, ship)

"""Marking and restoring boxes, and what follows from having fewer."""

from collections.abc import MutableMapping, Sequence

from starledger import v1 as pb
from starledger.common.amounts import Energy, amount, spelled
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import charge_of, outlives_launcher
from starledger.domain.hex.energy.batteries import capacitor_size
from starledger.domain.hex.ships.boxes import CONTROL, INTERIOR, SHIELDS, WARP, Box


def _add(counts: MutableMapping[str, int], box: str, boxes: int) -> None:
    counts[box] += boxes
    if not counts[box]:
        del counts[box]


def mark(battle: Battle, ship: Ship, box: str, boxes: int = 1) -> None:
    """`box` is a kind of box, a shield or a weapon. A negative number restores it."""
    damage = battle.damage(ship)
    if box in SHIELDS:
        damage.shields[SHIELDS.index(box)] += boxes
    elif box not in ship.design.weapons:
        _add(damage.boxes, box, boxes)
    elif boxes > 0:
        damage.weapons[box] = battle.tick
    else:
        del damage.weapons[box]


def _counted(ship: Ship, boxes: Sequence[str]) -> dict[str, int]:
    shields = sum(box in SHIELDS for box in boxes)
    weapons = sum(box in ship.design.weapons for box in boxes)
    return {"shields": shields, "internals": len(boxes) - shields, "weapons": weapons}


def destroy(battle: Battle, ship: Ship, boxes: Sequence[str], by: str = "") -> None:
    """Particular boxes, with no roll. `by` is the player who is credited."""
    if not boxes or ship in battle.wrecks:
        return
    for box in boxes:
        mark(battle, ship, box)
    battle.tell(internals_scored=pb.BoxList(ship=ship.name, boxes=boxes))
    battle.report(
        hit={"ship": ship.name, "attackers": [{"player": by}] * bool(by), **_counted(ship, boxes)}
    )
    take_stock(battle, ship)


def restore(battle: Battle, ship: Ship, boxes: Sequence[str]) -> None:
    if not boxes:
        return
    scored = []
    for box in boxes:
        mark(battle, ship, box, -1)
        # A box that doubling burnt out was never reported. Those that were hit come back first.
        if ship.damage.burnt.get(box, 0) > ship.damage.boxes.get(box, 0):
            _add(battle.damage(ship).burnt, box, -1)
        else:
            scored.append(box)
    battle.tell(restored=pb.BoxList(ship=ship.name, boxes=boxes))
    if scored:
        battle.report(repair={"ship": ship.name, **_counted(ship, scored)})
    take_stock(battle, ship)


def take_stock(battle: Battle, ship: Ship) -> None:
    """Lost boxes take their contents with them, though empty batteries go first."""
    stores = battle.stores(ship)
    stores.battery = spelled(min(amount(stores.battery), Energy(ship.left(Box.BATTERY))))
    stores.reserve_warp = spelled(min(amount(stores.reserve_warp), amount(stores.battery)))
    stores.capacitor = spelled(min(amount(stores.capacitor), capacitor_size(ship)))
    del stores.shuttles[ship.left(Box.SHUTTLE) :]
    for name in ship.damage.weapons:
        weapon = ship.design.weapons[name]
        if weapon.spec.rack:
            magazine = stores.magazines[name]
            magazine.drones[:], magazine.rounds, magazine.inactive = [], 0, 0
        lingers = outlives_launcher(ship, weapon) and charge_of(ship, weapon).ready
        if name in stores.charges and not lingers:
            del stores.charges[name]
    if (crippled := is_crippled(ship)) != ship.damage.crippled:
        battle.damage(ship).crippled = crippled
        if crippled:
            battle.arena.crippled(battle, ship)


def is_crippled(ship: Ship) -> bool:
    design, weapons = ship.design, ship.weapons
    return (
        0 < design.warp >= 10 * ship.left(*WARP)
        or 2 * (ship.left(*INTERIOR) + len(weapons)) <= design.interior
        or ship.left(Box.EXCESS) < design.boxes[Box.EXCESS]
        or (any(design.boxes[box] for box in CONTROL) and not ship.left(*CONTROL))
        or (bool(design.weapons) and not weapons)
    )

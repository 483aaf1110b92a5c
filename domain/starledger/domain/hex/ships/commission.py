"""Bringing ships into a game."""

import re
from collections.abc import Container, Sequence
from itertools import count

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.amounts import spelled
from starledger.common.refusal import bad_value, impossible, inside_field, over_limit
from starledger.common.words import clean_name, fold
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import FREE_OVERLOAD_PER_TUBE, charge_at_start
from starledger.domain.hex.energy.batteries import capacitor_size
from starledger.domain.hex.equipment.labs import PROBES_PER_LAUNCHER
from starledger.domain.hex.movement.entering_hexes import LONGEST_COUNT
from starledger.domain.hex.movement.speed import TOP_WARP_SPEED, speed_limit
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.design import design_of
from starledger.domain.hex.ships.shipyard import checked_design, refitted
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.shuttles.bay import stock_bay
from starledger.domain.hex.space.map import (
    COLUMNS,
    DIRECTIONS,
    HEXES,
    LETTERS,
    ROWS,
    Direction,
    Hex,
)

_RESERVED_NAME = re.compile(r"(drone|plasma|shuttle|fighter|web|shop|berth)-[0-9]+|[0-9]{4}")


def why_not_named(name: str, taken: Container[str]) -> str:
    if _RESERVED_NAME.fullmatch(fold(name)):
        return f'A ship cannot be called "{name}". Such names are for hexes and other units.'
    return f'The name "{name}" is taken.' if fold(name) in taken else ""


def check_place(label: str, facing: str) -> None:
    """Either may be left empty."""
    if label and label not in HEXES:
        message = f'"{label[:20]}" is not a hex of the map, from 0101 to {COLUMNS}{ROWS}.'
        raise bad_value("hex", message)
    if facing and facing.upper() not in DIRECTIONS:
        raise bad_value("facing", f'A facing is a letter from A to F, not "{facing[:20]}".')


def checked_fleet(fleet: pb.HexFleet, others: Sequence[pb.Commission]) -> pb.HexFleet:
    """Every ship has a name of its own, and its refits made."""
    if not fleet.ships:
        raise bad_value("ships", "A fleet needs at least one ship.")
    if len(fleet.ships) + len(others) > limits.SHIPS_ON_A_BOARD:
        raise over_limit("ships in a refereed game", limits.SHIPS_ON_A_BOARD, "ships")
    taken, checked = {fold(ship.name) for ship in others}, pb.HexFleet()
    asked_for = {fold(ship.name[:200]) for ship in fleet.ships}
    for number, asked in enumerate(fleet.ships, 1):
        with inside_field(f"ships[{number}]"):
            check_place(asked.hex, asked.facing)
            design = refitted(checked_design(asked.design), asked.refits)
            name = clean_name(asked.name or unused_name(design.name, taken | asked_for), "name")
        if reason := why_not_named(name, taken):
            raise impossible(f"ships[{number}].name", reason)
        taken.add(fold(name))
        checked.ships.add(name=name, design=design, hex=asked.hex, facing=asked.facing.upper())
    return checked


def unused_name(name: str, taken: set[str]) -> str:
    names = (f"{name[:90]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if not why_not_named(each, taken))


def commission(
    battle: Battle, seat: str, name: str, sheet: pb.HexDesign, place: Hex, facing: Direction
) -> None:
    """Put a ship on the map at Weapon Status III and speed max."""
    design, put = design_of(sheet), battle.umpire.put
    by_warp = min(TOP_WARP_SPEED, (design.warp + design.boxes[Box.PACK]) // design.move_cost)
    speed = min(by_warp + bool(design.boxes[Box.IMPULSE]), speed_limit(design, battle.house))
    helm = pb.Helm(
        hex=place.label,
        facing=LETTERS[facing],
        speed=speed,
        pace=battle.house.pace(sheet, speed),
        straight=LONGEST_COUNT,
        may_slip=True,
    )
    put(name, pb.HexShip(seat=seat, owner=seat, design=sheet))
    put(name, helm)
    put(name, pb.Damage(shields=[0] * 6))
    put(name, pb.Readiness(fire_control=True, lock_on=True, unpowered=[0] * 6))
    put(name, _stores(battle.ship(name)), seat)
    battle.report(
        launch=pb.Launch(
            player=seat,
            ship=name,
            bpv=sheet.bpv,
            pf=design.is_pf,
            weapons=len(design.weapons),
            hex=helm.hex,
            facing=helm.facing,
        )
    )


def _stores(ship: Ship) -> pb.Stores:
    tubes = sum(weapon.family is Family.PHOTON for weapon in ship.weapons)
    stores = pb.Stores(
        battery=spelled(ship.left(Box.BATTERY)),
        capacitor=spelled(capacitor_size(ship)),
        specific=[0] * 6,
        shuttles=stock_bay(ship.design.sheet),
        probes=PROBES_PER_LAUNCHER * ship.left(Box.PROBE),
        free_overload=spelled(
            0 if ship.battle.house.cadet_form else FREE_OVERLOAD_PER_TUBE * tubes
        ),
    )
    for weapon in ship.weapons:
        if charge := charge_at_start(weapon):
            stores.charges[weapon.name].CopyFrom(charge)
        if weapon.family in (Family.RACK, Family.ANTI_DRONE, Family.PLASMA):
            drones, decoys = weapon.mount.drones, int(weapon.family is Family.PLASMA)
            magazine = pb.Magazine(drones=drones, rounds=weapon.mount.rounds or decoys)
            if weapon.spec.rack and weapon.spec.rack.has_reloads:
                magazine.reloads[:], magazine.spare_rounds = drones, weapon.mount.rounds
            stores.magazines[weapon.name].CopyFrom(magazine)
    return stores

"""Learning about contacts, whose sheets are secret, and ECM that hinders it."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.ships.design import Kind

PASSIVE_RANGE = 36
SCAN_RANGE = 54
AREA_ECM_RANGE = 12
SUPERIOR_BONUS = 2
MASS, DRIVE_AND_SCREENS, ALL_SYSTEMS = 3, 4, 5
"""The least result that shows each."""


def _can_see(ship: Ship) -> bool:
    return ship.is_under_control and ship.allowance.auxiliaries and not ship.is_cloaked


def scans_allowed(ship: Ship) -> int:
    return ship.firecons if _can_see(ship) and not ship.design.merchant else 0


def contacts_for(ship: Ship) -> list[Ship]:
    return [each for each in ship.battle.targets_for(ship) if each.is_contact]


def sweep(battle: Battle) -> None:
    """Every ship reads the mass of the contacts that are near."""
    for ship in battle.ships:
        if ship.seat in battle.sides and _can_see(ship):
            for contact in contacts_for(ship):
                if ship.is_within(PASSIVE_RANGE, contact):
                    _learn(battle, ship.seat, contact, MASS)


def scan(battle: Battle, ship: Ship, contact: Ship) -> None:
    """It gives the scanner away. Ordinary sensors roll no die, and show mass at best."""
    if contact not in contacts_for(ship) or ship.is_cloaked:
        return
    if not ship.is_within(SCAN_RANGE, contact):
        battle.foil(ship, f"{contact.name} is more than {SCAN_RANGE} MU away, too far to scan")
        return
    battle.identify(ship)
    result = MASS
    if sensors := ship.auxiliaries(Kind.SENSORS):
        result = battle.roll() + SUPERIOR_BONUS * any(each.improved for each in sensors)
    result -= sum(battle.roll() for each in (contact, ship) if _is_jammed(each))
    battle.tell(scanned=pb.Deed(ship=ship.name, target=contact.name, amount=result))
    _learn(battle, ship.seat, contact, result)


def _is_jammed(ship: Ship) -> bool:
    jammers = (each for each in ship.battle.visible_ships if each.stance.ecm)
    return ship.stance.ecm or any(
        jammer.side == ship.side
        and jammer.is_within(AREA_ECM_RANGE, ship)
        and any(ecm.improved for ecm in jammer.working(Kind.ECM))
        for jammer in jammers
    )


def _learn(battle: Battle, seat: str, contact: Ship, result: int) -> None:
    known = battle.lockers[battle.keeper(seat)].parts(pb.Reading).get(contact.name, pb.Reading())
    reading, design = copied(known), contact.design
    if result >= MASS:
        reading.mass = battle.arena.apparent_mass(battle, contact)
    if result >= DRIVE_AND_SCREENS:
        reading.thrust = design.thrust
        reading.screens = sum(system.kind == Kind.SCREEN for system in design.systems)
    if result >= ALL_SYSTEMS and not reading.systems:
        reading.systems.extend(design.systems)
    if reading != known:
        battle.umpire.put(contact.name, reading, battle.keeper(seat))
        battle.confide(seat, sighted=pb.Sighting(ship=contact.name, reading=reading))

"""Taking a ship in tow: matched at the end of two moves running, with the order in the second."""

from starledger import v1 as pb
from starledger.common.words import listed
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.boarding import is_matched
from starledger.domain.thrust.equipment.towing import make_fast

TOWING_RANGE = 3


def why_not_tow(tug: Ship, ship: Ship) -> str:
    return _why_no_tug(tug) or _why_no_tow(tug, ship)


def _why_no_tug(tug: Ship) -> str:
    if not tug.is_tug:
        return f"{tug.name} is not a tug."
    if tow := tug.tow:
        return f"{tug.name} has {tow.name} in tow already."
    if tug.tug or tug.is_cloaked or not (tug.is_under_control and tug.drive):
        return f"To tow, {tug.name} must be uncloaked and under its own power."
    return ""


def _why_no_tow(tug: Ship, ship: Ship) -> str:
    if ship.seat and ship.side != tug.side:
        holder = "awake" if ship.seat == ship.name else f"held by {ship.seat}"
        return f"{ship.name} is {holder}, and so cannot be towed."
    if ship == tug or not ship.is_prize:
        return f"{tug.name} can tow a derelict or a prize, but not {ship.name}."
    if other := ship.tug or ship.tow:
        return f"{ship.name} is on a tow line with {other.name} already."
    return ""


def pass_lines(battle: Battle) -> None:
    attempts: dict[Ship, list[Ship]] = {}
    for tug in battle.ships:
        if tug.is_tug and (ship := _attempt(battle, tug)):
            attempts.setdefault(ship, []).append(tug)
    for ship, (tug, *rivals) in attempts.items():
        if rivals:
            for each in (tug, *rivals):
                names = listed([tug.name, *(rival.name for rival in rivals)])
                battle.foil(each, f"{names} try for {ship.name} at once, so no line holds")
        elif cause := why_not_tow(tug, ship):
            battle.foil(tug, cause.rstrip("."))
        else:
            battle.identify(ship)
            make_fast(battle, tug, ship)
            battle.report(tow=pb.Towing(ship=ship.name, tug=tug.name))


def _attempt(battle: Battle, tug: Ship) -> Ship | None:
    """Note what the tug has matched, and give the ship that it now tries for, if it can."""
    before, wanted = tug.part(pb.Matching).ships[:], battle.order_for(tug).tow
    near = (ship for ship in battle.ships if ship != tug and ship.is_prize)
    matched = [ship for ship in near if is_matched(tug, ship, TOWING_RANGE)]
    if (names := [ship.name for ship in matched]) != before:
        battle.umpire.put(tug.name, pb.Matching(ships=names))
    for ship in matched:
        if ship.name not in before and not why_not_tow(tug, ship):
            news = pb.Stirring(ship=tug.name, target=ship.name)
            battle.umpire.record(pb.Event(grave_yard=pb.GraveYardEvent(matched=news)))
    if wanted and wanted not in names:
        battle.foil(tug, f"it has not matched {wanted} within {TOWING_RANGE} MU")
    ship = battle.ship(wanted)
    return ship if wanted in names and wanted in before and not why_not_tow(tug, ship) else None

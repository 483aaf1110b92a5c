"""The units of a Full Thrust game, and how they lie to each other."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.thrust.naming import units
from starledger.common.words import count, listed
from starledger.domain.scenarios.grave_yard.refereed.briefs import salvage_told
from starledger.domain.scenarios.grave_yard.refereed.deck import card_of
from starledger.domain.scenarios.grave_yard.refereed.forecast import track_told
from starledger.domain.thrust.field import Field, Group, Salvo, Ship, Unit

_GROUP, _SALVO, _OTHER_SHIP = "+", "*", "@"
MEANINGS = {_GROUP: "fighters", _SALVO: "salvo"}


def keys(field: Field) -> dict[str, str]:
    """By unit, what stands for it on the map. A derelict keeps its number."""
    letters = iter(ascii_uppercase)
    ships = {
        ship.name: ship.name[-1] if ship.part(pb.Salvage).derelict else next(letters, _OTHER_SHIP)
        for ship in field.ships
    }
    groups = {each.name: _GROUP for each in field.groups}
    return ships | groups | {each.name: _SALVO for each in field.salvos}


def _player(unit: Unit) -> str:
    if unit.seat == unit.name and unit.seat not in unit.field.sides:
        return "itself"
    return unit.seat + (f" ({unit.side})" if unit.side != unit.seat else "")


def _mass(ship: Ship) -> str:
    seen = ship.field.reading_of(ship).mass
    return str(ship.design.mass or f"{seen or ''}?")


def _hull(ship: Ship) -> str:
    return f"{ship.hull_left}/{ship.design.hull}" if ship.design.hull else ""


def _from(viewer: Ship, unit: Unit) -> list[object]:
    if viewer == unit:
        return ["", "", ""]
    here, there = viewer.at, unit.at
    return [
        f"{here.range_to(there):.1f}",
        here.course_to(there),
        "/".join(viewer.arcs_holding(there)),
    ]


def list_units(field: Field, viewer: Ship | None, key: Mapping[str, str]) -> None:
    def row(unit: Unit) -> list[object]:
        course = unit.track.course if not isinstance(unit, Salvo) else ""
        own = (
            [unit.track.velocity, _mass(unit), _hull(unit)] if isinstance(unit, Ship) else [""] * 3
        )
        first = [key[unit.name], unit.name, _player(unit), unit.at, course]
        return [*first, *own, *(_from(viewer, unit) if viewer else ())]

    relative = [">Range", ">Dir", "Arc"] if viewer else []
    headings = ["", "Unit", "Player", "At", ">Crs", ">Vel", ">Mass", ">Hull", *relative]
    table(headings, map(row, units(field)))
    if viewer:
        say(f"Range, direction by the clock, and arc are from {viewer.name}.")
    if told := [f"{each.name}: {text}" for each in units(field) if (text := notes(each))]:
        say("\n".join(["", *told]))


def notes(unit: Unit) -> str:
    """Whatever the table has no column for."""
    if isinstance(unit, Ship):
        parts = [*_identity(unit), *_crews(unit), salvage_told(unit), *_lines(unit), *_state(unit)]
    elif isinstance(unit, Group):
        parts = [f"{count(unit.state.craft, 'fighter')}, with {unit.state.endurance} endurance"]
    else:
        parts = []
    if isinstance(unit, Group | Salvo) and unit.target:
        parts.append(f"attacking {unit.target}")
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def _identity(ship: Ship) -> Iterator[str]:
    design, card, reading = ship.design, card_of(ship), ship.field.reading_of(ship)
    if design.mass:
        facts = [card.title] if card else []
        facts += [design.name] * (design.name != ship.name)
        facts += [count(design.points, "point"), *["a tug"] * ship.is_tug]
        yield "[secret] " * ship.is_contact + ", ".join(facts)
        return
    if ship.is_tug:
        yield "a tug"
    if reading.HasField("thrust"):
        seen = [f"thrust {reading.thrust}", count(reading.screens, "screen")]
        yield f"sensors show {listed(seen + [each.name for each in reading.systems])}"


def crews_told(ship: Ship) -> str:
    crews = ship.parties.items()
    return listed([f"{n} of its own" if by == ship.name else f"{n} of {by}'s" for by, n in crews])


def _crews(ship: Ship) -> Iterator[str]:
    if ship.design.mass and (ship.seat or ship.parties):
        yield f"aboard: {crews_told(ship) or 'nobody'}"


def _lines(ship: Ship) -> Iterator[str]:
    if ship.tug:
        yield f"towed by {ship.tug.name}"
    if ship.tow:
        yield f"towing {ship.tow.name}, with thrust {ship.thrust()}"
    elif matched := _still_there(ship.field, ship.part(pb.Matching).ships):
        yield f"close enough to tow {listed(matched, 'or')}"


def _still_there(field: Field, names: Sequence[str]) -> list[str]:
    return [name for name in names if name in field.board and not field.ship(name).tug]


def _state(ship: Ship) -> Iterator[str]:
    condition, hidden = ship.condition, ship.true_track
    lost, air = list(dict.fromkeys(condition.lost)), condition.life_support_turns
    states = {
        f"armour {ship.design.armour - condition.armour} of {ship.design.armour}": condition.armour,
        f"out of action: {listed(lost)}": lost,
        f"life support fails in {count(air, 'turn')}": air,
        "its core is dumped": condition.core_dumped,
        **{f"its {gun} has a charge of {n}": n for gun, n in sorted(condition.charges.items())},
        "rolled over": ship.track.rolled,
        "ECM on": ship.stance.ecm,
        "cloaked, and shown where it was last seen": ship.is_cloaked,
        f"[secret] It is at {track_told(hidden)}": hidden != ship.track,
    }
    yield from (words for words, holds in states.items() if holds)

"""Our own format, in TOML. The catalogue is written in it."""

import json
from collections.abc import Iterable, Iterator

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import suggestion
from starledger.domain.thrust.ships.costing import points_of
from starledger.domain.thrust.ships.design import USUAL_ROWS, Kind
from starledger.domain.thrust.ships.shipyard import MOST_SYSTEMS
from starledger.formats.ship_text.document import ships_in
from starledger.formats.ship_text.values import Field, Fields, short, slug
from starledger.formats.thrust_file.lines import read_systems, written_lines
from starledger.formats.thrust_file.reading import Draft, Entry

_TEXTS = ("name", "type", "note")
_NUMBERS = ("mass", "points", "hull", "rows", "armour", "thrust", "marines", "damage_control")
_FLAGS = ("merchant", "advanced_drive", "turned_arcs", "stand_in")
_KEYS = {slug(key): key for key in (*_TEXTS, *_NUMBERS, *_FLAGS, "systems", "damaged")} | {
    "armor": "armour",
    "notes": "note",
    "class": "type",
    "civilian": "merchant",
}
_REQUIRED = ("name", "mass", "hull", "thrust")


def is_thrust(table: dict[str, object]) -> bool:
    """A hex ship has neither mass nor thrust."""
    shared, ships = ships_in(table)
    tables = (shared, *(ship.value for ship in ships if isinstance(ship.value, dict)))
    return any(slug(key) in ("mass", "thrust") for each in tables for key in each)


def entries(table: dict[str, object]) -> Iterator[Entry]:
    shared, ships = ships_in(table)
    if any(slug(key) == "name" for key in shared):
        raise bad_value("name", "With [[ship]], name belongs to one ship. Write it under [[ship]].")
    for ship in ships:
        name = next((value for key, value in ship.table().items() if slug(key) == "name"), "")
        yield Entry(ship.by_name(), str(name), "", lambda draft: _read(draft, shared))


def _fields(table: Field) -> Fields:
    fields: Fields = {}
    for written, value in table.table().items():
        field = table.part(written, value)
        if (key := _KEYS.get(slug(written))) is None:
            raise field.refusal("There is no such field." + suggestion(written, _KEYS.values()))
        if key in fields:
            raise field.refusal("It is given twice.")
        fields[key] = field
    return fields


def _read(draft: Draft, shared: dict[str, object]) -> pb.ThrustDesign:
    fields = _fields(Field(shared, "", draft.ship.place)) | _fields(draft.ship)
    draft.ship.require(fields, _REQUIRED)
    for key, field in fields.items():
        if key == "systems":
            _fit(draft, field)
        elif key == "armour" and isinstance(field.value, list):
            draft.put("armour_layers", field, [each.number() for each in field.tables()])
        elif key == "damaged":
            draft.put(key, field, [line.text() for line in field.lines(MOST_SYSTEMS + 5)])
        else:
            read = field.text if key in _TEXTS else field.flag if key in _FLAGS else field.number
            draft.put(key, field, read())
    design = draft.checked()
    draft.notice_faults(design)
    priced = all(system.kind != Kind.INERT for system in design.systems)
    if priced and design.points != (points := points_of(design)):
        draft.notice_cost(points)
    return design


def _fit(draft: Draft, field: Field) -> None:
    for line in field.lines(MOST_SYSTEMS):
        for system in read_systems(line):
            draft.fit(line, system)
            if system.kind == Kind.INERT:
                draft.notice(
                    f'"{short(system.label) or system.kind}" is inert: it only takes hits.'
                )


def write_thrust_file(designs: Iterable[pb.ThrustDesign]) -> str:
    """Checked designs, as a file that reads back the same."""
    return "\n".join("".join(f"{line}\n" for line in _written(design)) for design in designs)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _written(design: pb.ThrustDesign) -> Iterator[str]:
    yield "[[ship]]"
    for key in (*_TEXTS, *_NUMBERS, *_FLAGS):
        value = (key == "armour" and design.armour_layers[:]) or getattr(design, key)
        if key in _REQUIRED or (value and (key, value) != ("rows", USUAL_ROWS)):
            yield f"{key} = {_toml(value)}"
    yield "systems = ["
    yield from (f"    {_toml(line)}," for line in written_lines(design))
    yield "]"
    yield f"damaged = {_toml(design.damaged[:])}"

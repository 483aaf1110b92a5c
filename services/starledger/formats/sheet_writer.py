"""Writing a game as a clean score sheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.happenings import form_name, value_of
from starledger.fileio.spreadsheet import Cell, write_csv
from starledger.formats.sheet_layout import Layout, event_name

Row = dict[str, Cell]


def write_sheet(
    forms: Sequence[pb.HappeningForm], rulings: Mapping[str, str], facts: Iterable[pb.Fact]
) -> str:
    layout = Layout(forms)
    rows: list[Row] = [
        {"event": "ruling", "ruling": f"{name}={value}"} for name, value in sorted(rulings.items())
    ]
    for fact in facts:
        rows += _rows(layout, fact)
    columns = [
        name for name in layout.columns if name != "player_id" or any(row.get(name) for row in rows)
    ]
    return write_csv(columns, ([row.get(name) for name in columns] for row in rows))


def _rows(layout: Layout, fact: pb.Fact) -> Iterator[Row]:
    event = event_name(form_name(fact))
    common: Row = {"turn": fact.at.turn, "impulse": fact.at.impulse or None, "event": event}
    first = common | {field.column: _cell(field, fact) for field in layout.fields[event]}
    first["note"] = fact.note
    if fact.hit.overkill:  # A sheet has no column for it.
        first["internals"] = fact.hit.internals - fact.hit.overkill or None
    attackers = fact.hit.attackers
    label = f"v{fact.id}" if len(attackers) > 1 else None
    shares: list[Row] = [
        {"player": each.player, "damage": each.damage or None, "volley": label}
        for each in attackers
    ]
    yield first | (shares[0] if shares else {})
    for share in shares[1:]:
        yield common | {"ship": fact.hit.ship} | share


def _cell(field: pb.FormField, fact: pb.Fact) -> Cell:
    value: Cell = value_of(fact, field)
    match field.type:
        case pb.FIELD_TYPE_ATTACKERS:
            return None
        case pb.FIELD_TYPE_FLAG:
            return (field.choices or ("no", "yes"))[bool(value)]
        case pb.FIELD_TYPE_POINTS:
            return Decimal(str(value))
        case pb.FIELD_TYPE_OPTIONAL_NUMBER:
            return value
    return value if field.required else value or None

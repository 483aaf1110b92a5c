"""From a score sheet's rows to facts."""

from collections.abc import Callable, Sequence

from starledger import v1 as pb
from starledger.common.happenings import filled_in
from starledger.common.words import choice_called, fold, listed, suggestion
from starledger.formats.cells import Cells
from starledger.formats.sheet_layout import Layout

BOXES = ("shields", "internals", "weapons")


def _text(cells: Cells, field: pb.FormField) -> str:
    text = cells.text(field.column)
    return choice_called(text, field.choices) if field.choices else text


def _flag(cells: Cells, field: pb.FormField) -> bool:
    no, yes = field.choices or ("no", "yes")
    if (word := fold(cells.text(field.column))) not in ("", no, yes):
        cells.complain(field.column, f'The {field.column} is "{no}" or "{yes}", not "{word[:40]}".')
    return word == yes


def _count(cells: Cells, field: pb.FormField) -> int | None:
    return cells.count(field.column)


def _attackers(cells: Cells, field: pb.FormField) -> list[pb.Attacker]:
    player = cells.text(field.column)
    return [pb.Attacker(player=player, damage=cells.count("damage") or 0)] if player else []


_READERS: dict[int, Callable[[Cells, pb.FormField], object]] = {
    pb.FIELD_TYPE_NUMBER: _count,
    pb.FIELD_TYPE_OPTIONAL_NUMBER: _count,
    pb.FIELD_TYPE_COUNT: _count,
    pb.FIELD_TYPE_BPV: lambda cells, field: cells.bpv(field.column),
    pb.FIELD_TYPE_POINTS: lambda cells, field: cells.points(field.column),
    pb.FIELD_TYPE_HEX: lambda cells, field: cells.hex(field.column),
    pb.FIELD_TYPE_FLAG: _flag,
    pb.FIELD_TYPE_ATTACKERS: _attackers,
}
"""By type. Any other is text."""


def event_of(layout: Layout, cells: Cells) -> str:
    text = cells.needed("event")
    event = layout.event_called(text)
    if text and not event:
        events = list(layout.columns_of)
        hint = suggestion(text, events) or f" The events are {listed(events)}."
        cells.complain("event", f'There is no event called "{text[:40]}".{hint}')
    return event


def fact_of(layout: Layout, event: str, cells: Cells) -> pb.Fact:
    if not event:
        # Only a launch has a BPV. Later rows should not be blamed for its misspelling.
        is_launch = cells.text("bpv") and "launch" in layout.forms
        return fact_of(layout, "launch", Cells(0, cells.values)) if is_launch else pb.Fact()
    values = {}
    for field in layout.fields[event]:
        if field.required:
            cells.needed(field.column)
        values[field.name] = _READERS.get(field.type, _text)(cells, field)
    fact = filled_in(layout.forms[event], values)
    if note := cells.text("note"):
        fact.note = note
    if event == "hit" and not fact.hit.attackers:
        _check_damage(cells, fact.hit.shields + fact.hit.internals)
    return fact


def _check_damage(cells: Cells, boxes: int) -> None:
    """A hit by nobody does not keep its damage, so the scorer cannot check it."""
    if 0 < (damage := cells.count("damage") or 0) < boxes:
        cells.complain("damage", f"{damage} damage cannot mark {boxes} boxes.")


def shared_volley(rows: Sequence[tuple[Cells, pb.Fact]]) -> pb.Fact:
    """One hit from several rows. Its totals are on one of them, or the same on each."""
    notes = dict.fromkeys(fact.note for _, fact in rows if fact.note)
    volley = pb.Fact(at=rows[0][1].at, note="; ".join(notes), hit=pb.Hit(ship=rows[0][1].hit.ship))
    totals: dict[str, tuple[int, int]] = {}
    for cells, fact in rows:
        hit = fact.hit
        if cells.problems:
            continue
        if not hit.attackers:
            cells.complain("player", "Each row of a shared volley needs its player.")
        elif not hit.attackers[0].damage:
            cells.complain("damage", "Each row of a shared volley needs a damage above 0.")
        volley.hit.attackers.extend(hit.attackers)
        if not (hit.shields or hit.internals or hit.weapons):
            continue
        for column in filter(cells.text, BOXES):
            stated = getattr(hit, column)
            total, row = totals.setdefault(column, (stated, cells.row))
            setattr(volley.hit, column, total)
            if stated != total:
                message = f"The volley's total is {total} on row {row}, but {stated} here."
                cells.complain(column, message)
    return volley

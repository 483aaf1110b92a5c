"""Reading a score sheet. docs/score-sheet.md describes the format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.clock import START, Time
from starledger.domain.game.words import fold, suggestion
from starledger.formats.cells import Cells
from starledger.formats.grid import HEADER_WITHIN_ROWS, Row, read_grid, unreadable
from starledger.formats.sheet_facts import EVENTS, event_of, fact_of, shared_volley

COLUMNS = (
    *("turn", "impulse", "event", "player", "ship", "bpv", "kind", "weapons", "boxes", "damage"),
    *("shields", "internals", "volley", "hex", "facing", "points", "ruling", "player_id", "note"),
)
MAX_NOTICES = 20
LONGEST_TURN = 32

_KNOWN = frozenset(COLUMNS)


class Line(NamedTuple):
    """A fact, and the row that it starts on. An unsound one has a problem noted already."""

    row: int
    fact: pb.Fact
    sound: bool = True
    parts: Sequence[tuple[int, pb.Hit]] = ()
    """Of a shared volley: each row, and what it says."""


class RulingRow(NamedTuple):
    row: int
    name: str
    value: str


@dataclass
class Sheet:
    """What could be read. Whether its facts can have happened is for the scorer to say."""

    lines: list[Line] = field(default_factory=list)
    rulings: list[RulingRow] = field(default_factory=list)
    problems: list[pb.Problem] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def notice(self, text: str) -> None:
        if len(self.notices) < MAX_NOTICES and text not in self.notices:
            self.notices.append(text)


def read_sheet(data: bytes, clock: Time = START) -> Sheet:
    """`clock` is the time of any first rows that name none."""
    rows, notices = read_grid(data, _is_header)
    if not rows:
        message = (
            f'None of the first {HEADER_WITHIN_ROWS} rows names the columns "turn" and "event".'
        )
        raise unreadable(f"This is not a score sheet. {message}")
    sheet = Sheet(notices=notices)
    volleys: dict[object, int] = {}
    for volley, group in groupby(_facts(_cells(rows, sheet), sheet, clock), _volley_of):
        parts = list(group)
        row, fact = parts[0][0].row, shared_volley(parts) if len(parts) > 1 else parts[0][1]
        problems = [problem for cells, _ in parts for problem in cells.problems]
        sheet.problems += problems
        if fact.WhichOneof("happening"):
            hits = [(cells.row, part.hit) for cells, part in parts] if len(parts) > 1 else ()
            sheet.lines.append(Line(row, fact, not problems, hits))
        if volley != row and volleys.setdefault(volley, row) != row:
            apart = f"Rows {volleys[volley]} and {row} have one volley label but are not together"
            sheet.notice(f"{apart}, so they count as two volleys.")
        elif parts[0][0].text("damage") and fact.hit.ship and not _marks_boxes(fact.hit):
            sheet.notice(f"Row {row} has damage but no shields or internals, so it scores nothing.")
    return sheet


def _marks_boxes(hit: pb.Hit) -> bool:
    return bool(hit.shields or hit.internals)


def _column(cell: str) -> str:
    return fold(cell[:100]).strip('"')


def _is_header(cells: list[str]) -> bool:
    return {"turn", "event"} <= set(map(_column, cells))


def _column_names(header: Row, sheet: Sheet) -> list[str]:
    row, cells = header
    names = [_column(cell) for cell in cells]
    unused = [name for name in COLUMNS if name not in names]
    for name in COLUMNS:
        if names.count(name) > 1:
            raise unreadable(f'There are two columns called "{name}".', row)
    unknown = [cell for name, cell in zip(names, cells, strict=True) if name and name not in _KNOWN]
    for cell in unknown[:MAX_NOTICES]:
        sheet.notice(f'The column "{cell.strip()[:100]}" is ignored.{suggestion(cell, unused)}')
    return names


def _cells(rows: Sequence[Row], sheet: Sheet) -> Iterator[Cells]:
    """Each row that says anything, under the last header above it."""
    names: list[str] = []
    for number, values in rows:
        whole = "\t".join(values)
        if not names or ("event" in whole.lower() and _is_header(values)):
            names = _column_names((number, values), sheet)
            continue
        filled = {name: value for name, value in zip(names, values, strict=False) if value.strip()}
        if "" in filled:
            sheet.notice("A column with no heading is ignored.")
        cells = Cells(number, {name: filled[name] for name in filled.keys() & _KNOWN})
        if "".join(values[len(names) :]).strip():
            message = "This row has more cells than the header. Text with a comma needs quotes."
            cells.complain(names[-1], message)
        if "\n" in whole and any(map(_swallows_rows, values)):
            cells.complain("", 'A stray quotation mark (") makes the rows below part of this one.')
        if cells.problems or cells.values.keys() - {"note"}:
            yield cells


def _swallows_rows(cell: str) -> bool:
    lines = (re.split("[,;\t|]", line) for line in cell.split("\n")[1:])
    return any(len(line) > 2 and not set(map(_column, line)).isdisjoint(EVENTS) for line in lines)


def _facts(rows: Iterator[Cells], sheet: Sheet, clock: Time) -> Iterator[tuple[Cells, pb.Fact]]:
    """Each row with its fact, which is empty if the row has none."""
    above: Time | None = None
    for cells in rows:
        event = event_of(cells)
        if event == "ruling":
            _read_ruling(cells, sheet)
            if cells.text("turn"):  # It needs no time, but the next row may repeat one.
                above = max(_time(cells, above or clock, None), above or START)
            yield cells, pb.Fact()
            continue
        above = _time(cells, above or clock, above)
        fact = fact_of(event, cells)
        fact.at.turn, fact.at.impulse = above
        yield cells, fact


def _time(cells: Cells, default: Time, above: Time | None) -> Time:
    known_problems = len(cells.problems)
    turn, impulse = cells.count("turn"), cells.count("impulse")
    if 0 in (turn, impulse):
        column = "turn" if turn == 0 else "impulse"
        cells.complain(column, f"The first {column} is 1, not 0.")
    time = default.completing(turn or 0, impulse or 0)
    trusted = above and above.impulse <= LONGEST_TURN and len(cells.problems) == known_problems
    if above and trusted and time < above:
        column = "turn" if time.turn < above.turn else "impulse"
        cells.complain(column, f"Time runs backwards: {time} comes after {above}.")
    return time


def _read_ruling(cells: Cells, sheet: Sheet) -> None:
    text = cells.needed("ruling")
    name, equals, value = text.partition("=")
    if equals:
        sheet.rulings.append(RulingRow(cells.row, name, value))
    elif text:
        cells.complain("ruling", f'Write a ruling as NAME=VALUE, not "{text[:60]}".')


def _volley_of(part: tuple[Cells, pb.Fact]) -> object:
    """The same for the rows of one shared volley. For any other row, its number."""
    cells, fact = part
    if (label := cells.text("volley")) and fact.HasField("hit"):
        return fold(label), fold(fact.hit.ship), Time.of(fact.at)
    return cells.row

"""Reading a score sheet. docs/score-sheet.md describes the format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.clock import LONGEST_TURN, START, Time
from starledger.common.words import fold
from starledger.formats.cells import Cells
from starledger.formats.grid import some_rows
from starledger.formats.sheet_facts import fact_of, shared_volley
from starledger.formats.sheet_layout import Layout
from starledger.formats.sheet_rows import Rows

MAX_NOTICES = 20
RULES_ROW = "rules"
"""As a ruling, it names the rules file that the sheet is to be scored by."""


class Line(NamedTuple):
    """A fact, and the row that it starts on. An unsound one has a problem noted already."""

    row: int
    fact: pb.Fact
    sound: bool = True
    parts: Sequence[tuple[int, pb.Hit]] = ()
    """Of a shared volley: each row, and what it says."""
    stated: Time = Time(0, 0)
    """The time in the row's own cells. A 0 was left unsaid."""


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


def read_sheet(data: bytes, forms: Sequence[pb.HappeningForm], clock: Time = START) -> Sheet:
    """`clock` is the time of any first rows that name none."""
    layout = Layout(forms)
    rows, sheet = Rows(data, layout), Sheet()
    volleys: dict[object, int] = {}
    slips = []
    for volley, group in groupby(_facts(layout, rows, sheet, clock), _volley_of):
        parts = list(group)
        first, fact = parts[0][0], shared_volley(parts) if len(parts) > 1 else parts[0][1]
        row, sound = first.row, not any(cells.problems or cells.excused for cells, _ in parts)
        sheet.problems += (problem for cells, _ in parts for problem in cells.problems)
        if fact.WhichOneof("happening"):
            hits = [(cells.row, part.hit) for cells, part in parts] if len(parts) > 1 else ()
            sheet.lines.append(Line(row, fact, sound, hits, _stated(first, fact)))
        if volley != row and volleys.setdefault(volley, row) != row:
            apart = f"Rows {volleys[volley]} and {row} have one volley label but are not together"
            slips.append(f"{apart}, so they count as two volleys.")
        elif first.text("damage") and fact.hit.ship and not _marks_boxes(fact.hit):
            slips.append(f"Row {row} has damage but no shields or internals, so it scores nothing.")
    sheet.problems += rows.problems
    sheet.notices = [*rows.notices, *_dittos(sheet.lines), *slips]
    if len(sheet.notices) > MAX_NOTICES + 1:
        sheet.notices[MAX_NOTICES:] = [f"There are {len(sheet.notices) - MAX_NOTICES:,} more."]
    return sheet


def _dittos(lines: list[Line]) -> Iterator[str]:
    """An empty player may have meant the one above, as when merged cells are saved as CSV."""
    hits = ((above.fact.hit, line.fact.hit, line.row) for above, line in pairwise(lines))
    if rows := [
        row
        for above, hit, row in hits
        if above.attackers and not hit.attackers and fold(hit.ship) == fold(above.ship)
    ]:
        yield f"A hit with no player counts for nobody, not for the one above ({some_rows(rows)})."


def _marks_boxes(hit: pb.Hit) -> bool:
    return bool(hit.shields or hit.internals)


def _stated(cells: Cells, fact: pb.Fact) -> Time:
    turn, impulse = cells.has_number("turn"), cells.has_number("impulse")
    return Time(fact.at.turn if turn else 0, fact.at.impulse if impulse else 0)


def _facts(
    layout: Layout, rows: Iterable[tuple[str, Cells]], sheet: Sheet, clock: Time
) -> Iterator[tuple[Cells, pb.Fact]]:
    """Each row with its fact, which is empty if the row has none."""
    above: Time | None = None
    for event, cells in rows:
        if event == "ruling":
            _read_ruling(cells, sheet)
            if cells.text("turn"):  # It needs no time, but the next row may repeat one.
                above = max(_time(cells, above or clock, None), above or START)
            yield cells, pb.Fact()
            continue
        above = _time(cells, above or clock, above)
        fact = fact_of(layout, event, cells)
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

"""Reading a score sheet. docs/score-sheet.md describes the format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.clock import START, Time
from starledger.domain.game.words import fold, suggestion
from starledger.formats.cells import Cells
from starledger.formats.grid import HEADER_WITHIN_ROWS, Row, read_grid, unreadable
from starledger.formats.sheet_facts import event_of, fact_of, shared_volley

COLUMNS = (
    *("turn", "impulse", "event", "player", "ship", "bpv", "kind", "weapons", "boxes", "damage"),
    *("shields", "internals", "volley", "hex", "facing", "points", "ruling", "player_id", "note"),
)


class Line(NamedTuple):
    """A fact, and the row that it starts on. An unsound one has a problem noted already."""

    row: int
    fact: pb.Fact
    sound: bool = True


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


def read_sheet(data: bytes, clock: Time = START) -> Sheet:
    """`clock` is the time of any first rows that name none."""
    rows, notices = read_grid(data, _is_header)
    if not rows:
        message = (
            f'None of the first {HEADER_WITHIN_ROWS} rows names the columns "turn" and "event".'
        )
        raise unreadable(f"This is not a score sheet. {message}")
    sheet = Sheet(notices=notices)
    names = _column_names(rows[0], sheet)
    for _, group in groupby(_facts(rows[1:], names, sheet, clock), _volley_of):
        parts = list(group)
        fact = shared_volley(parts) if len(parts) > 1 else parts[0][1]
        problems = [problem for cells, _ in parts for problem in cells.problems]
        sheet.problems += problems
        if fact.WhichOneof("happening"):
            sheet.lines.append(Line(parts[0][0].row, fact, sound=not problems))
    return sheet


def _column(cell: str) -> str:
    return fold(cell[:100]).strip('"')


def _is_header(cells: list[str]) -> bool:
    return {"turn", "event"} <= set(map(_column, cells))


def _column_names(header: Row, sheet: Sheet) -> list[str]:
    row, cells = header
    names = [_column(cell) for cell in cells]
    unused = [name for name in COLUMNS if name not in names]
    for name, cell in dict(zip(names, cells, strict=True)).items():
        if name in COLUMNS and names.count(name) > 1:
            raise unreadable(f'There are two columns called "{name}".', row)
        if name and name not in COLUMNS:
            hint = suggestion(name, unused)
            sheet.notices.append(f'The column "{cell.strip()[:100]}" is ignored.{hint}')
    return names


def _facts(
    rows: Sequence[Row], names: list[str], sheet: Sheet, clock: Time
) -> Iterator[tuple[Cells, pb.Fact]]:
    """Each row with its fact, which is empty if the row has none."""
    above: Time | None = None
    for number, values in rows:
        known = zip(names, values, strict=False)
        cells = Cells(number, {name: value for name, value in known if value and name in COLUMNS})
        if not "".join(cells.values.values()).strip() or (
            _column(cells.text("event")) == "event" and _is_header(values)
        ):
            continue
        if any(value.strip() for value in values[len(names) :]):
            _overflow(cells, names, values)
        if all(name == "note" or not cells.text(name) for name in cells.values):
            continue  # A remark on a row of its own.
        event = event_of(cells)
        if event == "ruling":
            _read_ruling(cells, sheet)
            if above is not None or cells.text("turn"):
                above = _time(cells, above or clock, None)
            yield cells, pb.Fact()
            continue
        above = _time(cells, above or clock, above)
        fact = fact_of(event, cells) if event else pb.Fact()
        fact.at.turn, fact.at.impulse = above
        yield cells, fact


def _overflow(cells: Cells, names: list[str], values: list[str]) -> None:
    """An unquoted comma in a last note is harmless. Anywhere else it has shifted the cells."""
    if names[-1] == "note":
        note = ", ".join(value for value in values[len(names) - 1 :] if value.strip())
        cells.values = {**cells.values, "note": note}
    else:
        cells.complain(names[-1], "This row has more cells than the header has columns.")


def _time(cells: Cells, default: Time, above: Time | None) -> Time:
    known_problems = len(cells.problems)
    turn, impulse = cells.count("turn"), cells.count("impulse")
    for column, number in (("turn", turn), ("impulse", impulse)):
        if number == 0:
            cells.complain(column, f"The first {column} is 1, not 0.")
    time = default.completing(pb.GameTime(turn=turn or 0, impulse=impulse or 0))
    if above and time < above and len(cells.problems) == known_problems:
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
    """The same for consecutive rows of one shared volley, and for no others."""
    cells, fact = part
    if fact.HasField("hit") and (label := fold(cells.text("volley"))):
        return label, fold(fact.hit.ship), Time.of(fact.at)
    return cells.row

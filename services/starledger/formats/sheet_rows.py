"""Finding a score sheet's rows, and accounting for every filled cell that they do not use.

Such a cell is a problem if it may have been meant to score. Any other gets a notice.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.words import fold, listed
from starledger.fileio.spreadsheet import STRUCK, Merged, Spoiled, cell_name
from starledger.formats.cells import Cells, is_number, says_nothing
from starledger.formats.grid import HEADER_WITHIN_ROWS, Grid, read_grids, some_rows, unreadable
from starledger.formats.sheet_facts import BOXES, event_of
from starledger.formats.sheet_header import Header
from starledger.formats.sheet_layout import Layout

# As a spreadsheet writes them in CSV.
_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR)!)|Err:[0-9]{3}")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]{2}")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)"
_DATE_OR_TIME = re.compile(
    rf"\d\d?-{_MONTH}(?:-\d{{2,4}})?|{_MONTH}-\d\d|\d{{1,4}}([-./])\d\d?\1\d{{2,4}}"
    r"|\d\d?:\d\d:\d\d(?: [AP]M)?",
    re.IGNORECASE,
)


class Rows:
    """Its problems and notices are complete once it has been gone through."""

    def __init__(self, data: bytes, layout: Layout) -> None:
        self._layout = layout
        grids = read_grids(data, layout.is_header)
        self._grid = _score_sheet_among(grids)
        self._header = Header(layout, self._grid.rows[0])
        self._volley_above = ""
        self._notices = [*self._grid.notices, *self._other_tabs(grids)]
        self._unread: defaultdict[str, list[int]] = defaultdict(list)
        self._problems: dict[str, pb.Problem] = {}
        self._controllers: dict[str, str] = {}
        self._sides: dict[str, str] = {}
        self._stray_numbers: defaultdict[str, set[str]] = defaultdict(set)
        """By heading, the events that have a number there while the sheet lacks a kind of box."""

    @property
    def problems(self) -> list[pb.Problem]:
        """Those that are not of any one happening."""
        return list(self._problems.values())

    @property
    def notices(self) -> list[str]:
        unread = (f"{text} ({some_rows(rows)})." for text, rows in self._unread.items())
        return [*self._notices, *unread]

    def __iter__(self) -> Iterator[tuple[str, Cells]]:
        """Each row that says anything, under the last header above it, with its event."""
        if strays := [number for number, cells in self._grid.above if self._header.fits(cells)]:
            message = f"There are happenings above the header: {some_rows(strays)}."
            self._complain(strays[0], "", f"{message} Move the header above them.")
        for number, values in self._grid.rows[1:]:
            whole = "\t".join(values)
            if "event" in whole.lower() and self._layout.is_header(values):
                self._header = Header(self._layout, (number, values))
                continue
            filled = {at: value for at, value in enumerate(values) if value.strip()}
            cells = self._cells(number, filled)
            if "\n" in whole and any(_swallows_rows(self._layout, each) for each in values):
                message = 'A stray quotation mark (") makes the rows below part of this one.'
                cells.complain("", message)
            says_anything = cells.problems or cells.values.keys() - {"note"}
            event = event_of(self._layout, cells) if says_anything else ""
            self._check_unused(event, cells)
            self._check_merged(event, cells, filled)
            for position in sorted(filled.keys() - self._header.names.keys()):
                self._check_stranger(event, cells, position, filled[position])
            if cells.problems or says_anything:
                yield event, cells
        self._check_stray_numbers()

    def _complain(self, row: int, column: str, message: str) -> None:
        problem = pb.Problem(message=message, reason=pb.REASON_BAD_SHEET, field=column, row=row)
        self._problems.setdefault(column, problem)

    def _reads(self, event: str, column: str) -> bool:
        return column in self._layout.columns_of.get(event, ())

    def _other_tabs(self, grids: list[Grid]) -> Iterator[str]:
        for grid in grids:
            if grid is self._grid or not (grid.above or grid.rows[1:]):
                continue
            if grid.is_hidden:
                yield f'The hidden tab "{grid.title}" is not read.'
            elif strays := [number for number, cells in grid.above if self._header.fits(cells)]:
                raise unreadable(
                    f'The tab "{grid.title}" has happenings under no header: {some_rows(strays)}. '
                    f'Move them to "{self._grid.title}", or hide the tab to leave them out.'
                )
            else:
                yield f'The tab "{grid.title}" is not a score sheet, and is not read.'

    def _cells(self, row: int, filled: dict[int, str]) -> Cells:
        names = self._header.names
        ours = {names[at]: value for at, value in filled.items() if at in names}
        cells = Cells(row, ours)
        odd = {c: text for c, text in ours.items() if not text.isalnum() or type(text) is not str}
        causes = {c: cause for c, text in odd.items() if (cause := _spoiling(c, text))}
        if causes.get("event") == STRUCK:
            cells.complain("", f"This row {STRUCK}")
            cells.excused.update(ours)
        for column, cause in causes.items():
            message = f"Cell {cell_name(row, self._header.positions[column])} {cause}"
            if column == "note":
                self._notices.append(message)
            else:
                cells.complain(column, message)
                cells.excuse(column)
        for column in ("player", "ship", "player_id"):
            if column in odd and _DATE_OR_TIME.fullmatch(name := cells.text(column)):
                made = f'The {column} "{name}" may be a date or time that a spreadsheet made'
                self._unread[f"{made} of a name"].append(row)
        if max(filled, default=0) >= self._header.width:
            message = "This row has more cells than the header. Text with a comma needs quotes."
            cells.complain(names.get(self._header.width - 1, ""), message)
        return cells

    def _check_merged(self, event: str, cells: Cells, filled: dict[int, str]) -> None:
        """A merged number may have been meant once. Only a shared volley's totals are."""
        volley = fold(cells.text("volley"))
        is_shared, self._volley_above = volley and volley == self._volley_above, volley
        for position, text in filled.items():
            if isinstance(text, Merged) and not says_nothing(text):
                column = self._header.names.get(position, "")
                counts = column in self._layout.amounts and self._reads(event, column)
                if counts and not (is_shared and column in BOXES):
                    again = f"A merged cell of {column} counts again in each row that it covers"
                    self._unread[again].append(cells.row)

    def _check_unused(self, event: str, cells: Cells) -> None:
        """Of our own columns, those that this row's event does not read."""
        if not event:
            if cells.values.keys() == {"note"}:
                self._unread["A note with no happening is not kept"].append(cells.row)
            return
        self._check_controller(event, cells)
        self._check_side(event, cells)
        columns_of = self._layout.columns_of
        for column, text in cells.values.items():
            if column in columns_of[event] or not text or says_nothing(text):
                continue
            if column in self._layout.amounts or column in ("ruling", "player_id"):
                users = listed([name for name in columns_of if column in columns_of[name]], "or")
                message = f'The event "{event}" has no {column}, so "{text[:40]}" would be lost.'
                cells.complain(column, f"{message} Empty the cell, or put it on a row of {users}.")
            else:
                self._unread[f'The event "{event}" does not use its {column}'].append(cells.row)

    def _check_controller(self, event: str, cells: Cells) -> None:
        """Some events may name the ship's own player. With another, they are probably a slip."""
        player, ship = cells.text("player"), cells.text("ship")
        if event in ("launch", "capture"):
            self._controllers[fold(ship)] = player
        elif (meant := self._layout.by_another.get(event)) and player and not says_nothing(player):
            controller = self._controllers.get(fold(ship), player)
            if fold(controller) != fold(player):
                message = f"{ship[:60]} is {controller[:60]}'s. If {player[:60]} did this, write"
                cells.complain("player", f'{message} "{meant}". If not, empty the player.')

    def _check_side(self, event: str, cells: Cells) -> None:
        """A side is taken by joining. Beside a launch, one that no join has given would be lost."""
        player, side = cells.text("player"), cells.text("side")
        if not side or says_nothing(side):
            return
        if self._reads(event, "side"):
            self._sides[fold(player)] = fold(side)
        elif event == "launch" and self._sides.get(fold(player)) != fold(side):
            message = (
                f'A launch does not put {player[:60]} on a side, so "{side[:40]}" would be lost.'
            )
            cells.complain("side", f"{message} Put it on a row of join above, or empty the cell.")

    def _check_stranger(self, event: str, cells: Cells, position: int, text: str) -> None:
        """A filled cell that is in none of our columns."""
        header = self._header
        if position >= header.width:
            return
        heading, resembles = header.stranger(position)
        counts = is_number(text) and not says_nothing(text)
        if not heading:
            # To the left of every heading, numbers are those of the rows.
            if counts and position > header.first:
                message = f"Cell {cell_name(cells.row, position)} has a number, under no heading."
                cells.complain("", f"{message} Move it, or give its column a heading.")
            else:
                self._unread["A cell under no heading is ignored"].append(cells.row)
            return
        self._unread[f'The column "{heading}" is ignored'].append(cells.row)
        for column in resembles:
            is_wanted = self._reads(event, column) and not cells.text(column)
            if is_wanted and (counts if column in self._layout.numbers else not says_nothing(text)):
                message = f'The column "{heading}" is probably "{column}". Call it that'
                self._complain(header.row, heading, f"{message}, or something unlike it.")
                cells.excuse(column)
        if counts and not {"shields", "internals"} <= header.positions.keys():
            self._stray_numbers[heading].add(event)

    def _check_stray_numbers(self) -> None:
        """Whatever its heading, a column with numbers for hits alone may be the missing boxes."""
        missing = [f'"{name}"' for name in BOXES[:2] if name not in self._header.positions]
        for heading, events in self._stray_numbers.items():
            if missing and "hit" in events and events <= {"hit", "repair"}:
                message = (
                    f'The column "{heading}" has numbers for hits, and there is no column '
                    f"{listed(missing, 'or')}. Rename it, or add what is missing."
                )
                self._complain(self._header.row, heading, message)


def _score_sheet_among(grids: list[Grid]) -> Grid:
    headed = [grid for grid in grids if grid.rows and not grid.is_hidden]
    if not headed:
        message = (
            f'None of the first {HEADER_WITHIN_ROWS} rows names the columns "turn" and "event"'
        )
        hidden = ", but on a hidden tab" if any(grid.rows for grid in grids) else ""
        raise unreadable(f"This is not a score sheet. {message}{hidden}.")
    filled = [grid for grid in headed if len(grid.rows) > 1]
    if len(filled) > 1:
        titles = listed([f'"{grid.title}"' for grid in filled[:10]])
        raise unreadable(
            f"Several tabs are score sheets: {titles}. If they are one game, put their rows on "
            "one tab. If not, hide all but the one that you mean."
        )
    return (filled or headed)[0]


def _spoiling(column: str, text: str) -> str:
    """What a spreadsheet has done to a cell, if anything."""
    if isinstance(text, Spoiled):
        return text.cause
    if column != "note" and _ERROR.fullmatch(text.strip()):
        return Spoiled.error(text.strip()).cause
    if column == "player_id" and _ROUNDED.fullmatch(text.strip()):
        return Spoiled.rounded(text).cause
    return ""


def _swallows_rows(layout: Layout, cell: str) -> bool:
    lines = (re.split("[,;\t|]", line) for line in cell.split("\n")[1:])
    return any(
        len(line) > 2 and any(layout.event_called(part.strip('"')) for part in line)
        for line in lines
    )

"""The cells of an .xlsx or .ods workbook, as its owner sees them."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from itertools import product
from typing import NamedTuple
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from starledger.common.refusal import Refusal, over_limit
from starledger.fileio.spreadsheet import STRUCK, TYPE_AS_TEXT, Merged, Spoiled, cell_name
from starledger.formats.workbook import ods, xlsx
from starledger.formats.workbook.markup import Block, Markup

MAX_UNZIPPED_BYTES = 128 * 2**20
MAX_CELLS = 5_000_000
"""With the empty ones between, since python-calamine gives each its place in memory."""

_NO_RESULT = "has a formula with no result. Open the workbook, recalculate it and save it."
_MOST_DIGITS = 15


class NotAWorkbook(Exception):
    pass


class Tab(NamedTuple):
    title: str
    is_hidden: bool
    cells: list[list[str]]
    """Row by row, from A1."""
    hidden_rows: list[range]
    comments: list[str]
    """The names of the cells that have a pop-up comment."""

    def hides(self, row: int) -> bool:
        """The row is numbered as a spreadsheet shows it."""
        following = bisect_right(self.hidden_rows, row - 1, key=lambda run: run.start)
        return following > 0 and row - 1 in self.hidden_rows[following - 1]


def tabs_of(data: bytes) -> list[Tab]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise over_limit("bytes for an unzipped workbook", MAX_UNZIPPED_BYTES, "sheet")
            is_ods = ods.CONTENT in archive.namelist()
            markups = ods.survey(archive) if is_ods else xlsx.survey(archive)
        if sum(markup.height * markup.width for markup in markups) > MAX_CELLS:
            raise over_limit("cells in a workbook, from A1 to the last filled", MAX_CELLS, "sheet")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            shown = {t.name for t in book.sheets_metadata if t.visible == SheetVisibleEnum.Visible}
            filled = (each for each in markups if each.height and each.title)
            return [_tab(book, each, each.title not in shown) for each in filled]
    except Refusal:
        raise
    except Exception as error:  # Three parsers have had the file, and each has its own errors.
        raise NotAWorkbook from error


def _tab(book: CalamineWorkbook, markup: Markup, is_hidden: bool) -> Tab:
    comments = [cell_name(rows.start + 1, columns.start) for rows, columns in markup.comments]
    return Tab(markup.title, is_hidden, _cells(book, markup), markup.hidden_rows, comments)


def _cells(book: CalamineWorkbook, markup: Markup) -> list[list[str]]:
    sheet = book.get_sheet_by_name(markup.title, load_merged_cells=False)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    values += ([] for _ in range(markup.height - len(values)))
    for row in values:
        row += [None] * (markup.width - len(row))
    for block, truth in markup.truths:
        for down, across in product(*block):
            values[down][across] = truth
    cells = [["" if value is None else _text(value) for value in row] for row in values]
    for down, across in _places(markup.percentages):
        if isinstance(number := values[down][across], int | float):
            cause = "is formatted as a percentage. Format it as a number, and type it again."
            cells[down][across] = Spoiled(f"{100 * number:.12g}%", cause)
    for down, across in _places(markup.formulas):
        if markup.results_are_stale or values[down][across] is None:
            cells[down][across] = Spoiled("=", _NO_RESULT)
    for down, across in _places(_within(markup, dict.fromkeys(markup.struck))):
        if cells[down][across].strip():
            cells[down][across] = Spoiled(cells[down][across], STRUCK)
    _merge(cells, markup)
    return cells


def _places(blocks: Iterable[Block]) -> Iterator[tuple[int, int]]:
    return (place for block in blocks for place in product(*block))


def _within(markup: Markup, blocks: Iterable[Block]) -> list[Block]:
    """As far as any cell is filled."""
    return [
        (rows[: markup.height - rows.start], columns[: markup.width - columns.start])
        for rows, columns in blocks
        if 0 <= rows.start < markup.height and 0 <= columns.start < markup.width
    ]


def _text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value)
        case int() | float() if abs(value) >= 10**_MOST_DIGITS:
            return Spoiled.rounded(f"{value:.15g}")
        case int() | float():
            return str(int(value)) if value % 1 == 0 else f"{value:.12g}"
        case date() | time() | timedelta():
            made = f"{'a date' if isinstance(value, date) else 'a time'}, {value}"
            return Spoiled(str(value), f"was made {made}, by the spreadsheet. {TYPE_AS_TEXT}")
        case CellError():
            return Spoiled.error(value.value)
    raise TypeError(value)


def _merge(cells: list[list[str]], markup: Markup) -> None:
    """A cell that is merged down over several rows is in each of them that has anything else."""
    merges = _within(markup, markup.merges)
    if sum(len(rows) * len(columns) for rows, columns in merges) > markup.height * markup.width:
        raise ValueError("Merged cells overlap.")
    is_filled = [any(row) for row in cells]
    for rows, columns in merges:
        shown = cells[rows.start][columns.start]
        for down, across in product(rows, columns):
            if (covered := cells[down][across]) not in ("", shown):
                cause = f'has "{covered[:40]}" out of sight, under a merged cell. Unmerge it.'
                cells[down][across] = Spoiled(covered, cause)
            elif across > columns.start:
                cells[down][across] = ""
            elif is_filled[down] and down > rows.start:
                cells[down][across] = shown if isinstance(shown, Spoiled) else Merged(shown)

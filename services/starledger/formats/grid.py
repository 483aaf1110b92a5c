"""A spreadsheet's cells, however it was saved."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, over_limit
from starledger.common.words import listed
from starledger.fileio.text import decode

MAX_BYTES = limits.SHEET_BYTES
MAX_ROWS = 100_000
HEADER_WITHIN_ROWS = 100

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

IsHeader = Callable[[list[str]], bool]

_END = "\x00"
_OPEN_QUOTE = 'A quotation mark (") is opened and not closed.'
_SAVE_AGAIN = "Save it as .xlsx, .ods or CSV."


class Grid(NamedTuple):
    """A text file, or one tab of a workbook. Its empty rows are left out."""

    above: list[Row]
    """The rows before the header, or all of them if there is none."""
    rows: list[Row]
    """From the header on."""
    notices: list[str]
    title: str = ""
    is_hidden: bool = False


def unreadable(message: str, row: int = 0) -> Refusal:
    problems = [pb.Problem(message=message, reason=pb.REASON_BAD_SHEET, row=row)] if row else []
    summary = "The sheet cannot be read." if row else message
    return Refusal(pb.REASON_BAD_SHEET, summary, field="sheet", problems=problems)


def some_rows(numbers: Sequence[int]) -> str:
    """As "row 5", or "rows 5, 6, 9 and 12 more"."""
    return _some("row", numbers)


def _some(kind: str, names: Sequence[object]) -> str:
    shown = [str(name) for name in names[:3]]
    more = [f"{len(names) - 3:,} more"] if len(names) > 3 else []
    return f"{kind}{'s' if len(names) > 1 else ''} {listed(shown + more)}"


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise over_limit("bytes for a sheet", MAX_BYTES, "sheet")


def read_grids(data: bytes, is_header: IsHeader) -> list[Grid]:
    check_size(data)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, is_header)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise unreadable(f"This is an old .xls file, or one with a password. {_SAVE_AGAIN}")
    try:
        text, notices = decode(data)
    except Refusal as refusal:
        raise unreadable(refusal.message) from None
    if not text.strip():
        raise unreadable("The sheet is empty.")
    lines = io.StringIO(text).readlines()
    for delimiter in ",;\t|":
        if _has_header(_split(lines, delimiter), is_header):
            return [Grid(*_at_header(_split(lines, delimiter), is_header), notices)]
    return []


def _has_header(rows: Iterable[Row], is_header: IsHeader) -> bool:
    try:
        return any(is_header(cells) for _, cells in islice(rows, HEADER_WITHIN_ROWS))
    except Refusal:  # Under the wrong delimiter, quotation marks need not pair up.
        return False


def _split(lines: list[str], delimiter: str) -> Iterator[Row]:
    # An open quotation mark would swallow this last line too.
    reader = csv.reader([*lines, "\n", _END], delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and _END in cells[-1]:
                raise unreadable(_OPEN_QUOTE, number)
            yield number, cells
    except csv.Error:
        raise unreadable(_OPEN_QUOTE, number + 1) from None


def _at_header(rows: Iterable[Row], is_header: IsHeader) -> tuple[list[Row], list[Row]]:
    above: list[Row] = []
    found: list[Row] = []
    for number, cells in rows:
        if "".join(cells).strip():
            begun = found or (number <= HEADER_WITHIN_ROWS and is_header(cells))
            (found if begun else above).append((number, cells))
        if len(found) > MAX_ROWS + 1:
            raise over_limit("rows in a sheet", MAX_ROWS, "sheet")
    return above, found


def _read_workbook(data: bytes, is_header: IsHeader) -> list[Grid]:
    from starledger.formats import workbook  # Few commands need it.

    try:
        tabs = workbook.tabs_of(data)
    except workbook.NotAWorkbook:
        message = f"This is not an .xlsx or .ods workbook, or it is damaged. {_SAVE_AGAIN}"
        raise unreadable(message) from None
    grids = []
    for tab in tabs:
        above, rows = _at_header(enumerate(tab.cells, 1), is_header)
        hidden = [number for number, _ in rows[1:] if tab.hides(number)]
        notices = [f"Hidden rows count like any others: {some_rows(hidden)}."] if hidden else []
        if tab.comments:
            notices.append(f"Pop-up comments are not read: {_some('cell', tab.comments)}.")
        grids.append(Grid(above, rows, notices, tab.title, tab.is_hidden))
    return grids

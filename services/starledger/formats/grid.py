"""A spreadsheet's cells, however it was saved."""

import codecs
import csv
import io
from collections.abc import Callable, Iterator

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal, over_limit

MAX_BYTES = 16 * 2**20
MAX_ROWS = 100_000
HEADER_WITHIN_ROWS = 100

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

IsHeader = Callable[[list[str]], bool]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_END = "\x00"
_SAVE_AGAIN = "Save it as .xlsx or CSV."


def unreadable(message: str, row: int = 0) -> Refusal:
    problems = [pb.Problem(message=message, reason=pb.REASON_BAD_SHEET, row=row)] if row else []
    summary = "The sheet cannot be read." if row else message
    return Refusal(pb.REASON_BAD_SHEET, summary, field="sheet", problems=problems)


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise over_limit("bytes for a sheet", MAX_BYTES, "sheet")


def read_grid(data: bytes, is_header: IsHeader) -> tuple[list[Row], list[str]]:
    """The rows that are not empty, from the header on, and any notices. None without a header."""
    check_size(data)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, is_header)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise unreadable(f"This is an old .xls file, or one with a password. {_SAVE_AGAIN}")
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise unreadable("The sheet is empty.")
    if "\x00" in text:
        raise unreadable(f"This file is not text. {_SAVE_AGAIN}")
    for delimiter in ",;\t|":
        if rows := _from_header(_split(text, delimiter), is_header):
            return rows, []
    return [], []


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    start = data[:400]
    if encoding is None and 3 * start.count(0) > len(start):
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding or data.startswith(codecs.BOM_UTF8):
            raise unreadable("The sheet's text is damaged, or cut short.") from None
        return data.decode("cp1252", errors="replace")


class _OpenQuote(Exception):
    """A quotation mark in this row is never closed, so the rows after it look like one cell."""


def _split(text: str, delimiter: str) -> Iterator[Row]:
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None).readlines()
    # An open quotation mark would swallow this last line too.
    reader = csv.reader([*lines, "\n", _END], delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and _END in cells[-1]:
                raise _OpenQuote(number)
            yield number, cells
    except csv.Error:
        raise _OpenQuote(number + 1) from None


def _from_header(rows: Iterator[Row], is_header: IsHeader) -> list[Row]:
    found: list[Row] = []
    try:
        for number, cells in rows:
            if not found and number > HEADER_WITHIN_ROWS:
                break
            if is_header(cells) if not found else any(cell.strip() for cell in cells):
                found.append((number, cells))
            if len(found) > MAX_ROWS + 1:
                raise over_limit("rows in a sheet", MAX_ROWS, "sheet")
    except _OpenQuote as error:
        if found:
            raise unreadable(
                'A quotation mark (") is opened and not closed.', *error.args
            ) from None
    return found


def _read_workbook(data: bytes, is_header: IsHeader) -> tuple[list[Row], list[str]]:
    from starledger.formats import workbook  # It is slow to import.

    try:
        with workbook.tabs_of(data) as tabs:
            found = [(tab, rows) for tab in tabs if (rows := _from_header(tab.rows(), is_header))]
            filled = [(tab, rows) for tab, rows in found if len(rows) > 1] or found[:1]
            if not filled:
                return [], []
            (tab, rows), *others = filled
            if cell := tab.unworked_formula():
                message = (
                    f"The formula in cell {cell} has no result. Open the workbook and save it."
                )
                raise unreadable(message)
    except workbook.NotAWorkbook:
        raise unreadable(
            f"This is not an .xlsx workbook, or it is damaged. {_SAVE_AGAIN}"
        ) from None
    return rows, [f'Only the tab "{tab.title}" was read, not "{each.title}".' for each, _ in others]

"""An .xlsx workbook's cells, as its owner sees them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.utils.cell import column_index_from_string

from starledger.domain.game.refusal import Refusal, over_limit

MAX_UNZIPPED_BYTES = 128 * 2**20
MAX_COLUMNS = 200

# openpyxl's streaming reader shows neither of these, and gives their cells as empty.
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]+)([0-9]+):[A-Z]+([0-9]+)"')
_UNWORKED_FORMULA = re.compile(
    rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)


class NotAWorkbook(Exception):
    pass


class Tab:
    def __init__(self, sheet: Any, archive: zipfile.ZipFile) -> None:
        self.title = str(sheet.title)
        self._sheet = sheet
        self._archive = archive

    def _source(self) -> bytes:
        return self._archive.read(self._sheet._worksheet_path)

    def unworked_formula(self) -> str:
        """The first cell, such as "K8", whose formula was saved with no result."""
        found = _UNWORKED_FORMULA.search(self._source())
        return found[1].decode() if found else ""

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """A cell that is merged down over several rows is in each of them."""
        merged = {
            (int(top), column_index_from_string(column.decode()) - 1): int(bottom)
            for column, top, bottom in _MERGED.findall(self._source())
        }
        spanning: dict[int, tuple[int, str]] = {}
        self._sheet.reset_dimensions()  # Some programs write them wrongly.
        for number, values in enumerate(self._sheet.iter_rows(values_only=True), 1):
            cells = dict(enumerate(map(_text, values[:MAX_COLUMNS])))
            if merged and any(cells.values()):
                cells |= {at: text for at, (bottom, text) in spanning.items() if number <= bottom}
                spanning |= {
                    at: (merged[number, at], text)
                    for at, text in cells.items()
                    if (number, at) in merged
                }
            yield number, [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]


def _text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.12g}" if isinstance(value, float) else str(value)


@contextmanager
def tabs_of(data: bytes) -> Iterator[list[Tab]]:
    """The tabs that are not hidden, starting with the one that was open."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles.
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise over_limit("bytes for an unzipped workbook", MAX_UNZIPPED_BYTES, "sheet")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            visible.sort(key=lambda sheet: sheet is not book.active)
            yield [Tab(sheet, archive) for sheet in visible]
    except Refusal:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do, and as late as it can.
        raise NotAWorkbook from error

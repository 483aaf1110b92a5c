"""A table as CSV that a spreadsheet can open safely, and the SQL that reads it back exactly."""

import csv
from collections.abc import Callable, Sequence
from io import TextIOWrapper
from typing import Any, BinaryIO

from google.protobuf.message import Message

from starledger.fileio.spreadsheet import FORMULA, guard
from starledger.fileio.tables.columns import Column

_WRITTEN: dict[str, Callable[[Any], str]] = {
    "VARCHAR": guard,
    "BOOLEAN": lambda value: "true" if value else "false",
}


def _cells(column: Column, rows: Sequence[Message]) -> list[Any]:
    cells = column.of(rows)
    if written := _WRITTEN.get(column.type):
        return [None if each is None else written(each) for each in cells]
    return cells


class Writer:
    def __init__(self, file: BinaryIO, columns: Sequence[Column]) -> None:
        self._text, self._columns = TextIOWrapper(file, "utf-8", newline=""), columns
        self._csv = csv.writer(self._text, lineterminator="\n")
        self._csv.writerow(each.name for each in columns)

    def write(self, rows: Sequence[Message]) -> None:
        self._csv.writerows(zip(*(_cells(each, rows) for each in self._columns), strict=True))

    def close(self) -> None:
        self._text.detach()


def query(file: str, columns: Sequence[Column]) -> str:
    """Left to guess, DuckDB takes some ids for numbers, and points for floating point."""
    guarded = f"^'({FORMULA})".replace("'", "''")
    texts = (x.name for x in columns if x.type == "VARCHAR")
    unguarded = ",\n".join(
        f"""    regexp_replace("{x}", '{guarded}', '\\1') AS "{x}\"""" for x in texts
    )
    types = ",\n".join(f"    '{x.name}': '{x.type}'" for x in columns)
    dialect = """header = true, auto_detect = false, delim = ',', quote = '"', escape = '"'"""
    return (
        f"SELECT * REPLACE (\n{unguarded}\n)\n"
        f"FROM read_csv({file}, {dialect}, columns = {{\n{types}\n}})"
    )

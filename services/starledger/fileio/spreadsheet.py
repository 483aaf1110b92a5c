"""What spreadsheets do to text, and writing CSV that they will not mistake for formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Self

from starledger.common.points import written

Cell = str | int | Decimal | None

TYPE_AS_TEXT = "Format its column as text, and type it again."
STRUCK = "is struck through. Delete it, or take the line off if it counts."

# Text that already looks guarded is guarded again, so that reading it back is exact.
FORMULA = r"'*[=+\-@\t\r" + "\uff1d\uff0b\uff0d\uff20]"
_LOOKS_LIKE_A_FORMULA = re.compile(FORMULA)


class Spoiled(str):
    """The text of a cell that does not hold what its owner typed, or sees."""

    cause: str
    """It completes a sentence that starts with the cell."""

    def __new__(cls, text: str, cause: str) -> Self:
        spoiled = super().__new__(cls, text)
        spoiled.cause = cause
        return spoiled

    @classmethod
    def error(cls, text: str) -> Self:
        return cls(text, f"has the error {text} in place of a value.")

    @classmethod
    def rounded(cls, text: str) -> Self:
        return cls(text, f"has a number so long that the spreadsheet rounded it. {TYPE_AS_TEXT}")


class Merged(str):
    """The text of a cell above, which is merged down over this one."""


def cell_name(row: int, position: int) -> str:
    """As "K8". The first column is at position 0."""
    before, letter = divmod(position, 26)
    rest = f"{chr(ord('A') + letter)}{row or ''}"
    return cell_name(0, before - 1) + rest if before else rest


def guard(text: str) -> str:
    return f"'{text}" if _LOOKS_LIKE_A_FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LOOKS_LIKE_A_FORMULA.match(cell) else cell


def _written(cell: Cell) -> str:
    if isinstance(cell, str):
        return guard(cell)
    return "" if cell is None else written(Decimal(cell))


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Strings stay text, and numbers stay numbers."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(_written, row) for row in rows)
    return out.getvalue()

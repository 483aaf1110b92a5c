"""Writing CSV that a spreadsheet will not mistake for formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from starledger.domain.game.points import written

Cell = str | int | Decimal | None

# Text that already looks guarded is guarded again, so that reading it back is exact.
_LOOKS_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]")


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

"""One row of a score sheet, and its cells as people write them."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.points import typed, written
from starledger.common.refusal import Refusal
from starledger.common.words import tidy
from starledger.fileio.spreadsheet import unguard

_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:[eE][+-]?[0-9]{1,2})?"
)
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_NO_NUMBER = ("-", "\u2013", "\u2014")
_NOTHING = re.compile(r"[-\u2013\u2014]|0(?:[.,]0+)?")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(tidy(text).replace(",", ".")))


def says_nothing(text: str) -> bool:
    """People fill the cells that they have no use for with a dash or a 0."""
    return bool(_NOTHING.fullmatch(tidy(text)))


def _text(value: str) -> str:
    return value if value.isascii() and value.isalnum() else unguard(tidy(value))


class Cells:
    """Reading a bad cell notes the problem, and gives nothing."""

    def __init__(self, row: int, values: Mapping[str, str]) -> None:
        self.row = row
        self.values = {column: _text(value) for column, value in values.items()}
        self.problems: list[pb.Problem] = []
        self.excused: set[str] = set()

    def excuse(self, column: str) -> None:
        """What is wrong with this cell has been said, so nothing more will be."""
        self.excused.add(column)

    def complain(self, column: str, message: str) -> None:
        if column in self.excused:
            return
        problem = pb.Problem(
            message=message, reason=pb.REASON_BAD_VALUE, field=column, row=self.row
        )
        self.problems.append(problem)

    def refuse(self, refusal: Refusal) -> None:
        self.problems.append(refusal.as_problem(row=self.row))

    def text(self, column: str) -> str:
        return self.values.get(column, "")

    def has_number(self, column: str) -> bool:
        return self.text(column) not in ("", *_NO_NUMBER)

    def needed(self, column: str) -> str:
        text = self.text(column)
        if not text:
            self.complain(column, f"This row needs its {column}.")
        return text

    def _number(self, column: str, text: str) -> Decimal | None:
        plain = unicodedata.normalize("NFKC", text).replace("\u2212", "-").removeprefix("'").strip()
        if _THOUSANDS.fullmatch(plain):
            self.complain(column, f'"{text}" could be thousands or a fraction. Write digits only.')
        elif _NUMBER.fullmatch(plain := plain.replace(",", ".")):
            return Decimal(plain)
        else:
            self.complain(column, f'"{text[:40]}" is not a number.')
        return None

    def count(self, column: str, text: str | None = None) -> int | None:
        text = self.values.get(column) if text is None else text
        if not text:
            return None
        if text.isascii() and text.isdigit() and len(text) < 7:
            return int(text)
        if text in _NO_NUMBER or (number := self._number(column, text)) is None:
            return None
        if number < 0:
            self.complain(column, f"The {column} cannot be negative, but is {text}.")
        elif number != number.to_integral_value():
            self.complain(column, f"The {column} must be a whole number, not {text}.")
        elif number > limits.COUNT:
            self.complain(column, f"The limit is {limits.COUNT:,} for the {column}.")
        else:
            return int(number)
        return None

    def bpv(self, column: str) -> int:
        """A split BPV, such as 100/120, means its second, combat, value."""
        text = self.text(column)
        parts = [part.strip() for part in text.split("/")]
        if text and (len(parts) > 2 or not all(parts)):
            self.complain(column, f'"{text[:40]}" is neither a BPV nor a split one, like 100/120.')
            return 0
        return [self.count(column, part) for part in parts][-1] or 0

    def points(self, column: str) -> str:
        text = self.text(column)
        if text and (number := self._number(column, text)) is not None:
            try:
                return written(typed(f"{number:f}"))
            except Refusal as refusal:
                self.refuse(refusal)
        return ""

    def hex(self, column: str) -> str:
        """A spreadsheet takes 0203 for a number, and saves 203 or 203.0."""
        text = self.text(column)
        digits = re.fullmatch(r"'?([0-9]{3,4})(?:[.,]0+)?", text)
        return digits[1].zfill(4) if digits else text

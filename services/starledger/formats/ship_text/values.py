"""A value in a ship file, which can say where it is when it is wrong."""

import re
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from starledger.common.refusal import Refusal, bad_value, over_limit
from starledger.common.words import fold, listed, tidy

_LONGEST_LINE = 200
_MISSING = "It is missing."
BIGGEST = 10**6
MOST_ITEMS = 1_000
"""In any one list of a file."""

AS_TYPED = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u00a0\u2010\u2011\u2013\u2212", '"""\'\' ----'
)


def short(text: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in tidy(text[:200]))
    return text if len(text) <= 60 else f"{text[:57]}..."


def slug(words: str) -> str:
    """What "PH1", "ph_1" and "Ph 1" have in common."""
    return "-".join(re.findall(r"[^\W\d_]+|\d+", fold(words[:_LONGEST_LINE])))


@dataclass(frozen=True)
class Field:
    """A value, and where its writer will find it."""

    value: object
    path: str = ""
    place: str = ""

    def refusal(self, cause: str) -> Refusal:
        return bad_value(self.path, f"{self.place}: {cause}")

    def part(self, key: str, value: object) -> "Field":
        key = short(key)
        return Field(value, f"{self.path}.{key}".lstrip("."), f"{self.place}, {key}")

    def optional(self, key: str, default: object) -> "Field":
        """JSON's null is as good as no key."""
        value = self.table().get(key)
        return self.part(key, default if value is None else value)

    def required(self, key: str) -> "Field":
        if (field := self.optional(key, None)).value is None:
            raise field.refusal(_MISSING)
        return field

    def require(self, found: Container[str], keys: Iterable[str]) -> None:
        """For a table whose keys have several spellings. `found` has them in ours."""
        for key in keys:
            if key not in found:
                raise self.part(key, None).refusal(_MISSING)

    def items(self, key: str) -> list["Field"]:
        field = self.optional(key, [])
        if not isinstance(field.value, list):
            raise field.refusal("It must be a list.")
        if len(field.value) > MOST_ITEMS:
            raise over_limit(f"items in {field.place}", MOST_ITEMS, field.path)
        return field.tables()

    def by_name(self, kind: str = "") -> "Field":
        """The same table, to be spoken of by its name if it has one."""
        for key, value in self.table().items():
            if slug(key) == "name" and isinstance(value, str) and tidy(value):
                return replace(self, place=f'{kind or "Ship"} "{short(value)}"')
        return replace(self, place=self.place or "The ship")

    def table(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            raise self.refusal("It must be a table of keys and values.")
        return self.value

    def tables(self) -> list["Field"]:
        values = self.value if isinstance(self.value, list) else [self.value]
        return [
            Field(value, f"{self.path}[{number}]", f"{self.place} {number}")
            for number, value in enumerate(values, 1)
        ]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.refusal("It must be text, in quotation marks.")
        return self.value

    def words(self) -> str:
        """Text that can be stored. JSON can spell half of a character, and protobuf cannot."""
        return self.text().encode(errors="replace").decode()

    def choice(self, known: Collection[str]) -> str:
        if (word := self.text()) not in known:
            choices = listed([f'"{each}"' for each in known], "or")
            raise self.refusal(f'It must be {choices}, not "{short(word)}".')
        return word

    def lines(self, most: int) -> list["Field"]:
        values = self.value.splitlines() if isinstance(self.value, str) else self.value
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            raise self.refusal('It must be a list of lines, such as ["one", "another"].')
        if len(values) > most or any(len(each) > _LONGEST_LINE for each in values):
            raise self.refusal(f"The limit is {most} lines of {_LONGEST_LINE} characters.")
        return [
            Field(line, f"{self.path}[{n}]", f'{self.place} line {n} ("{short(line)}")')
            for n, line in enumerate(values, 1)
            if tidy(line)
        ]

    def flag(self) -> bool:
        word = fold(self.value) if isinstance(self.value, str) else self.value
        if word not in (True, "true", "yes", False, "false", "no"):
            raise self.refusal("It must be true or false.")
        return word in (True, "true", "yes")

    def number(self, written: str = r"([+-]?[0-9]{1,9})") -> int:
        value = self.value
        if isinstance(value, str):
            if not (match := re.fullmatch(written, fold(value.translate(AS_TYPED)))):
                raise self.refusal(f'It must be a whole number, not "{short(value)}".')
            value = int(match[1])
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.refusal("It must be a whole number.")
        if abs(value) > BIGGEST:
            raise self.refusal("The number is far too big.")
        if value % 1:
            raise self.refusal(f"It must be a whole number, not {value}.")
        return int(value)

    def within(self, least: int, most: int) -> int:
        if not least <= (number := self.number()) <= most:
            raise self.refusal(f"It must be from {least:,} to {most:,}, not {number:,}.")
        return number

    def amount(self, most: int) -> float:
        """A number that need not be whole."""
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", fold(value)):
            value = float(fold(value))
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
            raise self.refusal(f"It must be a number from 0 to {most:,}.")
        return value

    def numbers(self) -> list[int]:
        values = self.value
        if isinstance(values, str):
            values = re.split(r"[ ,/]+|(?<=[0-9])-", tidy(values.translate(AS_TYPED)))
        values = values if isinstance(values, list) else [values]
        return [replace(self, value=value).number() for value in values]


Fields = dict[str, Field]


@contextmanager
def blaming(sources: Fields) -> Iterator[None]:
    """A shipyard refuses a part of a design. `sources` says where each part was written."""
    try:
        yield
    except Refusal as refusal:
        path = refusal.field
        while path not in sources:
            path = path.rpartition(".")[0]
        raise sources[path].refusal(refusal.message) from None

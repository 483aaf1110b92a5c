"""Names and free text, as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from starledger.common import limits
from starledger.common.refusal import bad_value, over_limit

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_MARK = re.compile(r"\d+|[a-z]{1,2}|[ivx]+")
A_SLIP = 0.7
"""A likeness at which a word is hardly the name of something else."""
_SUGGESTING = ContextVar("suggesting", default=True)


def tidy(text: str) -> str:
    """The text on one line, with single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", tidy(name)).translate(_STRAIGHT_QUOTES).casefold()


def has_controls(text: str) -> bool:
    return bool(_CONTROL.search(text))


def check_text(text: str, field: str, limit: int = limits.TEXT_LENGTH) -> None:
    if len(text) > limit:
        raise over_limit(f"characters for the {field}", limit, field)
    if _CONTROL.search(text):
        raise bad_value(field, f"The {field} contains a control character.")


@lru_cache(maxsize=4096)
def check_name(name: str, field: str) -> None:
    check_text(name, field, limits.NAME_LENGTH)
    if not fold(name):
        raise bad_value(field, f"The {field} is missing.")


def clean_name(name: str, field: str) -> str:
    check_name(name, field)
    return tidy(name)


def clean_text(text: str, field: str, *, required: bool = False) -> str:
    check_text(text, field)
    if required and not tidy(text):
        raise bad_value(field, f"The {field} is missing.")
    return tidy(text)


@contextmanager
def suggestions(*, wanted: bool) -> Iterator[None]:
    """Each suggestion compares every known name, which is too slow for thousands of refusals."""
    token = _SUGGESTING.set(wanted)
    try:
        yield
    finally:
        _SUGGESTING.reset(token)


def _marks(name: str) -> list[str]:
    """The numbers, numerals and type letters that tell one of a series from another."""
    words = re.findall(r"[^\W\d_]+|\d+", name)
    return [word for word in words if _MARK.fullmatch(word)]


def nearest(name: str, known: Iterable[str], likeness: float = 0.5) -> str:
    """What it may be a misspelling of, if anything. "rack-h" is no misspelling of "rack-c"."""
    typed, spellings = fold(name[: limits.NAME_LENGTH]), {fold(each): each for each in known}
    marks = _marks(typed)
    alike = (each for each in spellings if not marks or _marks(each) in (marks, []))
    return next((spellings[x] for x in difflib.get_close_matches(typed, alike, 1, likeness)), "")


def suggestion(name: str, known: Iterable[str], likeness: float = 0.5) -> str:
    """A sentence, led by a space, that offers the nearest known name; or nothing."""
    meant = _SUGGESTING.get() and nearest(name, known, likeness)
    return f' Did you mean "{meant}"?' if meant else ""


def choice_called(text: str, choices: Iterable[str]) -> str:
    """The choice in its own spelling. Text that is none of them comes back as it is."""
    return next((each for each in choices if fold(each) == fold(text[:100])), text)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *others, last = items or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last

"""Telling a slip for a known weapon, which is refused, from other equipment, which is inert."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from starledger.formats.ship_text.values import slug

_LIKENESS, _PADDING_LIKENESS = 0.8, 0.85
_INITIALS = 3
"""Names as short as this are all much alike, and "sfg" is no slip for "phg"."""
_PADDING = (
    *("type", "mark", "mk", "tube", "launcher", "bank", "mount", "torp", "torpedo"),
    *("front", "forward", "fore", "aft", "rear", "left", "right", "port", "starboard"),
)
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


def kinds_meant(name: str, kinds: Mapping[str, str]) -> list[str]:
    """The one kind that it is a slip for, or else those whose type it leaves out, if any."""
    words, marks = _gist(name)
    types = set[str]()
    for spelling, kind in kinds.items():
        theirs, type_marks = _gist(spelling)
        if not _are_alike(words, theirs, is_alone=not marks):
            continue
        # Another type is another weapon. A number after one that has no types is a rating.
        if marks == type_marks or (not _gist(kind)[1] and "".join(marks).isdigit()):
            return [kind]
        if not marks:
            types.add(kind)
    letters = slug(name).replace("-", "")
    return sorted(types) or [kinds[each] for each in kinds if each.replace("-", "") == letters][:1]


@lru_cache(maxsize=1024)
def _gist(name: str) -> tuple[list[str], list[str]]:
    """The words that matter, and the numbers and letters that give its type."""
    parts = [
        _NUMERALS.get(part, part)
        for part in slug(name).split("-")
        if not get_close_matches(part, _PADDING, 1, _PADDING_LIKENESS)
    ]
    marks = [part for part in parts if len(part) == 1 or part.isdigit()]
    return [part for part in parts if part not in marks], marks


def _are_alike(typed: list[str], spelt: list[str], *, is_alone: bool) -> bool:
    if not typed or len(typed) != len(spelt):
        return False
    if is_alone and len(typed) == 1 and len(typed[0]) <= _INITIALS:
        return spelt[0].startswith(typed[0]) and _is_misspelt(typed[0], spelt[0])
    return all(map(_is_misspelt, typed, spelt))


@lru_cache(maxsize=1024)
def _is_misspelt(typed: str, spelt: str) -> bool:
    swapped = (spelt[:n] + spelt[n + 1] + spelt[n] + spelt[n + 2 :] for n in range(len(spelt) - 1))
    by_sound = typed.replace("f", "ph").replace("z", "s")
    return typed in swapped or bool(get_close_matches(spelt, (typed, by_sound), 1, _LIKENESS))

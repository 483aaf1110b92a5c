"""The words that stand for several weapons."""

from collections.abc import Mapping

from starledger.common.words import fold

ALL = "all"


def group(word: str, kinds: Mapping[str, str]) -> list[str] | None:
    """The weapons that a word such as "photons" or "all" covers. None if it is not such a word.

    `kinds` is by weapon.
    """
    if (word := fold(word)) in kinds:
        return None
    covered = [
        name
        for name, kind in zip(kinds, map(fold, kinds.values()), strict=True)
        if {word, word.removesuffix("s")}
        & {ALL, kind, kind.rpartition("-")[0] or kind, name.rstrip("0123456789")}
    ]
    return covered if covered or word == ALL else None

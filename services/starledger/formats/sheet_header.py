"""A score sheet's header: which column is which, and which were probably meant to be."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from starledger.common.words import fold, tidy
from starledger.fileio.spreadsheet import STRUCK, Spoiled
from starledger.formats.grid import Row, unreadable
from starledger.formats.sheet_layout import Layout

MAX_COLUMNS = 1_000

_OTHER_WORDS = {"attacker": "player", "firer": "player", "shooter": "player"}


class Stranger(NamedTuple):
    """A column that is none of ours."""

    heading: str
    resembles: list[str]


class Header:
    def __init__(self, layout: Layout, row: Row) -> None:
        self._layout = layout
        self.row, headings = row
        self.width = len(headings)
        if self.width > MAX_COLUMNS:
            raise unreadable(f"The limit is {MAX_COLUMNS:,} columns.", self.row)
        self.positions: dict[str, int] = {}
        for position, name in enumerate(map(layout.column_called, headings)):
            if name and self.positions.setdefault(name, position) != position:
                raise unreadable(f'There are two columns called "{name}".', self.row)
        for name, position in self.positions.items():
            if isinstance(heading := headings[position], Spoiled) and heading.cause == STRUCK:
                raise unreadable(f'The column "{name}" {STRUCK}', self.row)
        self.names = {position: name for name, position in self.positions.items()}
        self.first = next(position for position, text in enumerate(headings) if text.strip())
        """The position of the first heading."""
        self._headings = headings
        self._strangers: dict[int, Stranger] = {}

    def stranger(self, position: int) -> Stranger:
        if position not in self._strangers:
            heading = tidy(self._headings[position][:100])
            like = [
                name
                for name in self._layout.columns
                if _is_like(heading, name, name in self.positions)
            ]
            self._strangers[position] = Stranger(heading, like)
        return self._strangers[position]

    def fits(self, cells: list[str]) -> bool:
        """Whether a row from somewhere else would be a happening, if it stood under this header."""
        row = {name: cells[at].strip() for name, at in self.positions.items() if at < len(cells)}
        names_something = any(row.get(name) for name in ("player", "ship", "ruling"))
        return names_something and bool(self._layout.event_called(row.get("event", "")))


def _is_like(heading: str, name: str, is_taken: bool) -> bool:
    """Beside `shields`, "shields left" is another thing. In its absence, it is probably that."""
    words = re.findall(r"[^\W\d_]+", fold(heading))
    if _is_misspelt("".join(words), name.replace("_", "")):
        return True
    return not is_taken and any(
        _is_misspelt(word, name) or _abbreviates(word, name) or _OTHER_WORDS.get(word) == name
        for word in words
    )


def _is_misspelt(word: str, name: str) -> bool:
    return sorted(word) == sorted(name) or SequenceMatcher(None, word, name).ratio() >= 0.8


def _abbreviates(word: str, name: str) -> bool:
    letters = iter(name)
    return len(word) > 1 and word[0] == name[0] and all(letter in letters for letter in word)

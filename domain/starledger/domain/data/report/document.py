"""A document with no markup. Any string in it may be a user's, so each writer escapes them all."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Link(NamedTuple):
    text: str
    url: str


Line = Sequence[str | Link]


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    line: Line


class Bullets(NamedTuple):
    lines: Sequence[Line]


class Table(NamedTuple):
    headings: Sequence[str]
    """One that starts with ">" is of a column of numbers."""
    rows: Sequence[Sequence[str]]


class Series(NamedTuple):
    name: str
    total: str
    values: Sequence[float]


class Chart(NamedTuple):
    start: str
    end: str
    series: Sequence[Series]

    @property
    def bounds(self) -> tuple[float, float]:
        """They take in 0, and are never the same."""
        values = [0, *(value for each in self.series for value in each.values)]
        low, high = min(values), max(values)
        return low, high if high > low else low + 1

    def sparklines(self) -> list[tuple[Series, str]]:
        """For a markup that has no pictures. They share one scale."""
        low, high = self.bounds
        bars = "▁▂▃▄▅▆▇█"
        return [
            (each, "".join(bars[round(7 * (x - low) / (high - low))] for x in each.values))
            for each in self.series
        ]


class Code(NamedTuple):
    text: str
    """One line, with no backtick and no square bracket."""


Block = Heading | Paragraph | Bullets | Table | Chart | Code


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]


BREAK = "\u200b"
_LIVE = re.compile(
    r"(?<=@)|(?<=:)(?=\S*[/:])|(?<=\w)(?=\.[^\W\d]{2})|(?<=www)(?=\.)", re.IGNORECASE
)


def defused(text: str) -> str:
    """On one line, with an invisible break in whatever would become a mention, link or emoji."""
    return _LIVE.sub(BREAK, re.sub(r"\s+", " ", text))

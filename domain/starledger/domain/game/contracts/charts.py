"""The rules' charts, as data for frontends."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeVar

from starledger import v1 as pb

T = TypeVar("T")

ROLLS = tuple(f"Roll {face}" for face in range(1, 7))


class Span(NamedTuple):
    first: int
    last: int | None = None

    def __str__(self) -> str:
        if self.last is None:
            return f"{self.first}+"
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


Value = bool | int | Decimal | Fraction | str | Span | None


def _cell(value: Value) -> pb.TableCell:
    match value:
        case None:
            return pb.TableCell()
        case bool():
            return pb.TableCell(text="yes" if value else "no", flag=value)
        case int():
            return pb.TableCell(text=str(value), number=value)
        case str():
            return pb.TableCell(text=value, word=value)
        case Span(first, last):
            return pb.TableCell(text=str(value), span=pb.TableSpan(first=first, last=last))
    return pb.TableCell(text=str(value), amount=str(value))


def table(
    name: str, title: str, columns: Sequence[str], rows: Iterable[Sequence[Value]], note: str = ""
) -> pb.RulesTable:
    """Make a chart's message. Short rows are filled out with empty cells."""
    made = pb.RulesTable(name=name, title=title, note=note)
    for heading in columns:
        made.columns.add(name="-".join(re.findall(r"\w+", heading.lower())), title=heading)
    for row in rows:
        made.rows.add(cells=map(_cell, [*row, *[None] * (len(columns) - len(row))]))
    return made


def bands(chart: Mapping[int, T], first: int = 0, *, endless: bool = False) -> list[tuple[Span, T]]:
    """Each band with its entry, from a chart that is keyed by the top of each band."""
    found = []
    for top, entry in chart.items():
        found.append((Span(first, None if endless and top == max(chart) else top), entry))
        first = top + 1
    return found


def spans_from(starts: Sequence[int]) -> list[Span]:
    """The bands that begin at these numbers. The last has no end."""
    ends = [*(start - 1 for start in starts[1:]), None]
    return list(map(Span, starts, ends))

"""Laying out a ship's sheet, in any rule system."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from rich.cells import cell_len, chop_cells

WIDTH = 80
WHOLE, MARKED = "o", "X"


def wrapped(text: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
    return [part for line in lines for part in chop_cells(line, WIDTH)]


def labelled(label: str, items: Iterable[str], margin: int, gap: str = "") -> Iterator[str]:
    """Items in rows, to the right of a label. A long label has lines of its own."""
    line = label + " " * (margin - cell_len(label))
    if cell_len(label) >= margin:
        yield from wrapped(label)
        line = " " * margin
    for item in items:
        if cell_len(line + item) > WIDTH:
            yield line
            line = " " * margin
        line += item + gap
    yield line


def fives(boxes: int, marked: int) -> list[str]:
    return textwrap.wrap((MARKED * min(marked, boxes)).ljust(boxes, WHOLE), 5)


def left(whole: int, marked: int) -> str:
    return f"{max(whole - marked, 0)} of {whole}" if marked else str(whole)


def banner(name: str, price: str) -> Iterator[str]:
    yield "=" * WIDTH
    yield from labelled(name, [price], WIDTH - len(price))
    yield "=" * WIDTH


def sheet(heading: Iterable[str], sections: Mapping[str, Iterable[str]]) -> str:
    """An empty section is left out."""
    lines = list(heading)
    for name, section in sections.items():
        if drawn := list(section):
            lines += ["", f"-- {name} ".ljust(WIDTH, "-"), *drawn]
    return "\n".join(line.rstrip() for line in lines)

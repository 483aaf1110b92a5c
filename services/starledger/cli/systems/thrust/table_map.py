"""The open table in text. It has no east or west edge, so the window follows the ships."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple

from starledger import v1 as pb

CROWD = "#"
COLUMNS = 72

_MU_IN_A_ROW = 2
"""A character is about twice as high as it is wide."""
_GRID = 12
"""Columns between two dots."""
_ARROWS = "^>v<"
_MARGIN = " " * 5


class Mark(NamedTuple):
    at: pb.Spot
    key: str
    ways: Sequence[int] = ()
    """In degrees, one for each arrow that follows it."""


class Window(NamedTuple):
    west: int
    scale: int
    """MU in a column."""
    south: int
    north: int

    def column(self, x: float) -> int:
        return floor((x - self.west) / self.scale + 0.5)


def whole_table(marks: Sequence[Mark], edge: int) -> Window:
    """With everything in it, squeezed from east to west if need be."""
    least, most = min(mark.at.x for mark in marks), max(mark.at.x for mark in marks)
    scale = max(1, ceil((most - least) / (COLUMNS - 4)))
    return Window(_west_of((least + most) / 2, scale), scale, -edge, edge)


def close_up(centre: pb.Spot, reach: int, edge: int) -> Window:
    scale = max(1, ceil(2 * reach / COLUMNS))
    south, north = max(floor(centre.y - reach), -edge), min(ceil(centre.y + reach), edge)
    return Window(_west_of(centre.x, scale), scale, south, north)


def _west_of(middle: float, scale: int) -> int:
    return (round(middle / scale) - COLUMNS // 2) * scale


def _row(y: float) -> int:
    return floor(y / _MU_IN_A_ROW + 0.5)


def draw(marks: Sequence[Mark], window: Window, yard: pb.GraveYard, edge: int) -> Iterator[str]:
    lines = [c for c in range(COLUMNS + 1) if (window.west // window.scale + c) % _GRID == 0]
    cells = _cells(marks, window)
    if window.north == edge:
        yield _edge(f"North: {yard.north}'s edge")
    for row in range(_row(window.north), _row(window.south) - 1, -1):
        y = row * _MU_IN_A_ROW
        dots = lines if y % (_GRID // 2) == 0 else []
        text = "".join(cells.get((row, c), "." if c in dots else " ") for c in range(COLUMNS + 1))
        yield f"{y if dots else '':>4} {text}".rstrip()
    if window.south == -edge:
        yield _edge(f"South: {yard.south}'s edge")
    ruler = ""
    for column in lines:
        label = str(window.west + column * window.scale)
        ruler = ruler.ljust(len(_MARGIN) + column + 1 - len(label)) + label
    yield ruler


def _edge(label: str) -> str:
    return _MARGIN + f" {label} ".center(COLUMNS + 1, "=")


def _cells(marks: Sequence[Mark], window: Window) -> dict[tuple[int, int], str]:
    cells: dict[tuple[int, int], str] = {}
    places = [(_row(mark.at.y), window.column(mark.at.x)) for mark in marks]
    for mark, place in zip(marks, places, strict=True):
        cells[place] = CROWD if place in cells else mark.key
    for mark, (row, column) in zip(marks, places, strict=True):
        for offset, degrees in enumerate(mark.ways if cells[row, column] != CROWD else (), 1):
            if (row, column + offset) in cells:
                break
            cells[row, column + offset] = _ARROWS[(degrees + 45) % 360 // 90]
    return cells

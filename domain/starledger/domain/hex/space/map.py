"""The map: hexes, directions, ranges and bearings."""

from functools import lru_cache
from math import floor
from typing import NamedTuple

from starledger import v1 as pb

COLUMNS, ROWS = 42, 30

Direction = int
"""0 is A, toward the top of the map, and 5 is F."""

Bearing = int
"""Clockwise from direction A, in quarters of a hexside.

A multiple of 4 lies along a row of hexes, and 2 more than that runs exactly between two rows.
An odd one is anywhere between its neighbours.
"""

BEARINGS = 24
LETTERS = "ABCDEF"
DIRECTIONS: dict[str, Direction] = {letter: number for number, letter in enumerate(LETTERS)}

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Hex(NamedTuple):
    """In axial coordinates. Even columns sit half a hex lower than odd ones."""

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        return cls(column - 1, row - 1 - (column - 1) // 2)

    @property
    def label(self) -> str:
        """Column and row, such as "0203". Empty if it is off the map."""
        return _LABELS.get(self, "")

    def step(self, direction: Direction, hexes: int = 1) -> "Hex":
        q, r = _STEPS[direction % 6]
        return tuple.__new__(Hex, (self[0] + q * hexes, self[1] + r * hexes))

    def range_to(self, other: "Hex") -> int:
        q, r = other[0] - self[0], other[1] - self[1]
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def bearing_to(self, other: "Hex") -> Bearing:
        """A hex has no bearing from itself, and is given 0."""
        return _bearing(other[0] - self[0], other[1] - self[1])


HEXES = {
    f"{column:02}{row:02}": Hex.at(column, row)
    for column in range(1, COLUMNS + 1)
    for row in range(1, ROWS + 1)
}
_LABELS = {place: label for label, place in HEXES.items()}
MIDDLE = Hex.at(COLUMNS // 2, ROWS // 2)


def place_of(label: str) -> tuple[int, int]:
    """Its column and row, whether or not it is on the usual map."""
    return int(label[:2]), int(label[2:])


def grid(boundary: pb.Boundary.ValueType, columns: int = COLUMNS, rows: int = ROWS) -> pb.HexGrid:
    """The map, for somebody who draws it."""
    facings = [pb.CompassPoint(name=name, degrees=60 * way) for name, way in DIRECTIONS.items()]
    return pb.HexGrid(
        columns=columns,
        rows=rows,
        digits=2,
        even_columns_lower=True,
        facings=facings,
        boundary=boundary,
    )


@lru_cache(maxsize=16_384)
def _bearing(q: int, r: int) -> Bearing:
    """The offset is so many hexes along one direction, and so many along the next."""
    for direction, (q1, r1) in enumerate(_STEPS):
        q2, r2 = _STEPS[(direction + 1) % 6]
        along, across = q * r2 - r * q2, q1 * r - r1 * q
        if along > 0 and across >= 0:
            return 4 * direction + (across > 0) + (across >= along) + (across > along)
    return 0


def off_the_bow(bearing: Bearing, facing: Direction) -> Bearing:
    return (bearing - 4 * facing) % BEARINGS


def nearest_directions(bearing: Bearing) -> tuple[Direction, ...]:
    """One direction, or two if the bearing runs exactly between them."""
    nearest = (bearing + 1) // 4 % 6
    return (nearest, (nearest + 1) % 6) if bearing % 4 == 2 else (nearest,)


def toward(start: Hex, goal: Hex) -> Direction:
    return nearest_directions(start.bearing_to(goal))[0]


def line(start: Hex, end: Hex) -> list[Hex]:
    """The hexes on the way, both ends included. Along a hexside it takes one side, either way."""
    return [Hex(start.q + q, start.r + r) for q, r in _line(end.q - start.q, end.r - start.r)]


@lru_cache(maxsize=8192)
def _line(q: int, r: int) -> tuple[tuple[int, int], ...]:
    length, steps = Hex(0, 0).range_to(Hex(q, r)), []
    for step in range(length + 1):
        x, y = (q * step / (length or 1) + 1e-6, r * step / (length or 1) + 2e-6)
        around = [(floor(x) + dq, floor(y) + dr) for dq in (0, 1) for dr in (0, 1)]
        steps.append(
            min(around, key=lambda h: (h[0] - x) ** 2 + (h[1] - y) ** 2 + (h[0] - x) * (h[1] - y))
        )
    return tuple(steps)


def within(centre: Hex, radius: int) -> list[Hex]:
    """Those that are on the map."""
    return [place for place in HEXES.values() if centre.range_to(place) <= radius]


def ring(centre: Hex, radius: int) -> list[Hex]:
    """Those at exactly this range, on the map or off it."""
    corners = [centre.step(direction, radius) for direction in range(6)]
    return [corners[n].step(n + 2, hexes) for n in range(6) for hexes in range(radius)] or [centre]

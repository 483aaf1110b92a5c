"""The part of the map that is in play, drawn in ASCII."""

from collections.abc import Iterable, Iterator, Mapping

from starledger import v1 as pb

WIDTH = 80
MARGIN = 2
CROWD = "##"
EMPTY = "."

_LABEL = 4


def _span(numbers: list[int], last: int, margin: int) -> range:
    return range(max(1, min(numbers) - margin), min(last, max(numbers) + margin) + 1)


def _place(grid: pb.HexGrid, label: str) -> tuple[int, int]:
    return int(label[: grid.digits]), int(label[grid.digits :])


def corners(grid: pb.HexGrid) -> list[str]:
    places = (1, 1), (grid.columns, grid.rows)
    return ["".join(str(each).zfill(grid.digits) for each in place) for place in places]


def is_near(grid: pb.HexGrid, label: str, other: str, hexes: int) -> bool:
    """By both column and row."""
    pairs = zip(_place(grid, label), _place(grid, other), strict=True)
    return all(abs(a - b) <= hexes for a, b in pairs)


def draw(
    grid: pb.HexGrid,
    marks: Iterable[tuple[str, str]],
    ground: Mapping[str, str] | None = None,
    frame: Iterable[str] = (),
    margin: int = MARGIN,
) -> Iterator[str]:
    """Each mark is a hex, and the two characters to put in it.

    `ground` fills other hexes. What is drawn takes in the hexes of `frame`, or else the marks,
    with a margin. A row takes two lines, since every other column sits half a hex lower.
    """
    cells: dict[tuple[int, int], str] = {}
    for label, mark in marks:
        place = _place(grid, label)
        cells[place] = CROWD if place in cells else mark
    if not (shown := [_place(grid, each) for each in frame] or [*cells]):
        return
    cells = {_place(grid, label): mark for label, mark in (ground or {}).items()} | cells
    columns = _span([column for column, _ in shown], grid.columns, margin)
    pitch = 3 if _LABEL + 3 * len(columns) <= WIDTH else 2

    def line(label: str, parity: int, texts: Iterable[str]) -> str:
        pairs = zip(columns, texts, strict=True)
        drawn = ((text if column % 2 == parity else "").ljust(pitch) for column, text in pairs)
        return (label.ljust(_LABEL) + "".join(drawn)).rstrip()

    upper, lower = (1, 0) if grid.even_columns_lower else (0, 1)
    for parity in (upper, lower):
        yield line("", parity, (f"{column:0{grid.digits}}" for column in columns))
    for row in _span([row for _, row in shown], grid.rows, margin):
        texts = [cells.get((column, row), EMPTY) for column in columns]
        yield line(f"{row:0{grid.digits}}", upper, texts)
        yield line("", lower, texts)

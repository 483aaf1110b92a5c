"""The part of the map that is in play, drawn in ASCII."""

from collections.abc import Iterable, Iterator, Mapping

WIDTH = 80
MARGIN = 2
CROWD = "##"
EMPTY = "."

_LABEL = 4


def _span(numbers: list[int], last: int, margin: int) -> range:
    return range(max(1, min(numbers) - margin), min(last, max(numbers) + margin) + 1)


def _place(label: str) -> tuple[int, int]:
    return int(label[:2]), int(label[2:])


def is_near(label: str, other: str, hexes: int) -> bool:
    """By both column and row."""
    return all(abs(a - b) <= hexes for a, b in zip(_place(label), _place(other), strict=True))


def draw(
    size: tuple[int, int],
    marks: Iterable[tuple[str, str]],
    ground: Mapping[str, str] | None = None,
    frame: Iterable[str] = (),
    margin: int = MARGIN,
) -> Iterator[str]:
    """`size` is in columns and rows. Each mark is a hex, and the two characters to put in it.

    `ground` fills other hexes. What is drawn takes in the hexes of `frame`, or else the marks,
    with a margin. A row takes two lines, since even columns sit half a hex lower than odd ones.
    """
    cells: dict[tuple[int, int], str] = {}
    for label, mark in marks:
        place = _place(label)
        cells[place] = CROWD if place in cells else mark
    if not (shown := [*map(_place, frame)] or [*cells]):
        return
    cells = {_place(label): mark for label, mark in (ground or {}).items()} | cells
    columns = _span([column for column, _ in shown], size[0], margin)
    pitch = 3 if _LABEL + 3 * len(columns) <= WIDTH else 2

    def line(label: str, parity: int, texts: Iterable[str]) -> str:
        pairs = zip(columns, texts, strict=True)
        drawn = ((text if column % 2 == parity else "").ljust(pitch) for column, text in pairs)
        return (label.ljust(_LABEL) + "".join(drawn)).rstrip()

    for parity in (1, 0):
        yield line("", parity, (f"{column:02}" for column in columns))
    for row in _span([row for _, row in shown], size[1], margin):
        texts = [cells.get((column, row), EMPTY) for column in columns]
        yield line(f"{row:02}", 1, texts)
        yield line("", 0, texts)

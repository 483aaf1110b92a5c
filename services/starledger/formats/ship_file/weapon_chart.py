"""A weapon's chart, typed as it is printed: ranges across the top, and then a row for each line."""

import re
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import count, fold, listed
from starledger.formats.ship_text.values import AS_TYPED, Field, short

MOST_LINES = 40

_BLANK = re.compile(r"-+|\u2014|n/?a|x")
_ASIDE = re.compile(r"\([0-9]?d6?\)")
_LAYOUT = (
    "Under the ranges, give a row for each roll of 1 to 6, or of 2 to 12; or else the rows Hit and "
    "Damage, and perhaps Overload."
)
# The first of these to be found in a row's label says what the row is.
_ROWS = {"ov": "overload", "hit": "hit", "dam": "damage", "dmg": "damage", "st": "damage"}


class TypedChart(NamedTuple):
    bands: list[pb.WeaponBand]
    overloaded: list[pb.WeaponBand]
    dice: set[int]
    """What its rolls show of their number."""


class _Row(NamedTuple):
    line: Field
    label: str
    cells: list[str]

    def span(self, cell: str, what: str) -> range:
        if not (match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", cell)):
            raise self.line.refusal(f'"{short(cell)}" is not {what}.')
        first, last = int(match[1]), int(match[2] or match[1])
        if last < first:
            raise self.line.refusal(f'"{cell}" runs backwards.')
        return range(first, last + 1)

    def damage(self, cell: str) -> int:
        if not _BLANK.fullmatch(cell) and not re.fullmatch(r"[0-9]{1,9}", cell):
            raise self.line.refusal(f'"{short(cell)}" is not a whole number of damage, or a dash.')
        return 0 if _BLANK.fullmatch(cell) else int(cell)

    def require(self, columns: int) -> None:
        if len(self.cells) != columns:
            has = count(len(self.cells), "figure")
            raise self.line.refusal(
                f"It has {has} for {count(columns, 'range')}. A blank is a dash."
            )


def read_chart(field: Field) -> TypedChart:
    typed = map(_row, field.lines(MOST_LINES))
    rows = [row for row in typed if not all(map(_BLANK.fullmatch, row.cells))]
    if len(rows) < 2:
        raise field.refusal(f"Put the ranges across the first line. {_LAYOUT}")
    heading, *rows = rows
    spans = [heading.span(cell, "a range, such as 3 or 4-8") for cell in heading.cells]
    if any(row.label for row in rows):
        return _hit_or_miss(field, spans, rows)
    return _by_roll(field, spans, rows)


def _row(line: Field) -> _Row:
    """Cells may be parted as in a spreadsheet or a forum's table."""
    words = re.findall(r"[^\s,;:|]+", _ASIDE.sub(" ", fold(line.text().translate(AS_TYPED))))
    is_label = [not word[0].isdigit() and not _BLANK.fullmatch(word) for word in words]
    start = is_label.index(False) if False in is_label else len(words)
    label = " ".join(words[:start])
    return _Row(line, "" if label in ("die", "roll", "dice") else label, words[start:])


def _by_roll(field: Field, spans: list[range], rows: list[_Row]) -> TypedChart:
    bands, rolls = [pb.WeaponBand(first=x[0], last=x[-1]) for x in spans], list[int]()
    for row in rows:
        faces = row.span(row.cells.pop(0), "a roll, such as 1 or 2-3")[:12]
        row.require(len(bands))
        rolls += faces
        for band, cell in zip(bands, row.cells, strict=True):
            band.damage.extend([row.damage(cell)] * len(faces))
    for dice in (1, 2):
        if rolls == list(range(dice, 6 * dice + 1)):
            return TypedChart(bands, [], {dice})
    raise field.refusal(f"Its rows are for rolls of {short(listed([*map(str, rolls)]))}. {_LAYOUT}")


def _hit_or_miss(field: Field, spans: list[range], rows: list[_Row]) -> TypedChart:
    named: dict[str, _Row] = {}
    for row in rows:
        words = re.findall(r"[a-z]+", row.label)
        name = next((_ROWS[x] for x in _ROWS if any(word.startswith(x) for word in words)), "")
        if not name or name in named:
            raise row.line.refusal(_LAYOUT)
        row.require(len(spans))
        named[name] = row
    if not {"hit", "damage"} <= named.keys():
        raise field.refusal(_LAYOUT)
    hits, dice = _hits(named["hit"])

    def bands(row: _Row | None) -> list[pb.WeaponBand]:
        """A blank at either end is a range at which it cannot fire."""
        return [
            pb.WeaponBand(first=span[0], last=span[-1], hits_on=hit, damage=[row.damage(cell)])
            for span, hit, cell in zip(spans, hits, row.cells if row else (), strict=False)
            if row and hit and not _BLANK.fullmatch(cell)
        ]

    return TypedChart(bands(named["damage"]), bands(named.get("overload")), dice)


def _hits(row: _Row) -> tuple[list[int], set[int]]:
    """The highest roll that hits in each column, or 0; and the dice that they imply."""
    hits, dice = list[int](), set[int]()
    for cell in row.cells:
        if _BLANK.fullmatch(cell):
            hits.append(0)
            continue
        rolls = row.span(cell, "the rolls that hit, such as 1-4. Low rolls hit")
        if not rolls[0] or ("-" in cell and rolls[0] > 2):
            raise row.line.refusal(
                f'Low rolls hit, so "{cell}" must start at 1, or 2 for two dice.'
            )
        hits.append(rolls[-1])
        dice |= {rolls[0]} if "-" in cell else set()
        dice |= {2} if rolls[-1] > 6 else set()
    return hits, dice

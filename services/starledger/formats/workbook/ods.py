"""The markup of an OpenDocument spreadsheet."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, takewhile
from zipfile import ZipFile

from starledger.formats.workbook.markup import Element, Markup, elements

CONTENT = "content.xml"

_STYLES = "styles.xml"
_LINES_THROUGH = ("text-line-through-style", "text-line-through-type")
_TRUTHS = {"of:=TRUE()": True, "of:=FALSE()": False}
_CONTENTS = (
    *("formula", "value-type"),
    *("value", "string-value", "date-value", "time-value", "boolean-value"),
)


def survey(archive: ZipFile) -> list[Markup]:
    tabs: list[Markup] = []
    named = elements(archive, _STYLES) if _STYLES in archive.namelist() else ()
    automatic = takewhile(lambda element: element[0] != "body", elements(archive, CONTENT))
    strikes = _Strikes(chain(named, automatic))
    rows = columns = range(0)  # One element can stand for a run of equal rows, or cells.
    for name, attributes in elements(archive, CONTENT):
        if struck := strikes.follow(name, attributes, columns):
            tabs[-1].struck += ((rows, run) for run in struck)
        if name == "table":
            tabs.append(Markup(attributes.get("name", "")))
            rows = range(0)
        elif name == "table-row":
            rows, columns = _after(rows, attributes.get("number-rows-repeated")), range(0)
            if attributes.get("visibility", "visible") != "visible":
                tabs[-1].hidden_rows.append(rows)
        elif name in ("table-cell", "covered-table-cell"):
            columns = _after(columns, attributes.get("number-columns-repeated"))
            _note_cells(tabs[-1], rows, columns, attributes)
        elif name == "annotation":
            tabs[-1].comments.append((rows, columns))
        elif name == "p" and tabs and tabs[-1].formulas[-1:] == [(rows, columns)]:
            tabs[-1].formulas.pop()  # It has a result, even if that is empty text.
    return tabs


class _Strikes:
    """Finds struck-through text. A cell with no style has that of its row, or its column."""

    def __init__(self, styles: Iterator[Element]) -> None:
        self._styles: set[str] = set()
        self._of_row = ""
        self._columns = range(0)
        self._struck_columns: list[range] = []
        style = ""
        for name, attributes in styles:
            if name == "style":
                style = attributes.get("name", "")
                lines = {"solid"} if attributes.get("parent-style-name") in self._styles else set()
            elif name == "text-properties":
                lines = {attributes[key] for key in _LINES_THROUGH if key in attributes}
            else:
                continue
            if "none" in lines:
                self._styles.discard(style)
            elif lines and style:
                self._styles.add(style)

    def follow(self, name: str, attributes: dict[str, str], last: range) -> list[range]:
        """The columns that an element strikes through, given those of the last cell before it."""
        if not self._styles:
            return []
        default = attributes.get("default-cell-style-name", "")
        if name == "table":
            self._columns, self._struck_columns = range(0), []
        elif name == "table-column":
            self._columns = _after(self._columns, attributes.get("number-columns-repeated"))
            if default in self._styles:
                self._struck_columns.append(self._columns)
        elif name == "table-row":
            self._of_row = default
        elif name == "span" and attributes.get("style-name") in self._styles:
            return [last]
        elif name == "table-cell" and not attributes.keys().isdisjoint(_CONTENTS):
            cells = _after(last, attributes.get("number-columns-repeated"))
            if style := attributes.get("style-name", self._of_row):
                return [cells] if style in self._styles else []
            first = bisect_right(self._struck_columns, cells.start, key=lambda run: run.stop)
            end = bisect_right(self._struck_columns, cells[-1], key=lambda run: run.start)
            runs = self._struck_columns[first:end]
            return [range(max(run.start, cells.start), min(run.stop, cells.stop)) for run in runs]
        return []


def _after(run: range, repeated: str | None) -> range:
    if (length := int(repeated or 1)) < 1:
        raise ValueError("A run cannot be empty.")
    return range(run.stop, run.stop + length)


def _note_cells(markup: Markup, rows: range, columns: range, cell: dict[str, str]) -> None:
    if "formula" in cell:
        markup.formulas.append((rows, columns))
    if (truth := _TRUTHS.get(cell.get("formula", ""))) is not None:
        markup.truths.append(((rows, columns), truth))
    if cell.get("value-type") == "percentage":
        markup.percentages.append((rows, columns))
    if not cell.keys().isdisjoint(_CONTENTS):
        markup.reach(rows.stop, columns.stop)
    if "number-rows-spanned" in cell or "number-columns-spanned" in cell:
        down, across = (int(cell.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        top, left = rows.start, columns.start
        markup.merges.append((range(top, top + down), range(left, left + across)))

"""The markup of an OpenDocument spreadsheet."""

from zipfile import ZipFile

from starledger.formats.workbook.markup import Markup, elements

CONTENT = "content.xml"

_TRUTHS = {"of:=TRUE()": True, "of:=FALSE()": False}
_CONTENTS = (
    *("formula", "value-type"),
    *("value", "string-value", "date-value", "time-value", "boolean-value"),
)


def survey(archive: ZipFile) -> list[Markup]:
    tabs: list[Markup] = []
    rows = columns = range(0)  # One element can stand for a run of equal rows, or cells.
    for name, attributes in elements(archive, CONTENT):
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
        elif name == "p" and tabs and tabs[-1].formulas[-1:] == [(rows, columns)]:
            tabs[-1].formulas.pop()  # It has a result, even if that is empty text.
    return tabs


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

"""The markup of an Office Open XML workbook (ECMA-376), Strict or Transitional."""

import posixpath
from collections.abc import Container, Iterator
from functools import lru_cache, reduce
from string import digits
from zipfile import ZipFile

from starledger.formats.workbook.markup import Block, Element, Markup, elements

_Place = tuple[int, int]

_TRUE = ("1", "true")
_BUILT_IN_PERCENTAGES = ("9", "10")


def survey(archive: ZipFile) -> list[Markup]:
    book = _related(archive, "", "officeDocument").popitem()[1]
    worksheets = _related(archive, book, "worksheet")
    percent_styles = {
        style
        for part in _related(archive, book, "styles").values()
        for style in _percent_styles(elements(archive, part))
    }
    parts, stale = {}, False
    for name, attributes in elements(archive, book):
        if name == "sheet" and attributes["id"] in worksheets:
            parts[attributes["name"]] = worksheets.pop(attributes["id"])
        elif name == "calcPr":
            # A program that cannot calculate stores placeholders, and asks whoever opens it to.
            stale = attributes.get("fullCalcOnLoad") in _TRUE
    if len(set(parts.values())) < len(parts):
        raise ValueError("Two tabs are one part.")
    return [
        _tab(elements(archive, part), percent_styles, Markup(title, results_are_stale=stale))
        for title, part in parts.items()
    ]


def _related(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    """The parts of some kind that this one refers to, by id."""
    folder, name = posixpath.split(part)
    return {
        link["Id"]: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
        for _, link in elements(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
        if link.get("Type", "").endswith(f"/{kind}")
    }


def _percent_styles(styles: Iterator[Element]) -> Iterator[str]:
    formats, number = set(_BUILT_IN_PERCENTAGES), None
    for name, attributes in styles:
        if name == "numFmt":
            unquoted = "".join(attributes["formatCode"].split('"')[::2]).replace("\\%", "")
            if "%" in unquoted:
                formats.add(attributes["numFmtId"])
        elif name in ("cellXfs", "cellStyleXfs"):
            number = 0 if name == "cellXfs" else None
        elif name == "xf" and number is not None:
            if attributes.get("numFmtId") in formats:
                yield str(number)
            number += 1


def _tab(worksheet: Iterator[Element], percent_styles: Container[str], markup: Markup) -> Markup:
    row = column = -1
    style = previous = ""
    for name, attributes in worksheet:
        if name == "c":
            row, column = _place(attributes["r"]) if "r" in attributes else (row, column + 1)
            style = attributes.get("s", "")
        elif name in ("v", "is"):
            markup.reach(row + 1, column + 1)
            if style in percent_styles:
                markup.percentages.append(_block((row, column), (row, column)))
        elif name == "f" and previous == "c":  # A drop-down list has an "f" too.
            markup.reach(row + 1, column + 1)
            markup.formulas.append(_block((row, column), (row, column)))
        elif name == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
            if attributes.get("hidden") in _TRUE:
                markup.hidden_rows.append(range(row, row + 1))
        elif name == "mergeCell":
            corners = attributes["ref"].split(":")
            markup.merges.append(_block(_place(corners[0]), _place(corners[-1])))
        previous = name
    return markup


def _block(first: _Place, last: _Place) -> Block:
    return range(first[0], last[0] + 1), range(first[1], last[1] + 1)


def _place(reference: str) -> _Place:
    letters = reference.rstrip(digits)
    return int(reference[len(letters) :]) - 1, _column(letters)


@lru_cache(maxsize=256)
def _column(letters: str) -> int:
    if not (letters.isalpha() and len(letters) <= 3):
        raise ValueError("No column has that name.")
    return reduce(lambda number, letter: 26 * number + int(letter, 36) - 9, letters, 0) - 1

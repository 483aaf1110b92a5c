"""The markup of an Office Open XML workbook (ECMA-376), Strict or Transitional."""

import posixpath
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from string import digits
from typing import NamedTuple
from zipfile import ZipFile

from starledger.formats.workbook.markup import TEXT, Block, Element, Markup, elements

_Place = tuple[int, int]

_TRUE = ("1", "true")
_BUILT_IN_PERCENTAGES = ("9", "10")


class _Shared(NamedTuple):
    """The numbers of some of the styles and strings that a workbook's tabs share."""

    percent_styles: set[str]
    struck_styles: set[str]
    struck_strings: set[str]


def survey(archive: ZipFile) -> list[Markup]:
    book = _related(archive, "", "officeDocument").popitem()[1]
    worksheets = _related(archive, book, "worksheet")

    def among(kind: str, find: Callable[[Iterator[Element]], Iterator[str]]) -> set[str]:
        return set(find(_elements_related(archive, book, kind)))

    shared = _Shared(
        among("styles", _percent_styles),
        among("styles", _struck_styles),
        among("sharedStrings", _struck_strings),
    )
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
        _tab(archive, part, shared, Markup(title, results_are_stale=stale))
        for title, part in parts.items()
    ]


def _related(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    """The parts of some kind that this one refers to, by id."""
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    if links not in archive.namelist():
        return {}
    return {
        link["Id"]: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
        for _, link in elements(archive, links)
        if link.get("Type", "").endswith(f"/{kind}")
    }


def _elements_related(archive: ZipFile, part: str, kind: str) -> Iterator[Element]:
    for each in set(_related(archive, part, kind).values()) & set(archive.namelist()):
        yield from elements(archive, each)


def _numbered(styles: Iterator[Element]) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each element, and the number that cells know it by if it is a style of theirs."""
    number = None
    for name, attributes in styles:
        if name in ("cellXfs", "cellStyleXfs"):
            number = 0 if name == "cellXfs" else None
        if name == "xf" and number is not None:
            yield name, attributes, str(number)
            number += 1
        else:
            yield name, attributes, ""


def _percent_styles(styles: Iterator[Element]) -> Iterator[str]:
    formats = set(_BUILT_IN_PERCENTAGES)
    for name, attributes, number in _numbered(styles):
        if name == "numFmt":
            unquoted = "".join(attributes["formatCode"].split('"')[::2]).replace("\\%", "")
            if "%" in unquoted:
                formats.add(attributes["numFmtId"])
        elif number and attributes.get("numFmtId") in formats:
            yield number


def _strikes(name: str, attributes: dict[str, str]) -> bool:
    return name == "strike" and attributes.get("val", "true") in _TRUE


def _struck_styles(styles: Iterator[Element]) -> Iterator[str]:
    fonts, font = set(), -1
    for name, attributes, number in _numbered(styles):
        font += name == "font"
        if _strikes(name, attributes):
            fonts.add(str(font))
        elif number and attributes.get("fontId") in fonts:
            yield number


def _struck_strings(strings: Iterator[Element]) -> Iterator[str]:
    number = -1
    for name, attributes in strings:
        number += name == "si"
        if _strikes(name, attributes):
            yield str(number)


def _tab(archive: ZipFile, part: str, shared: _Shared, markup: Markup) -> Markup:
    row = column = -1
    cell: dict[str, str] = {}
    previous = ""
    for name, attributes in elements(archive, part, with_text=bool(shared.struck_strings)):
        if name == "c":
            row, column = _place(attributes["r"]) if "r" in attributes else (row, column + 1)
            cell = attributes
        elif name in ("v", "is"):
            markup.reach(row + 1, column + 1)
            if cell.get("s") in shared.percent_styles:
                markup.percentages.append(_one(row, column))
            string = attributes.get(TEXT, "").strip() if cell.get("t") == "s" else None
            if cell.get("s") in shared.struck_styles or string in shared.struck_strings:
                markup.struck.append(_one(row, column))
        elif name == "strike" and cell and _strikes(name, attributes):
            markup.struck.append(_one(row, column))
        elif name == "f" and previous == "c":  # A drop-down list has an "f" too.
            markup.reach(row + 1, column + 1)
            markup.formulas.append(_one(row, column))
        elif name == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
            if attributes.get("hidden") in _TRUE:
                markup.hidden_rows.append(range(row, row + 1))
        elif name == "mergeCell":
            corners = attributes["ref"].split(":")
            markup.merges.append(_block(_place(corners[0]), _place(corners[-1])))
        elif name == "extLst":  # Conditional formats follow, with fonts of their own.
            cell = {}
        previous = name
    markup.comments += _comments(_elements_related(archive, part, "comments"))
    return markup


def _comments(comments: Iterator[Element]) -> Iterator[Block]:
    for name, attributes in comments:
        if name == "comment":
            yield _one(*_place(attributes["ref"].partition(":")[0]))


def _one(row: int, column: int) -> Block:
    return _block((row, column), (row, column))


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

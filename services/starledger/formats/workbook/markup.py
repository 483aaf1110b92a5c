"""What a workbook's XML says of its tabs, and python-calamine does not pass on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

Block = tuple[range, range]
"""Some rows and some columns, each counted from 0."""

Element = tuple[str, dict[str, str]]

TEXT = ""
"""The attribute that holds an element's text, if that was asked for."""


@dataclass
class Markup:
    title: str
    height: int = 0
    width: int = 0
    """From cell A1, as far as any cell is filled."""
    formulas: list[Block] = field(default_factory=list)
    """Those that must have a result."""
    results_are_stale: bool = False
    percentages: list[Block] = field(default_factory=list)
    truths: list[tuple[Block, bool]] = field(default_factory=list)
    """TRUE and FALSE, where they are stored as numbers."""
    struck: list[Block] = field(default_factory=list)
    """Those with any text struck through."""
    comments: list[Block] = field(default_factory=list)
    merges: list[Block] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)

    def reach(self, height: int, width: int) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)


def elements(archive: ZipFile, part: str, with_text: bool = False) -> Iterator[Element]:
    """Each element as it opens, with its attributes. No name has its namespace prefix."""
    opened: list[Element] = []

    def note(name: str, attributes: dict[str, str]) -> None:
        if ":" in "".join(attributes):
            attributes = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        opened.append((name.rpartition(":")[2], attributes))

    def note_text(text: str) -> None:
        attributes = opened[-1][1]
        attributes[TEXT] = attributes.get(TEXT, "") + text

    parser = expat.ParserCreate()
    if with_text:
        parser.buffer_text = True
        parser.CharacterDataHandler = note_text
    parser.StartElementHandler = note
    parser.EntityDeclHandler = _refuse_entities
    with archive.open(part) as file:
        while chunk := file.read(2**18):
            parser.Parse(chunk)
            yield from opened[:-1]  # The last may have more text to come.
            del opened[:-1]
    parser.Parse(b"", True)
    yield from opened


def _refuse_entities(*declaration: object) -> None:
    raise ValueError("No spreadsheet declares entities, and they can expand without limit.")

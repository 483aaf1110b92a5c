"""A document in Markdown."""

import re
from collections.abc import Iterable, Sequence

from starledger.domain.data.report import document as doc

_MARKUP = re.compile(r"[\\`*_\[\]#|~$^]")
_STARTS_A_BLOCK = re.compile(r"^( *\d*)([-+=.)])(?=[-+= ]|$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", doc.defused(text)).translate(_ENTITIES)


def _line(line: doc.Line) -> str:
    spans = (f"[{_text(x.text)}]({x.url})" if isinstance(x, doc.Link) else _text(x) for x in line)
    return _STARTS_A_BLOCK.sub(r"\1\\\2", "".join(spans))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = [_text(each.removeprefix(">")) for each in headings]
    rule = ["--:" if each.startswith(">") else "---" for each in headings]
    lines = (head, rule, *([*map(_text, row)] for row in rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(text):
            return f"## {_text(text)}"
        case doc.Paragraph(line):
            return _line(line)
        case doc.Bullets(lines):
            return "\n".join(f"- {_line(line)}" for line in lines)
        case doc.Table(headings, rows):
            return _table(headings, rows)
        case doc.Chart(start, end):
            drawn = ((each.name, bars, each.total) for each, bars in block.sparklines())
            return _table(["Who", f"From {start} to {end}", ">Points"], drawn)
        case doc.Code(text):
            return f"```\n{text}\n```"


def write(document: doc.Document) -> str:
    return "\n\n".join([f"# {_text(document.title)}", *map(_block, document.blocks)]) + "\n"

"""A document in BBCode. Many forums have no tables, so those are lists."""

from collections.abc import Iterable, Sequence

from starledger.domain.data.report import document as doc


def _text(text: str) -> str:
    """Forums have no escape in common, but none takes a broken bracket for a tag."""
    return doc.defused(text).replace("[", f"[{doc.BREAK}").replace("<", f"<{doc.BREAK}")


def _line(line: doc.Line) -> str:
    return "".join(
        f"[url={x.url}]{_text(x.text)}[/url]" if isinstance(x, doc.Link) else _text(x) for x in line
    )


def _list(items: Iterable[str]) -> str:
    return "\n".join(["[list]", *(f"[*]{item}" for item in items), "[/list]"])


def _row(headings: Sequence[str], row: Sequence[str]) -> str:
    cells = zip(headings, map(_text, row), strict=True)
    return ", ".join(f"{name.removeprefix('>')}: [b]{cell}[/b]" for name, cell in cells if cell)


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(text):
            return f"[b][u]{_text(text)}[/u][/b]"
        case doc.Paragraph(line):
            return _line(line)
        case doc.Bullets(lines):
            return _list(map(_line, lines))
        case doc.Table(headings, rows):
            return _list(_row(headings, row) for row in rows)
        case doc.Chart(start, end):
            drawn = (f"{bars} {_text(x.name)}, {x.total}" for x, bars in block.sparklines())
            return "\n".join([f"From {start} to {end}:", *drawn])
        case doc.Code(text):
            return f"[code]{text}[/code]"


def write(document: doc.Document) -> str:
    return "\n\n".join([f"[b]{_text(document.title)}[/b]", *map(_block, document.blocks)]) + "\n"

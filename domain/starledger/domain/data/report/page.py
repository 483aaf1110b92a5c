"""A document as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import cycle

from starledger.domain.data.report import document as doc

_WIDTH, _HEIGHT = 600, 240
_COLOURS = {
    "blue": "#3e8bff",
    "orange": "#ea7317",
    "green": "#24a565",
    "violet": "#a26bf0",
    "red": "#e5484d",
    "teal": "#12a5b0",
    "gold": "#c99700",
    "silver": "#8792a8",
}
_DASHES = ("none", "9 4", "2 4", "12 4 2 4")
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 44rem; margin: 0 auto; padding: 1rem }
h1, p, li, td, pre, figcaption { overflow-wrap: anywhere }
h2 { margin-top: 2rem; border-bottom: 1px solid #8886 }
table { border-collapse: collapse; margin: 1rem 0 }
th, td { padding: .25rem .5rem; text-align: left; border-bottom: 1px solid #8884 }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
pre { white-space: pre-wrap; padding: .75rem; background: #8882; font-size: .8rem }
figure { margin: 0 }
svg { overflow: visible; fill: none; stroke-width: 2.5; stroke-linejoin: round }
svg * { vector-effect: non-scaling-stroke }
.plot { display: grid; grid-template-columns: auto 1fr; gap: .25rem .5rem; font-size: .85rem }
.plot svg { width: 100%; height: 15rem }
.scale { display: flex; flex-direction: column; justify-content: space-between; text-align: right }
.times { grid-column: 2; display: flex; justify-content: space-between }
figcaption { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: .5rem }
"""


def _line(line: doc.Line) -> str:
    return "".join(
        f'<a href="{escape(x.url)}">{escape(x.text)}</a>' if isinstance(x, doc.Link) else escape(x)
        for x in line
    )


def _row(tag: str, headings: Sequence[str], cells: Iterable[str]) -> str:
    kinds = (' class="number"' * each.startswith(">") for each in headings)
    row = (f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(kinds, cells, strict=True))
    return f"<tr>{''.join(row)}</tr>"


def _pens(chart: doc.Chart) -> Iterator[str]:
    """Whoever is called after a colour is drawn in it."""
    names = [each.name.lower() for each in chart.series]
    spare = cycle(colour for name, colour in _COLOURS.items() if name not in names)
    for name, dashes in zip(names, cycle(_DASHES), strict=False):
        yield f'stroke="{_COLOURS.get(name) or next(spare)}" stroke-dasharray="{dashes}"'


def _chart(chart: doc.Chart) -> Iterator[str]:
    low, high = chart.bounds
    lines = list(zip(chart.series, _pens(chart), strict=True))

    def y(value: float) -> str:
        return f"{_HEIGHT * (high - value) / (high - low):.1f}"

    yield '<figure><div class="plot">'
    yield f'<div class="scale"><span>{high:,.10g}</span><span>{low:,.10g}</span></div>'
    yield (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" preserveAspectRatio="none" role="img" '
        f'aria-label="The totals from {chart.start} to {chart.end}">'
    )
    yield f'<path d="M0 0V{_HEIGHT}M0 {y(0)}H{_WIDTH}" stroke="#888" stroke-width="1"/>'
    for series, pen in lines:
        step = _WIDTH / (len(series.values) - 1)
        points = " ".join(f"{n * step:.1f},{y(value)}" for n, value in enumerate(series.values))
        yield f'<polyline points="{points}" {pen}/>'
    yield f'</svg><div class="times"><span>{chart.start}</span><span>{chart.end}</span></div>'
    yield "</div><figcaption>"
    for series, pen in lines:
        yield '<span><svg width="28" height="8" aria-hidden="true">'
        yield f'<path d="M0 3H28" {pen}/></svg>'
        yield f"{escape(series.name)}, {series.total}</span>"
    yield "</figcaption></figure>"


def _block(block: doc.Block) -> Iterable[str]:
    match block:
        case doc.Heading(text):
            return [f"<h2>{escape(text)}</h2>"]
        case doc.Paragraph(line):
            return [f"<p>{_line(line)}</p>"]
        case doc.Bullets(lines):
            return ["<ul>", *(f"<li>{_line(line)}</li>" for line in lines), "</ul>"]
        case doc.Table(headings, rows):
            head = _row("th", headings, (each.removeprefix(">") for each in headings))
            return ["<table>", head, *(_row("td", headings, row) for row in rows), "</table>"]
        case doc.Chart():
            return _chart(block)
        case doc.Code(text):
            return [f"<pre>{escape(text, quote=False)}</pre>"]


def write(document: doc.Document) -> str:
    title, policy = escape(document.title), "default-src 'none'; style-src 'unsafe-inline'"
    lines = [
        "<!doctype html>",
        '<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<title>{title}</title><style>{_STYLE}</style></head>",
        f"<body><main><h1>{title}</h1>",
        *(line for block in document.blocks for line in _block(block)),
        "</main></body></html>",
    ]
    return "\n".join(lines) + "\n"

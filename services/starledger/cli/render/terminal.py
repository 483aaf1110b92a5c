"""Printing. People's text is never markup, and never reaches the terminal as a control code.

The server's times are shown in the reader's zone.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.table import Table
from rich.text import Text

from starledger.common.refusal import bad_value

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_TOLD_TIME = re.compile(r"(\d{4}-\d\d-\d\d\u00a0\d\d:\d\d(:\d\d)?) UTC")
"""As `time_told` writes it. No text that people typed has the no-break space."""
_UNLIMITED = 10_000


def _local(told: re.Match[str]) -> str:
    time = datetime.fromisoformat(told[1]).replace(tzinfo=UTC).astimezone()
    return time.strftime("%Y-%m-%d %H:%M:%S %Z" if told[2] else "%Y-%m-%d %H:%M %Z")


def _shown(text: object) -> str:
    return _CONTROL.sub("\ufffd", _TOLD_TIME.sub(_local, str(text)))


def as_help(text: str) -> str:
    """Typer reads its help as Rich's markup, in which only a tag breaks up an :emoji:."""
    return "[none][/none]".join(map(escape, re.split(r"(?<=:)(?=\S+:)", _shown(text))))


def say(text: object = "") -> None:
    print(_shown(text))


def notice(text: object) -> None:
    sys.stdout.flush()
    print(_shown(text), file=sys.stderr)


def warn(texts: Iterable[str]) -> None:
    for text in texts:
        notice(f"Warning: {text}")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with ">" is of a column of numbers."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        side: Any = "right" if heading.startswith(">") else "left"
        grid.add_column(heading.removeprefix(">"), justify=side, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(_shown(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED)
    with console.capture() as captured:
        console.print(grid)
    print(*(line.rstrip() for line in captured.get().splitlines()), sep="\n")


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    assert isinstance(value, Message)
    return as_dict(value)


def as_dict(message: Message) -> dict[str, Any]:
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def emit(value: object) -> None:
    """One line of JSON. It may hold messages and decimals."""
    print(json.dumps(value, default=_plain), flush=True)


def one_form(json: bool, other: str, is_given: object) -> None:
    """`other` is a flag that asks for another form than JSON."""
    if json and is_given:
        raise bad_value("json", f"Give either {other} or --json.")


def emit_file(text: str) -> None:
    """Exactly these characters, in UTF-8 whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, and of what total."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import Progress  # Few commands need it.

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)

"""How lengths of time, points, heads and rulings are typed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, TypeVar

import typer

from starledger import v1 as pb
from starledger.cli.options import Many
from starledger.common.deadlines import check_seconds
from starledger.common.refusal import bad_value
from starledger.common.typed_reports.values import COUNTING, NUMBER
from starledger.common.words import fold, listed

T = TypeVar("T")

Rulings = Annotated[
    Many,
    typer.Option(
        "--ruling", "--value", metavar="NAME=VALUE", help="`starledger rulings` lists them."
    ),
]
At = Annotated[
    str, typer.Option(metavar="POINT", help="An event number, a time like 2.14, 2.end or T2.")
]
Impulses = Annotated[str, typer.Option(metavar="N", help="The length of a turn, such as 16.")]
Pacing = Annotated[
    str,
    typer.Option(
        metavar="MODE",
        help="When play stops. live: at every choice. windows: for plans, every few impulses. "
        "breaks: for plans, when a player's own condition is met.",
    ),
]
Window = Annotated[
    int, typer.Option(metavar="N", help="Impulses in a window: 4. Implies --pacing windows.")
]

PACINGS = {"live": pb.PACING_LIVE, "windows": pb.PACING_WINDOWS, "breaks": pb.PACING_BREAKS}
_SECONDS = {"w": 7 * 24 * 3600, "d": 24 * 3600, "h": 3600, "m": 60, "s": 1}
_UNIT = "w(?:eeks?)?|d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?"
# Three digits after a point or a comma could be thousands.
_SPAN = f"([0-9]{{1,9}}|[0-9]{{1,9}}[.,][0-9]{{1,2}}) ?({_UNIT})(?:, | )?"


def pacing(text: str, window: int) -> pb.Pacing.ValueType:
    if not text:
        return pb.PACING_WINDOWS if window else pb.PACING_UNSPECIFIED
    return choice(text, PACINGS, "pacing")


def seconds(text: str) -> int:
    """Of a length of time, such as 2d, 1.5 days or 1h30m."""
    if not re.fullmatch(f"(?:{_SPAN})+", typed := fold(text[:100])):
        forms = "like 2d, 1.5d, 36h, 1h30m or 45s"
        raise bad_value("deadline", f'Write a length of time {forms}; not "{text[:40]}".')
    spans = re.findall(_SPAN, typed)
    total = round(sum(Decimal(n.replace(",", ".")) * _SECONDS[unit[0]] for n, unit in spans))
    check_seconds(total, "deadline", least=1)
    return total


def point(text: str, corrected: bool = False) -> pb.Point:
    text, result = text.strip().lower(), pb.Point(as_corrected=corrected)
    if re.fullmatch(NUMBER, text):
        result.event = int(text)
    elif match := re.fullmatch(rf"{COUNTING}\.(?:{COUNTING}|end)", text):
        result.time.turn, result.time.impulse = int(match[1]), int(match[2] or 0)
    elif match := re.fullmatch(f"t{COUNTING}", text):
        result.time.turn = int(match[1])
    elif text not in ("", "now"):
        message = f'A point is an event number, a time like 2.14, or 2.end or T2; not "{text}".'
        raise bad_value("at", message)
    return result


@dataclass
class When:
    at: At = ""
    corrected: Annotated[
        bool, typer.Option("--corrected", help="With later corrections, not as recorded then.")
    ] = False

    @property
    def point(self) -> pb.Point:
        return point(self.at, self.corrected)


def pair(text: str, form: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise bad_value("option", f'Write {form}, not "{text}".')
    return name.strip(), value.strip()


def rulings(typed: Iterable[str] | None, impulses: str = "") -> dict[str, str]:
    chosen = dict(pair(each, "a ruling as NAME=VALUE") for each in typed or ())
    return chosen | {"impulses": impulses} if impulses else chosen


def items(typed: Iterable[str] | None) -> list[str]:
    """Of an option that may be repeated, or list several with commas."""
    return [item.strip() for each in typed or () for item in each.split(",") if item.strip()]


def choice(text: str, known: Mapping[str, T], what: str) -> T:
    if (word := fold(text)) not in known:
        raise bad_value(what, f'The {what} is {listed(list(known), "or")}, not "{text[:40]}".')
    return known[word]


def shield(text: str) -> int:
    return choice(text.removeprefix("#"), {str(each): each for each in range(1, 7)}, "shield")


def head_text(head: pb.Head) -> str:
    return f"{head.game_id}:{head.commits}:{head.events}:{head.hash}"

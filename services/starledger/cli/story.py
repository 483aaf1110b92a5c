"""A game's events as lines, with the secrets that the reader may see."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.terminal import say

ROUTINE = ("prompted", "order-sealed", "clock-set")
"""In a refereed game these outnumber everything else."""

_MOVES = ("move", "seekers-moved")


def numbered(number: int, text: str) -> None:
    say(f"{number or '':>5}  {text}")


def _is_dull(secret: pb.SecretEntry) -> bool:
    if secret.kind != "order-given":
        return secret.kind == "noted"
    order = secret.event.order_given
    return not (kind := order.WhichOneof("kind")) or not getattr(order, kind).ByteSize()


def _lines(entry: pb.Entry, hidden: Container[str]) -> Iterator[str]:
    if entry.kind not in hidden:
        yield entry.text
    for secret in entry.secrets:
        if secret.kind not in hidden and not _is_dull(secret):
            yield f"[secret{secret.seat and ': '}{secret.seat}] {secret.text}"


def tell(entry: pb.Entry, hidden: Container[str] = (), suffix: str = "") -> bool:
    """Whether there was anything to print."""
    lines = list(_lines(entry, hidden))
    for index, line in enumerate(lines):
        numbered(0 if index else entry.number, line + ("" if index else suffix))
    return bool(lines)


def _only_moves(entry: pb.Entry, hidden: Container[str]) -> bool:
    return entry.kind in _MOVES and list(_lines(entry, hidden)) == [entry.text]


def digest(entries: Sequence[pb.Entry], seat: str = "") -> bool:
    """Like `tell`, but without the orders, and of a run of moves only where each unit ends up.

    Of the seats that start and stop passing, it tells only of this one.
    """
    entries = [each for each in entries if each.event.pass_changed.name in ("", seat)]
    spent = any(secret.kind == "energy-allocated" for each in entries for secret in each.secrets)
    hidden = [*ROUTINE, "order-given", *["form-checked"] * spent]
    told = [entry for entry in entries if any(_lines(entry, hidden))]
    for moving, group in groupby(told, lambda each: _only_moves(each, hidden)):
        run = list(group)
        last = {each.event.fact_recorded.fact.move.ship: each.number for each in run}
        for entry in run:
            if not moving or entry.number in last.values():
                tell(entry, hidden)
    return bool(told)

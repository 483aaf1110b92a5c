"""A game's events as lines, with the secrets that the reader may see."""

from collections.abc import Container

from starledger import v1 as pb
from starledger.cli.render.terminal import say

ROUTINE = ("prompted", "order-sealed", "clock-set")
"""In a refereed game these outnumber everything else."""
NO_NEWS = (*ROUTINE, "order-given", "plan-filed")
"""A player who is catching up needs no reminder of their own orders and plans."""


def numbered(number: int, text: str) -> None:
    say(f"{number or '':>5}  {text}")


def _is_dull(secret: pb.SecretEntry) -> bool:
    if secret.kind != "order-given":
        return secret.kind == "noted"
    order = secret.event.order_given
    return not (kind := order.WhichOneof("kind")) or not getattr(order, kind).ByteSize()


def lines(entry: pb.Entry, hidden: Container[str]) -> list[str]:
    return [entry.text] * (entry.kind not in hidden) + [
        f"[secret{secret.seat and ': '}{secret.seat}] {secret.text}"
        for secret in entry.secrets
        if secret.kind not in hidden and not _is_dull(secret)
    ]


def tell(entry: pb.Entry, hidden: Container[str] = (), suffix: str = "") -> bool:
    """Whether there was anything to print."""
    told = lines(entry, hidden)
    for index, line in enumerate(told):
        numbered(0 if index else entry.number, line + ("" if index else suffix))
    return bool(told)

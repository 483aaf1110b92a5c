"""A hex game's news in short."""

from collections.abc import Container, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.render.story import NO_NEWS, lines, tell

_MOVES = ("move", "seekers-moved")


def _only_moves(entry: pb.Entry, hidden: Container[str]) -> bool:
    return entry.kind in _MOVES and lines(entry, hidden) == [entry.text]


def digest(entries: Sequence[pb.Entry]) -> bool:
    """Of a run of moves, only where each unit ends up."""
    spent = any(secret.kind == "energy-allocated" for each in entries for secret in each.secrets)
    hidden = [*NO_NEWS, *["form-checked"] * spent]
    told = [entry for entry in entries if lines(entry, hidden)]
    for moving, group in groupby(told, lambda each: _only_moves(each, hidden)):
        run = list(group)
        last = {each.event.fact_recorded.fact.move.ship: each.number for each in run}
        for entry in run:
            if not moving or entry.number in last.values():
                tell(entry, hidden)
    return bool(told)

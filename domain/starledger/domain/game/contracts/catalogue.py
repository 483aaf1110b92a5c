"""Copying into a command what it names in a catalogue, which changes between releases."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from starledger import v1 as pb


def _unchanged(part: object) -> None:
    pass


class CatalogueResolver(NamedTuple):
    """Fills in each part of a command, in place. What is filled in already is left alone."""

    muster: Callable[[pb.Muster], None] = _unchanged
    start: Callable[[pb.Start], None] = _unchanged
    facts: Mapping[str, Callable[[pb.Fact], None]] = {}
    """By the kinds of fact that can name something in it."""
    cards: Callable[[], Sequence[pb.CatalogueCard]] = tuple
    """Those that a command can name, if the scenario deals ships from a deck."""

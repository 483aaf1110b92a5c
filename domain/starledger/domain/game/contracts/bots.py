"""How programs play a scenario, and what is told of a match between them."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from starledger import v1 as pb

Player = Callable[[pb.BoardView, pb.PromptView], pb.Order | pb.Pass]
"""Answers one of its seat's prompts with a legal order, or passes if it is not passing already."""


class MatchResult(NamedTuple):
    """What the record of a match adds up to."""

    standings: pb.Standings
    awards: Sequence[pb.AwardView]
    musters: Mapping[str, pb.Muster]
    """By player."""
    ships: Sequence[pb.Ship]
    """Each as it was last seen, in the order of their launch."""
    befell: Set[tuple[str, int]]
    """Each kind of fact, with the id of each ship that one of them changed."""
    event_counts: Mapping[str, int]
    waits: int
    """The times that play stopped for anybody."""
    ending: str
    board: pb.BoardView
    """At the end, with every secret."""


class Table(NamedTuple):
    headings: Sequence[str]
    """One that starts with ">" has its column aligned to the right."""
    rows: Iterable[Sequence[object]]


class Summary(NamedTuple):
    """What became of each ship in a match."""

    tables: Sequence[Table]
    ships: Sequence[Mapping[str, object]]
    """The same, for JSON."""


class BotSetup(NamedTuple):
    bot: Callable[[str], Player]
    """From a seed."""
    even_fleets: Callable[[int, int, int], list[pb.Muster]]
    """From the number of players, the ships of each and a seed, what each player musters."""
    summary: Callable[[MatchResult], Summary]
    players: int
    ships: int
    """With `players`, what a simulation has unless it is told otherwise."""
    fleets_worth: Callable[[int, int, int], list[pb.Muster]] | None = None
    """The same from the players, the points of each and a seed, where fleets are chosen."""
    fit: Callable[[Sequence[pb.Muster], Mapping[str, str]], None] | None = None
    """Changes fleets to keep within the rulings, where those can limit them."""

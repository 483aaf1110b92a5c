"""What a situation report needs from a rule system."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.state.board import Position


class Leg(NamedTuple):
    """One move of one unit."""

    unit: str
    start: str
    end: str


class Shot(NamedTuple):
    """Fire by one unit at one target. A report adds up those that happen at the same time."""

    unit: str
    target: str
    weapons: tuple[str, ...]
    damage: int


class Sighting(NamedTuple):
    """How one unit stands."""

    unit: str
    seat: str
    """Empty for a unit that no player controls."""
    words: str
    is_ship: bool = True


class Briefing(NamedTuple):
    legs: Callable[[pb.Event], Iterable[Leg]]
    shot: Callable[[pb.Event], Shot | None]
    is_news: Callable[[pb.Event], bool]
    """Whether an event other than a shot needs a line of its own."""
    sightings: Callable[[Position, Mapping[str, str], str], Iterable[Sighting]]
    """Every unit, given a position, the rulings and the reader's seat, which is empty for none."""

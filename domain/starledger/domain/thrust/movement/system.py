"""What the referee needs of a way of moving. There are two: cinematic and vector."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from starledger import v1 as pb
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.house_rules import HouseRules


class Written(Protocol):
    """One ship's move for a turn. As a string, it has the usual spelling."""

    @property
    def thrust(self) -> int:
        """All that it takes."""

    @property
    def turn(self) -> int:
        """In points to starboard, or to port if negative."""


M = TypeVar("M", bound=Written)


@dataclass(frozen=True)
class Movement(ABC, Generic[M]):
    house: HouseRules

    name: ClassVar[str]
    how_to_write: ClassVar[str]
    seeking_range: ClassVar[int]
    """How near to a salvo its target must end."""

    @staticmethod
    @abstractmethod
    def read(text: str) -> M: ...

    @abstractmethod
    def check(self, ship: Ship, move: M, thrust: int) -> None:
        """Refuse a move that it cannot make with so much thrust."""

    @abstractmethod
    def flown(self, track: pb.Track, move: M) -> pb.Track: ...

    @abstractmethod
    def moves(self, ship: Ship, thrust: int) -> Iterable[M]:
        """The plain ones, among which a pilot chooses."""

    @abstractmethod
    def offer(self, ship: Ship, plot: pb.PlotOptions) -> None:
        """Say what it can do with the thrust that the options give it."""

    @abstractmethod
    def set_course(self, track: pb.Track, course: int) -> None:
        """Put a ship on a clock course."""

    @abstractmethod
    def pull_ups(self, ship: Ship) -> Iterable[Callable[[pb.Track], M]]:
        """Ways to stop short of the north or south edge. Each gives the next move from anywhere."""

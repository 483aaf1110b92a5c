"""What a random player needs of each rule system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from random import Random

from starledger import v1 as pb
from starledger.common.messages import M, copied
from starledger.domain.game.state.board import Position


class RandomOrders(ABC):
    def __init__(self, random: Random, known: Position, is_legal: Callable[[pb.Order], bool]):
        self._random, self._known, self._is_legal = random, known, is_legal

    @abstractmethod
    def additions(self, asked: pb.PromptView) -> Iterator[pb.Order]:
        """Small parts of an order. They need not be legal."""

    def _chance(self, odds: float) -> bool:
        return self._random.random() < odds

    def _some(self, options: Sequence[M], odds: float) -> Iterator[M]:
        """Copies, to change."""
        return (copied(each) for each in options if self._chance(odds))

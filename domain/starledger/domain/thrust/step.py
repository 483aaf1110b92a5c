"""What every step of the turn has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.domain.thrust.battle import Arena, Battle
from starledger.domain.thrust.battle_view import BattleView

Answer = TypeVar("Answer", bound=Message)


class Step(ABC, Generic[Answer]):
    question: ClassVar[pb.Question.ValueType]
    answer: ClassVar[str]
    """The field of an Order that it takes."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena

    @abstractmethod
    def choosers(self, battle: BattleView) -> Mapping[str, list[str]]:
        """By seat or automaton, the units that may have a choice, by what is public."""

    @abstractmethod
    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None: ...

    def has_a_choice(self, battle: BattleView, options: pb.ThrustOptions) -> bool:
        """Whether what was offered leaves anything but the default, now that secrets are known."""
        return True

    def is_routine(self, battle: BattleView, seat: str) -> bool:
        """Whether all that it could do is seldom wanted, as far as the view's reader knows."""
        return False

    def default(self, battle: BattleView, seat: str, answer: Answer) -> None:
        """Fill in an empty answer. Unless a step says otherwise, the default is to do nothing."""
        return

    @abstractmethod
    def read(self, battle: BattleView, seat: str, answer: Answer) -> object:
        """What an answer means, or a refusal."""

    @abstractmethod
    def carry_out(self, battle: Battle, answers: Mapping[str, Answer]) -> bool:
        """There is an answer for each chooser. Returns whether the step is over."""

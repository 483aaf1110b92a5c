"""An order that is put together from a plan's steps, and is legal all the while."""

from abc import ABC, abstractmethod
from typing import ClassVar

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import illegal
from starledger.domain.hex.battle_view import BattleView, Ship, Unit

NO_TARGET = "There is no target for it."


class Orders(ABC):
    """For one seat, at one step of the sequence of play."""

    actions: ClassVar[tuple[str, ...]]
    """Those of the steps that it takes."""

    def __init__(self, battle: BattleView, seat: str, typed: pb.Order | None = None) -> None:
        """`typed` is an order that the player is writing now, to add to."""
        self.battle, self.seat = battle, seat
        self.order = pb.Order() if typed is None else copied(typed)
        self.makes_do = typed is None
        """A plan does as much as it can of a number that is too high. A player is refused."""

    def is_time_for(self, ship: Ship, step: pb.PlanStep) -> bool:
        return True

    @abstractmethod
    def carry_out(self, ship: Ship, step: pb.PlanStep, target: Unit | None) -> None:
        """Add a step to the order, or refuse and leave the order as it was."""

    def keep_up(self, ship: Ship, step: pb.PlanStep) -> None:  # noqa: B027
        """Do whatever a course or a defence calls for."""

    def finish(self) -> pb.Order:
        return self.order


def aimed(target: Unit | None) -> Unit:
    if target is None:
        raise illegal("orders", "target", NO_TARGET)
    return target

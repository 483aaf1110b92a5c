"""What a game needs from a rule system whose players may file plans."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.domain.game.state.board import ITSELF, Position


class Followed(NamedTuple):
    order: pb.Order
    """A legal order. If it is empty, the seat takes its default."""
    plan: pb.Plan
    """The plan as it stands after this step."""
    notes: Sequence[pb.PlanNote] = ()


class Planner(Protocol):
    """Turns plans into orders. It keeps no state, throws no dice, and sees one seat's secrets."""

    def filed(
        self, known: Position, seat: str, asked: pb.Plan
    ) -> tuple[pb.Plan, Sequence[pb.PlanNote]]:
        """The plan to keep in place of the seat's present one, or a refusal that names the line."""

    def paths(
        self, known: Position, seat: str, plan: pb.Plan, sealed: pb.Order | None
    ) -> tuple[Sequence[pb.PlannedPath], Sequence[pb.PlanNote]]:
        """For a dry run, where the plan leads. `sealed` is the seat's order for its open prompt."""

    def written(self, step: pb.PlanStep) -> str:
        """A step in the plan notation, without its ship's name."""

    def in_force(self, known: Position, seat: str) -> pb.Plan:
        """The seat's plan, less whatever has lapsed."""

    def is_under_way(self, public: Position) -> bool:
        """Whether plans can answer this step. Between turns, players are always asked."""

    def units_of(self, public: Position, seat: str) -> Sequence[str]:
        """The names of the units that a seat has to plan for."""

    def follow(self, known: Position, prompt: pb.Prompt, given: pb.Order | None = None) -> Followed:
        """Answer a prompt from the seat's plan. This never refuses.

        It is called at every step, with an empty prompt if the seat is not asked. If the player has
        `given` an order, that is the answer, whatever the plan would have done.
        """

    def review(
        self, known: Position, seat: str, news: Sequence[pb.Event]
    ) -> tuple[pb.Plan, Sequence[pb.PlanNote]]:
        """Before each step: drop what can no longer be done, and check the breaks.

        `news` is all that has happened in public since the last review. If a break has come
        about, the plan's `stopped_by` says which.
        """


def plan_of(known: Position, seat: str) -> pb.Plan | None:
    """A seat's stored plan, including any steps that have lapsed."""
    locker = known.lockers.get(seat)
    return locker.parts(pb.Plan).get(ITSELF) if locker else None

"""What a game needs from a rule system whose players may file plans."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.domain.game.state.board import ITSELF, Position


class Followed(NamedTuple):
    order: pb.Order
    """It is legal. With no kind, the seat takes its default."""
    plan: pb.Plan
    """As it stands afterwards."""
    notes: Sequence[pb.PlanNote] = ()


class Planner(Protocol):
    """It keeps no state, throws no dice, and is shown no secrets but those of the one seat."""

    def filed(
        self, known: Position, seat: str, asked: pb.Plan
    ) -> tuple[pb.Plan, Sequence[pb.PlanNote]]:
        """The plan to keep in place of the seat's present one, or a refusal that names the line."""

    def paths(
        self, known: Position, seat: str, plan: pb.Plan, sealed: pb.Order | None
    ) -> tuple[Sequence[pb.PlannedPath], Sequence[pb.PlanNote]]:
        """What a dry run shows. `sealed` is the seat's order for its open prompt."""

    def written(self, step: pb.PlanStep) -> str:
        """In the notation, without its ship."""

    def in_force(self, known: Position, seat: str) -> pb.Plan:
        """The seat's plan, less whatever has lapsed."""

    def is_under_way(self, public: Position) -> bool:
        """Whether plans can answer this step. Between turns, players are always asked."""

    def units_of(self, public: Position, seat: str) -> Sequence[str]:
        """Those that it has to plan for."""

    def follow(self, known: Position, prompt: pb.Prompt, given: pb.Order | None = None) -> Followed:
        """The seat's plan answers a prompt. It never refuses.

        It is followed at every step, with an empty prompt where the seat is not asked. An order
        that is `given` is the answer, and overrules whatever else the plan would have done.
        """

    def review(
        self, known: Position, seat: str, news: Sequence[pb.Event]
    ) -> tuple[pb.Plan, Sequence[pb.PlanNote]]:
        """Before each step: drop what can no longer be done, and check the breaks.

        `news` is all that has happened in public since the last review. If a break has come
        about, the plan's `stopped_by` says which.
        """


def plan_of(known: Position, seat: str) -> pb.Plan | None:
    """As it was last stored."""
    locker = known.lockers.get(seat)
    return locker.parts(pb.Plan).get(ITSELF) if locker else None

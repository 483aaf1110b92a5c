"""The hex system's planner, as a refereed game asks things of it."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.game.contracts.planner import Followed, plan_of
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle import Arena
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.plans.breaks import review_breaks
from starledger.domain.hex.plans.filing import file_plan
from starledger.domain.hex.plans.following import follow
from starledger.domain.hex.plans.paths import Flight
from starledger.domain.hex.plans.rehearsal import rehearse
from starledger.domain.hex.plans.reviewing import review_steps
from starledger.domain.hex.plans.running_plan import RunningPlan
from starledger.domain.hex.plans.steps import Phase, phase_of
from starledger.domain.hex.plans.writing import step_text


class HexPlanner:
    """See `game.contracts.planner.Planner`."""

    def __init__(self, house: HouseRules, arena: Arena) -> None:
        self._house, self._arena = house, arena

    def _running(self, known: Position, seat: str) -> RunningPlan:
        return RunningPlan(BattleView(known, self._house), seat, plan_of(known, seat) or pb.Plan())

    def filed(
        self, known: Position, seat: str, asked: pb.Plan
    ) -> tuple[pb.Plan, Sequence[pb.PlanNote]]:
        return file_plan(BattleView(known, self._house), seat, asked, self.in_force(known, seat))

    def paths(
        self, known: Position, seat: str, plan: pb.Plan, sealed: pb.Order | None
    ) -> tuple[Sequence[pb.PlannedPath], Sequence[pb.PlanNote]]:
        flight = Flight(*rehearse(known, self._house, self._arena), seat, plan)
        flight.fly(sealed)
        return list(flight.paths.values()), flight.warnings

    def written(self, step: pb.PlanStep) -> str:
        return step_text(step)

    def in_force(self, known: Position, seat: str) -> pb.Plan:
        return self._running(known, seat).plan

    def is_under_way(self, public: Position) -> bool:
        return phase_of(BattleView(public, self._house).cursor) is not Phase.BETWEEN_TURNS

    def units_of(self, public: Position, seat: str) -> Sequence[str]:
        return [each.name for each in BattleView(public, self._house).vessels_of(seat)]

    def follow(self, known: Position, prompt: pb.Prompt, given: pb.Order | None = None) -> Followed:
        running = self._running(known, prompt.seat)
        order = follow(running, given)
        return Followed(order, running.plan, running.notes)

    def review(
        self, known: Position, seat: str, news: Sequence[pb.Event]
    ) -> tuple[pb.Plan, Sequence[pb.PlanNote]]:
        running = self._running(known, seat)
        review_steps(running)
        if running.plan.breaks:
            review_breaks(running, news)
        return running.plan, running.notes

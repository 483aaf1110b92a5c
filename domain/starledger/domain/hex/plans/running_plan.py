"""A seat's plan, as it is worked through."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.plans.courses import is_superseded
from starledger.domain.hex.plans.steps import stands
from starledger.domain.hex.plans.writing import step_text, write_plan


def in_turn(plan: pb.Plan, turn: int) -> pb.Plan:
    """What stands of it, if it is from an earlier turn."""
    if plan.turn == turn:
        return plan
    kept = pb.Plan(turn=turn, breaks=plan.breaks)
    for step in plan.steps:
        if stands(step) and not step.state and not is_superseded(step, plan.steps):
            kept.steps.append(step)
            kept.steps[-1].from_impulse = 0
    for each in kept.breaks:
        if each.dropped:
            del each.holding[:]
    kept.text = write_plan(kept)
    return kept


def drop_note(step: pb.PlanStep) -> pb.PlanNote:
    text = f'{step.ship} drops "{step_text(step)}". {step.cause}'
    return pb.PlanNote(line=step.line, text=text, dropped=True)


class RunningPlan:
    """The stored plan is shared, so it is copied when it first changes, and only then."""

    def __init__(self, battle: BattleView, seat: str, stored: pb.Plan) -> None:
        self.battle, self.seat, self._stored = battle, seat, stored
        self.plan = in_turn(stored, battle.now.turn)
        self.notes: list[pb.PlanNote] = []

    def pending(self) -> list[tuple[int, pb.PlanStep]]:
        """Each with its index."""
        return [each for each in enumerate(self.plan.steps) if not each[1].state]

    def edit(self) -> pb.Plan:
        if self.plan is self._stored:
            self.plan = copied(self.plan)
        return self.plan

    def end(self, index: int, cause: str = "") -> None:
        """With a cause it is dropped, and otherwise done."""
        plan = self.edit()
        step = plan.steps[index]
        step.state, step.cause = pb.STEP_STATE_DROPPED if cause else pb.STEP_STATE_DONE, cause
        step.ended.turn, step.ended.impulse = self.battle.now
        del step.holding[:]
        plan.text = write_plan(plan)
        if cause:
            self.notes.append(drop_note(step))

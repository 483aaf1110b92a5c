"""Taking a new plan in place of an old one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.refusal import impossible
from starledger.common.words import fold, listed
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.plans.breaks import holding
from starledger.domain.hex.plans.checking import check_break, check_step, only_ship
from starledger.domain.hex.plans.courses import by_precedence, is_plain_course
from starledger.domain.hex.plans.reading import Reader, check_size
from starledger.domain.hex.plans.steps import is_conditional, next_chance
from starledger.domain.hex.plans.targets import meeting_condition
from starledger.domain.hex.plans.writing import step_text, write_plan


def file_plan(
    battle: BattleView, seat: str, asked: pb.Plan, old: pb.Plan
) -> tuple[pb.Plan, list[pb.PlanNote]]:
    reader = Reader(battle.helms, battle.now.impulse)
    reader.read(asked)
    plan, problems, turn = reader.plan, reader.problems, battle.now.turn
    if plan.turn not in (0, turn):
        raise impossible("plan", f"The plan is for turn {plan.turn}, and it is turn {turn}.")
    for step in plan.steps:
        with problems.on_line(step.line):
            step.ship = step.ship or only_ship(battle, seat)
    notes = []
    for step, earlier in zip(plan.steps, _forerunners(plan.steps, old.steps), strict=True):
        if earlier is not None:
            notes += _inherit(step, earlier)
        elif step.ship:
            with problems.on_line(step.line):
                check_step(battle, seat, step)
                notes += _remember(battle, step)
    for each in plan.breaks:
        with problems.on_line(each.line):
            check_break(battle, seat, each)
            each.holding.extend(holding(battle, seat, plan, each))
    problems.refuse()
    plan.turn, plan.stopped_by, plan.text = turn, old.stopped_by, write_plan(plan)
    check_size(plan)
    notes += (*_idle_courses(battle, plan), *_breaks_that_hold(plan))
    return plan, sorted(notes, key=lambda note: note.line)


def _identity(step: pb.PlanStep) -> tuple[str, str]:
    return fold(step.ship), fold(step_text(step))


def _forerunners(
    steps: Sequence[pb.PlanStep], old: Sequence[pb.PlanStep]
) -> Iterator[pb.PlanStep | None]:
    """For each step, the same one in the old plan. Of several, those that are over are let go."""
    keys, same = [_identity(step) for step in steps], dict[tuple[str, str], list[pb.PlanStep]]()
    for step in old:
        same.setdefault(_identity(step), []).append(step)
    wanted = Counter(keys)
    heirs = {key: iter(each[-wanted[key] :]) for key, each in same.items() if wanted[key]}
    return (next(heirs[key], None) if key in heirs else None for key in keys)


def _inherit(step: pb.PlanStep, earlier: pb.PlanStep) -> list[pb.PlanNote]:
    line = step.line
    step.CopyFrom(earlier)
    step.line = line
    if not step.state:
        return []
    is_dropped = step.state == pb.STEP_STATE_DROPPED
    fate = f"was {'dropped' if is_dropped else 'done'} at {Time.of(step.ended)}"
    text = f'"{step_text(step)}" {fate}, and is not tried again. {step.cause}'
    return [pb.PlanNote(line=line, text=text.strip(), dropped=is_dropped)]


def _remember(battle: BattleView, step: pb.PlanStep) -> list[pb.PlanNote]:
    """Note what its condition holds for already."""
    if not is_conditional(step) or not (met := meeting_condition(battle.ship(step.ship), step)):
        return []
    step.holding.extend(unit.name for unit in met)
    at_once = copied(step)
    at_once.ClearField("within")
    at_once.impulse, at_once.from_impulse = next_chance(battle, step), 0
    if step.HasField("move") or at_once.impulse > battle.house.turn_length:
        at_once.impulse = 0
    if step_text(at_once).endswith(f" of {step.target}"):
        at_once.target = ""
    text = (
        f"The condition holds already for {listed(step.holding)}, and counts only when it comes "
        f'about anew. To act now, write "{step_text(at_once)}".'
    )
    return [pb.PlanNote(line=step.line, text=text)]


def _idle_courses(battle: BattleView, plan: pb.Plan) -> Iterator[pb.PlanNote]:
    """Those that wait behind one that never ends."""
    plain = [step for step in plan.steps if is_plain_course(step) and not step.state]
    for step in plain:
        own = (each for each in plain if each.ship == step.ship)
        first = by_precedence(own, max(step.from_impulse, battle.now.impulse))[0]
        is_queued = (
            first.course.heading == pb.HEADING_FOR and first.from_impulse == step.from_impulse
        )
        if first != step and not is_queued:
            text = f'"{step_text(first)}" comes before this course, for as long as it stands.'
            yield pb.PlanNote(line=step.line, text=text)


def _breaks_that_hold(plan: pb.Plan) -> Iterator[pb.PlanNote]:
    for each in plan.breaks:
        if each.holding and each.WhichOneof("condition") in ("range", "seeker_range"):
            names = listed(list(dict.fromkeys(pair.split("\n")[1] for pair in each.holding)))
            text = f"This holds already for {names}, and stops play only when it comes about anew."
            yield pb.PlanNote(line=each.line, text=text)

"""Filing plans, and following them."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.game.contracts.planner import Planner, plan_of
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.state.board import ITSELF


def _planning_seats(draft: Draft) -> Iterator[tuple[Planner, str]]:
    if planner := draft.rules.planner:
        lockers = draft.play.lockers
        yield from ((planner, seat) for seat in draft.play.seats if lockers[seat].parts(pb.Plan))


def checked_plan(draft: Draft, seat: str, asked: pb.Plan, given: pb.Order | None) -> pb.Event:
    """Check a plan, and make the secret event that files it.

    `given` is the seat's order for its open prompt, if any.
    """
    planner, known = draft.scenario.planner(draft.game.rulings), draft.game.known_to(seat)
    plan, notes = planner.filed(known, seat, asked)
    filed = pb.PlanFiled(text=plan.text, notes=notes)
    if plan.breaks and draft.game.created.setup.pacing != pb.PACING_BREAKS:
        filed.notes.add(line=plan.breaks[0].line, text="Breaks do nothing at this game's pacing.")
    if draft.dry_run:
        paths, warnings = planner.paths(known, seat, plan, given)
        filed.paths.extend(paths)
        filed.notes.extend(warnings)
    return pb.Event(plan_filed=filed, changes=pb.Changes(pieces=[pb.Piece(name=ITSELF, plan=plan)]))


def _keep(umpire: Umpire, seat: str, plan: pb.Plan, notes: Sequence[pb.PlanNote]) -> None:
    kept = umpire.play.lockers[seat].parts(pb.Plan)[ITSELF]
    if plan is not kept and plan != kept:
        umpire.put(ITSELF, plan, seat)
    for note in notes:
        umpire.confide(seat, pb.Event(plan_noted=note))


def with_plans(
    draft: Draft, umpire: Umpire, prompts: Sequence[pb.Prompt], orders: Mapping[str, pb.Order]
) -> dict[str, pb.Order]:
    """The orders for a step. A seat that gave none, or an empty one, follows its plan."""
    orders, asked = dict(orders), {prompt.seat: prompt for prompt in prompts}
    for planner, seat in _planning_seats(draft):
        prompt = asked.get(seat) or pb.Prompt(seat=seat)
        given = orders[seat] if seat in orders and orders[seat].WhichOneof("kind") else None
        order, plan, notes = planner.follow(draft.game.known_to(seat), prompt, given)
        _keep(umpire, seat, plan, notes)
        if order.WhichOneof("kind"):
            orders[seat] = order
    return orders


def review_plans(draft: Draft, umpire: Umpire, news: Sequence[pb.Event], *, stop: bool) -> set[str]:
    """Bring each plan up to date, and return the seats whose breaks have been triggered.

    Unless play can `stop` for breaks, they are cleared, and no seat is returned.
    """
    breaking = set()
    for planner, seat in _planning_seats(draft):
        plan, notes = planner.review(draft.game.known_to(seat), seat, news)
        if plan.stopped_by and stop:
            breaking.add(seat)
        elif plan.stopped_by:
            plan = _under_way_again(plan)
        _keep(umpire, seat, plan, notes)
    return breaking


def _under_way_again(plan: pb.Plan) -> pb.Plan:
    plan = copied(plan)
    plan.stopped_by = ""
    return plan


def end_breaks(draft: Draft, umpire: Umpire) -> None:
    for _, seat in _planning_seats(draft):
        if (plan := plan_of(draft.game.known_to(seat), seat)) and plan.stopped_by:
            umpire.put(ITSELF, _under_way_again(plan), seat)

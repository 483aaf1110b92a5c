"""Working through a plan's steps, at one step of the sequence of play."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.plans.activities import ActivityOrders, BidOrders
from starledger.domain.hex.plans.fire import FireOrders
from starledger.domain.hex.plans.moves import MoveOrders, TacOrders
from starledger.domain.hex.plans.orders import NO_TARGET, Orders
from starledger.domain.hex.plans.reviewing import why_lost
from starledger.domain.hex.plans.running_plan import RunningPlan
from starledger.domain.hex.plans.steps import is_conditional
from starledger.domain.hex.plans.targets import candidates, in_range, meeting_condition

OVERRULED = "An order was given in its place."

ORDERS: dict[pb.HexStep.ValueType, type[Orders]] = {
    pb.HEX_STEP_MOVE: MoveOrders,
    pb.HEX_STEP_TAC: TacOrders,
    pb.HEX_STEP_ACTIVITY: ActivityOrders,
    pb.HEX_STEP_TRACTOR: BidOrders,
    pb.HEX_STEP_FIRE: FireOrders,
}


def follow(running: RunningPlan, given: pb.Order | None = None) -> pb.Order:
    battle = running.battle
    kind = ORDERS.get(battle.cursor.step)
    steps = [x for x in running.pending() if kind and x[1].WhichOneof("action") in kind.actions]
    if kind is None or not steps:
        return given or pb.Order()
    orders, done, now = kind(battle, running.seat), [], battle.now.impulse
    for index, step in steps:
        if step.impulse not in (0, now) or why_lost(battle, running.seat, step):
            continue
        ship = battle.ship(step.ship)
        if not orders.is_time_for(ship, step):
            continue
        if step.WhichOneof("action") in ("course", "defence"):
            if step.from_impulse <= now:
                orders.keep_up(ship, step)
        elif _is_done(running, orders, index, ship, step):
            done.append(index)
    order = orders.finish()
    is_overruled = given is not None and _kind_alone(given) != order
    for index in done:
        running.end(index, OVERRULED if is_overruled else "")
    return given or order


def _kind_alone(order: pb.Order) -> pb.Order:
    return pb.Order(**{field.name: x for field, x in order.ListFields() if field.containing_oneof})


def _is_done(
    running: RunningPlan, orders: Orders, index: int, ship: Ship, step: pb.PlanStep
) -> bool:
    """If its time has come, try it. One that has had its only chance is dropped."""
    has_begun = step.from_impulse <= running.battle.now.impulse
    targets: Sequence[Unit | None]
    if is_conditional(step):
        if not (targets := _newly_met(running, index, ship, step, has_begun=has_begun)):
            return False
    elif not has_begun:
        return False
    else:
        targets = in_range(ship, step) or ([] if step.HasField("within") else [None])
    causes = []
    for target in targets:
        try:
            orders.carry_out(ship, step, target)
        except Refusal as refusal:
            causes.append(refusal.message)
        else:
            if not step.always:
                return True
    if step.impulse or is_conditional(step):
        running.end(index, causes[0] if causes else why_out_of_range(ship, step))
    return False


def _newly_met(
    running: RunningPlan, index: int, ship: Ship, step: pb.PlanStep, *, has_begun: bool
) -> list[Unit]:
    """A step remembers only what has held ever since it was filed."""
    met, held = meeting_condition(ship, step), step.holding[:]
    if (still := [name for name in held if any(name == each.name for each in met)]) != held:
        running.edit().steps[index].holding[:] = still
    return [each for each in met if each.name not in held] if has_begun else []


def why_out_of_range(ship: Ship, step: pb.PlanStep) -> str:
    if nearest := next(iter(candidates(ship, step)), None):
        return f"{nearest.name} is at range {ship.range_to(nearest)}."
    return NO_TARGET

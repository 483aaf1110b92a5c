"""Before each step of the sequence of play: ending the steps that can no longer be done."""

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.plans.courses import by_precedence, is_plain_course
from starledger.domain.hex.plans.running_plan import RunningPlan
from starledger.domain.hex.plans.steps import next_chance
from starledger.domain.hex.plans.targets import target_named
from starledger.domain.hex.space.map import HEXES


def is_hostile(step: pb.PlanStep) -> bool:
    """Whether its target must be an enemy."""
    if step.HasField("activity"):
        activity = step.activity
        return bool(activity.probings or any(each.raid for each in activity.transports))
    return step.WhichOneof("action") in ("fire", "launch")


def why_lost(battle: BattleView, seat: str, step: pb.PlanStep) -> str:
    """A sentence, if its ship or its target is gone or has changed hands."""
    ship, target = step.ship, step.target
    if ship not in battle.helms:
        return f"{ship} has left play."
    if (owner := battle.ship(ship).seat) != seat:
        return f"{ship} is {owner}'s now."
    if target in battle.helms:
        is_ours = battle.unit(target).side == battle.sides[seat]
        return f"{target} is not an enemy." if is_ours and is_hostile(step) else ""
    return f"{target} has left play." if target and target not in HEXES else ""


def review_steps(running: RunningPlan) -> None:
    battle, now = running.battle, running.battle.now.impulse
    for index, step in running.pending():
        if cause := why_lost(battle, running.seat, step):
            running.end(index, cause)
        elif 0 < step.impulse <= now and step.impulse < next_chance(battle, step):
            missed = "There was no such auction" if step.HasField("bid") else "It had no chance"
            running.end(index, f"{missed} on impulse {step.impulse}.")
        elif step.course.heading == pb.HEADING_FOR and _is_reached(running, step):
            running.end(index)


def _is_reached(running: RunningPlan, step: pb.PlanStep) -> bool:
    """A ship that has no other course to go on to stays near its hex."""
    battle = running.battle
    if battle.ship(step.ship).hex != target_named(battle, step.target).hex:
        return False
    own = (x for _, x in running.pending() if x.ship == step.ship and is_plain_course(x))
    plain = by_precedence(own, battle.now.impulse)
    return len(plain) > 1 and plain[0] == step and plain[1].from_impulse == step.from_impulse

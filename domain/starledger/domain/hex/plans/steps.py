"""The kinds of step, and where each comes in the sequence of play."""

from enum import IntEnum, auto

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView

MOST_CHARACTERS = 20_000
MOST_STEPS = 200
MOST_BREAKS = 20
MOST_WEAPONS = 100
"""In one step."""
AS_MANY_AS_CAN = 99
"""Of boarding parties or labs."""


class Phase(IntEnum):
    """The parts of an impulse."""

    BETWEEN_TURNS = auto()
    OPENING_AUCTION = auto()
    MOVE = auto()
    TAC = auto()
    ACTIVITY = auto()
    AUCTION = auto()
    FIRE = auto()


_PHASES = {
    pb.HEX_STEP_MOVE: Phase.MOVE,
    pb.HEX_STEP_TAC: Phase.TAC,
    pb.HEX_STEP_ACTIVITY: Phase.ACTIVITY,
    pb.HEX_STEP_TRACTOR: Phase.AUCTION,
    pb.HEX_STEP_FIRE: Phase.FIRE,
}
_LAST_CHANCES = {"move": Phase.TAC, "bid": Phase.AUCTION, "fire": Phase.FIRE, "web": Phase.FIRE}


def phase_of(cursor: pb.HexCursor) -> Phase:
    phase = _PHASES.get(cursor.step, Phase.BETWEEN_TURNS)
    return Phase.OPENING_AUCTION if phase is Phase.AUCTION and not cursor.turn_begun else phase


def kind_of(step: pb.PlanStep) -> str:
    """The field of its action or, for an activity, of that."""
    action = step.WhichOneof("action") or ""
    if action == "activity":
        return next((str(field.name) for field, _ in step.activity.ListFields()), "")
    return action


def stands(step: pb.PlanStep) -> bool:
    """Whether it lasts from turn to turn."""
    return step.always or step.WhichOneof("action") in ("course", "defence")


def is_conditional(step: pb.PlanStep) -> bool:
    """Whether it waits for a change. On any other step, a range is a plain limit."""
    return step.HasField("within") and not step.impulse and not stands(step)


def next_chance(battle: BattleView, step: pb.PlanStep) -> int:
    """The first impulse on which such a step could still be done."""
    is_past = phase_of(battle.cursor) > _LAST_CHANCES.get(kind_of(step), Phase.ACTIVITY)
    return battle.now.impulse + is_past

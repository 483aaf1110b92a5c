"""Holding a prize, and what it may use in each turn. The referee and the scorer both go by this."""

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.thrust.battle_view import EVERYTHING

FIRST_ROW = 3
WEAPONS_ROW = 4
ESCAPES, HUNTS_BOARDERS, HUNTS_EVERYBODY, OBEYS = range(3, 7)
"""An automaton's rolls. Any lower is a normal salvage."""


def row_allowance(row: int) -> pb.Allowance:
    """The waking table. Its rows are cumulative."""
    return pb.Allowance(
        core=row >= FIRST_ROW,
        thrust_halves=min(max(row - 2, 0), 2),
        screens=max(row - 3, 0) if row < 6 else None,
        firecons=max(row - 3, 0),
        weapons=row >= WEAPONS_ROW,
        auxiliaries=row >= 6,
        cloak=row >= 7,
    )


def row_in(salvage: pb.Salvage, turn: int) -> int:
    """0 in the turn of boarding, and while nobody holds it."""
    hold = salvage.hold
    return hold.row + max(turn - hold.turn, 0) if salvage.HasField("hold") else 0


def _roused(salvage: pb.Salvage, turn: int) -> int:
    """The automaton's roll, while that is in force."""
    automaton = salvage.automaton
    return automaton.roll if turn > automaton.turn and not automaton.subdued else 0


def is_awake(salvage: pb.Salvage, turn: int) -> bool:
    """Whether an automaton commands itself."""
    return ESCAPES <= _roused(salvage, turn) < OBEYS


def is_locked_out(salvage: pb.Salvage) -> bool:
    return bool(salvage.card) and CARDS[salvage.card].locked_out and not salvage.unlocked


def allowance_in(salvage: pb.Salvage, turn: int) -> pb.Allowance:
    if is_awake(salvage, turn) or (_roused(salvage, turn) == OBEYS and salvage.HasField("hold")):
        return EVERYTHING
    allowance = row_allowance(row_in(salvage, turn))
    allowance.weapons &= not is_locked_out(salvage)
    allowance.core |= not salvage.derelict  # A privateer was never dormant.
    return allowance


def rouse(salvage: pb.Salvage, turn: int, side: str, roll: int) -> None:
    salvage.automaton.CopyFrom(pb.Automaton(roll=roll, turn=turn, side=side))


def take(salvage: pb.Salvage, turn: int, side: str) -> None:
    """A new holder starts from zero."""
    automaton = salvage.automaton
    if is_awake(salvage, turn) or (automaton.roll == OBEYS and side != automaton.side):
        automaton.subdued = True
    salvage.hold.CopyFrom(pb.Hold(turn=turn))


def contest(salvage: pb.Salvage, turn: int) -> None:
    """Before the first row the count starts again, and from then on it waits a turn."""
    if salvage.HasField("hold"):
        row = row_in(salvage, turn)
        paused = pb.Hold(turn=turn + 1, row=row)
        salvage.hold.CopyFrom(paused if row >= FIRST_ROW else pb.Hold(turn=turn))


def leave_empty(salvage: pb.Salvage, turn: int) -> None:
    if is_awake(salvage, turn) or (salvage.automaton.roll == OBEYS and salvage.HasField("hold")):
        salvage.automaton.subdued = True
    salvage.ClearField("hold")


def allowance_told(allowance: pb.Allowance) -> str:
    if allowance == EVERYTHING:
        return "everything"
    if not allowance.thrust_halves:
        return "nothing"
    if allowance.thrust_halves == 1:
        return "half thrust, with its power core, bridge and life support"
    is_capped = allowance.HasField("screens")
    screens = count(allowance.screens, "screen") if is_capped else "all screens"
    parts = ["full thrust", screens, count(allowance.firecons, "fire control")]
    parts += ["all weapons" if allowance.weapons else "no weapons, for they are locked out"]
    parts += ["sensors", "ECM", "hangars"] * allowance.auxiliaries + ["cloak"] * allowance.cloak
    return listed(parts)

"""Refits, as they are named at the command line."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import fold, listed


def refits_taken(designs: Sequence[pb.HexDesign], chosen: Sequence[str]) -> list[list[str]]:
    """Each ship takes those of the chosen refits that it has."""
    offered = {fold(refit.name): refit.name for design in designs for refit in design.refits}
    for name in chosen:
        if fold(name) not in offered:
            choices = listed([f'"{each}"' for each in offered.values()], "or")
            advice = f"Choose from {choices}." if offered else "There are none to take."
            raise bad_value("refit", f'There is no refit called "{name[:40]}". {advice}')
    wanted = set(map(fold, chosen))
    return [[refit.name for refit in each.refits if fold(refit.name) in wanted] for each in designs]

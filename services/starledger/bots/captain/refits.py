"""SG.44: which refits a new ship takes."""

from bisect import bisect_left
from collections.abc import Iterable

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.common.refusal import Refusal
from starledger.domain.hex.ships.design import TOP_BPV
from starledger.domain.hex.ships.shipyard import refitted


def ready(situation: Situation, option: pb.BerthOption) -> pb.Readied:
    """All that fit within its size class, since the next class up scores less for every hit."""
    battle, readied = situation.battle, pb.Readied(berth=option.berth)
    design = battle.board.parts(pb.Berth)[option.berth].design
    hulls = design.flotilla or 1
    size = hulls * option.bpv + sum(ship.design.sheet.bpv for ship in battle.ships_of(option.seat))
    for refit in sorted(option.refits, key=lambda each: -each.bpv):
        fits = bisect_left(TOP_BPV, size + hulls * refit.bpv) <= bisect_left(TOP_BPV, size)
        if fits and _go_together(design, [*readied.refits, refit.name]):
            size += hulls * refit.bpv
            readied.refits.append(refit.name)
    return readied


def _go_together(design: pb.HexDesign, refits: Iterable[str]) -> bool:
    """Each is sound alone, but two may need the same boxes."""
    try:
        refitted(design, refits)
    except Refusal:
        return False
    return True

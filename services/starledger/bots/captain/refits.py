"""SG.44: which refits a new ship takes."""

from bisect import bisect_left

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.domain.hex.design import TOP_BPV


def ready(situation: Situation, option: pb.BerthOption) -> pb.Readied:
    """All that fit within its size class, since the next class up scores less for every hit."""
    field, readied = situation.field, pb.Readied(berth=option.berth)
    hulls = field.board.parts(pb.Berth)[option.berth].design.flotilla or 1
    size = hulls * option.bpv + sum(ship.design.sheet.bpv for ship in field.ships_of(option.seat))
    for refit in sorted(option.refits, key=lambda each: -each.bpv):
        if bisect_left(TOP_BPV, size + hulls * refit.bpv) <= bisect_left(TOP_BPV, size):
            size += hulls * refit.bpv
            readied.refits.append(refit.name)
    return readied

"""What the rules make of a design, for whoever draws its sheet."""

from bisect import bisect_left

from starledger import v1 as pb
from starledger.domain.hex.movement.speed import TOP_WARP_SPEED
from starledger.domain.hex.movement.turn_modes import turn_mode
from starledger.domain.hex.ships.boxes import COUNTED
from starledger.domain.hex.ships.design import BANDS, TOP_BPV, design_of


def layout_of(design: pb.HexDesign) -> pb.HexLayout:
    return pb.HexLayout(
        band=BANDS[bisect_left(TOP_BPV, design.bpv)],
        nimble=design_of(design).nimble,
        systems=[box for box in COUNTED if design.boxes.get(box)],
        turn_modes=[
            pb.TurnMode(speed=speed, hexes=hexes)
            for speed in range(1, TOP_WARP_SPEED + 2)
            if (hexes := turn_mode(design, speed)) > turn_mode(design, speed - 1)
        ],
    )

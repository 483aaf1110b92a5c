"""A hex design as the server would describe it, for showing with no server."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.hex.ships.layout import layout_of
from starledger.domain.hex.ships.shipyard import refitted


def laid_out(design: pb.HexDesign, refits: Sequence[str] = ()) -> tuple[pb.HexDesign, pb.HexLayout]:
    """With those refits made."""
    design = refitted(design, refits) if refits else design
    return design, layout_of(design)

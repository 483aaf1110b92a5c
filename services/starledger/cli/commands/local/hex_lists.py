"""Hex designs with no server: as a table, as sheets and as JSON."""

from collections.abc import Iterable, Sequence
from json import loads

from google.protobuf.json_format import MessageToJson

from starledger import v1 as pb
from starledger.app.offline.designs import laid_out
from starledger.cli.render.terminal import table
from starledger.cli.systems.hex import ship_sheet
from starledger.cli.systems.hex.refits import refits_taken


def band(design: pb.HexDesign) -> str:
    return laid_out(design)[1].band


def draw(design: pb.HexDesign) -> str:
    return ship_sheet.draw(*laid_out(design))


def with_refits(designs: Sequence[pb.HexDesign], chosen: Sequence[str]) -> list[pb.HexDesign]:
    pairs = zip(designs, refits_taken(designs, chosen), strict=True)
    return [laid_out(design, taken)[0] for design, taken in pairs]


def _in_order(design: pb.HexDesign) -> object:
    """Protobuf gives a map's keys in another order on each run."""
    text = MessageToJson(
        design,
        always_print_fields_with_no_presence=True,
        preserving_proto_field_name=True,
        sort_keys=True,
    )
    return loads(text)


def summary(design: pb.HexDesign) -> dict[str, object]:
    return {
        "name": design.name,
        "system": "hex",
        "points": design.bpv,
        "navy": design.navy,
        "class": band(design),
        "cadet": design.cadet,
        "design": _in_order(design),
    }


def show_designs(designs: Iterable[pb.HexDesign]) -> None:
    table(("Name", "Navy", "Class", ">BPV", "Turn", "Refits"), map(_row, designs))


def _row(design: pb.HexDesign) -> Sequence[object]:
    size = band(design) + (" (cadet)" if design.cadet else "")
    refits = ", ".join(refit.name for refit in design.refits)
    return design.name, design.navy, size, design.bpv, design.turn_mode, refits

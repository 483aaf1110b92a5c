"""Browsing the catalogue, and checking a ship file."""

import os
from collections.abc import Iterable, Sequence
from json import loads
from pathlib import Path
from typing import Annotated

import typer
from google.protobuf.json_format import MessageToJson

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.hex.ship_sheet import band, draw
from starledger.cli.options import Commands
from starledger.cli.terminal import Json, emit, notice, say, table
from starledger.domain.game.refusal import Refusal, bad_value, not_found
from starledger.domain.game.words import fold, listed
from starledger.domain.hex.design import BANDS
from starledger.domain.hex.shipyard import refitted
from starledger.formats.catalogue import catalogue, find_design
from starledger.formats.ship_file import MAX_BYTES, ShipFile, read_ship_file

commands = Commands("Browse the catalogue of ships, and check your own.")


def designs_named(name_or_file: str) -> ShipFile:
    """The catalogue's design of this name, or else every design in this file."""
    try:
        return ShipFile([find_design(name_or_file)], [])
    except Refusal:
        path = Path(name_or_file)
        is_path = name_or_file == "-" or path.suffix or path.name != name_or_file
        # Unlike Path.exists, this does not raise for a name that is too long.
        if not is_path and not (name_or_file and os.path.lexists(path)):
            raise
    return read_ship_file(files.read(path, MAX_BYTES))


def _in_order(design: pb.HexDesign) -> object:
    """Protobuf gives a map's keys in another order on each run."""
    text = MessageToJson(
        design,
        always_print_fields_with_no_presence=True,
        preserving_proto_field_name=True,
        sort_keys=True,
    )
    return loads(text)


def _json(designs: Iterable[pb.HexDesign], notices: Sequence[str]) -> dict[str, object]:
    ships = [
        {
            "name": design.name,
            "system": "hex",
            "points": design.bpv,
            "navy": design.navy,
            "class": band(design),
            "cadet": design.cadet,
            "design": _in_order(design),
        }
        for design in designs
    ]
    return {"ships": ships, "notices": notices}


def _matching(words: Sequence[str], known: Sequence[str], field: str, *, part: bool) -> set[str]:
    """Those that the words name; all of them if there are no words."""
    chosen: set[str] = set()
    for word in map(fold, words):
        found = {each for each in known if word == fold(each) or (part and word in fold(each))}
        if not found:
            choices = listed(known, "or")
            raise not_found(field, f'There is no {field} "{word[:40]}". Choose from {choices}.')
        chosen |= found
    return chosen or set(known)


@commands.add("list")
def list_ships(
    navy: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this navy. Part of it will do.")
    ] = None,
    size: Annotated[
        list[str] | None,
        typer.Option("--class", metavar="CLASS", help=f"Only {listed(BANDS, 'or')}."),
    ] = None,
    cadet: Annotated[
        bool | None, typer.Option("--cadet/--no-cadet", help="Only cadet-scale ships, or none.")
    ] = None,
    json: Json = False,
) -> None:
    """List the designs in the catalogue."""
    designs = catalogue()
    navies = _matching(navy or (), sorted({each.navy for each in designs}), "navy", part=True)
    bands = _matching(size or (), BANDS, "class", part=False)
    designs = [
        design
        for design in designs
        if design.navy in navies and band(design) in bands and cadet in (None, design.cadet)
    ]
    if json:
        emit(_json(designs, []))
    elif designs:
        table(("Name", "Navy", "Class", ">BPV", "Turn", "Refits"), map(_row, designs))
    else:
        notice("No design in the catalogue is all of those.")


def _row(design: pb.HexDesign) -> Sequence[object]:
    size = band(design) + (" (cadet)" if design.cadet else "")
    refits = ", ".join(refit.name for refit in design.refits)
    return design.name, design.navy, size, design.bpv, design.turn_mode, refits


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


def _with_refits(designs: Sequence[pb.HexDesign], chosen: Sequence[str]) -> list[pb.HexDesign]:
    pairs = zip(designs, refits_taken(designs, chosen), strict=True)
    return [refitted(design, taken) if taken else design for design, taken in pairs]


@commands.add("show")
def show_ships(
    name_or_file: Annotated[
        str, typer.Argument(metavar="NAME_OR_FILE", help="A catalogue design, or a ship file.")
    ],
    refit: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Make this refit first.")
    ] = None,
    json: Json = False,
) -> None:
    """Draw a ship's sheet."""
    designs, notices = designs_named(name_or_file)
    designs = _with_refits(designs, refit or ())
    if json:
        emit(_json(designs, notices))
        return
    say("\n\n".join(map(draw, designs)))
    for text in notices:
        notice(f"Warning: {text}")

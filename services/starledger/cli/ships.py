"""Browsing the catalogue, and checking a ship file."""

from collections.abc import Iterable, Sequence
from json import loads
from typing import Annotated, Literal

import typer
from google.protobuf.json_format import MessageToJson

from starledger import v1 as pb
from starledger.cli.hex.ship_sheet import band, draw
from starledger.cli.options import Commands
from starledger.cli.ship_finder import designs_named, ships_named, thrust_designs_named
from starledger.cli.terminal import Json, emit, emit_file, notice, say, table
from starledger.cli.thrust import ship_lists, ship_sheet
from starledger.domain.game.refusal import bad_value, not_found
from starledger.domain.game.words import fold, listed
from starledger.domain.hex.design import BANDS
from starledger.domain.hex.shipyard import refitted
from starledger.formats import thrust_catalogue
from starledger.formats.catalogue import catalogue
from starledger.formats.thrust_file import ThrustFile, write_thrust_file

__all__ = ["commands", "designs_named", "refits_taken", "thrust_designs_named"]

commands = Commands("Browse the catalogue of ships, and check your own.")


def _in_order(design: pb.HexDesign) -> object:
    """Protobuf gives a map's keys in another order on each run."""
    text = MessageToJson(
        design,
        always_print_fields_with_no_presence=True,
        preserving_proto_field_name=True,
        sort_keys=True,
    )
    return loads(text)


def _summary(design: pb.HexDesign) -> dict[str, object]:
    return {
        "name": design.name,
        "system": "hex",
        "points": design.bpv,
        "navy": design.navy,
        "class": band(design),
        "cadet": design.cadet,
        "design": _in_order(design),
    }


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
    system: Annotated[
        Literal["hex", "thrust"] | None, typer.Option(help="Only this rule system's.")
    ] = None,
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
    """List the designs in the catalogue. Navies, classes and cadet ships are the hex system's."""
    designs = catalogue()
    navies = _matching(navy or (), sorted({each.navy for each in designs}), "navy", part=True)
    bands = _matching(size or (), BANDS, "class", part=False)
    designs = [
        design
        for design in designs
        if design.navy in navies and band(design) in bands and cadet in (None, design.cadet)
    ]
    filtered = navy or size or cadet is not None
    designs = [] if system == "thrust" else designs
    thrust = [] if system == "hex" or filtered else thrust_catalogue.designs()
    if json:
        emit({"ships": [*map(_summary, designs), *map(ship_lists.summary, thrust)], "notices": []})
        return
    if designs:
        table(("Name", "Navy", "Class", ">BPV", "Turn", "Refits"), map(_row, designs))
    if designs and thrust:
        say()
    if thrust:
        ship_lists.show_designs(thrust)
    elif not designs:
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
        str,
        typer.Argument(
            metavar="NAME_OR_FILE",
            help="A catalogue design, fleet or card; a ship file, or FILE#NAME; or a share code.",
        ),
    ],
    refit: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Make this refit first.")
    ] = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print a Full Thrust ship as a file to edit.")
    ] = False,
    json: Json = False,
) -> None:
    """Draw a ship's sheet."""
    found = ships_named(name_or_file)
    if toml and (json or not isinstance(found, ThrustFile)):
        raise bad_value("toml", "--toml is for Full Thrust ships, and cannot go with --json.")
    if not isinstance(found, ThrustFile):
        designs = _with_refits(found.designs, refit or ())
        _show(map(_summary, designs), map(draw, designs), found.notices, json=json)
    elif refit:
        raise bad_value("refit", "Full Thrust ships have no refits.")
    elif toml:
        emit_file(write_thrust_file(found.designs))
        _warn(found.notices)
    else:
        sheets = map(ship_sheet.draw, found.designs)
        _show(map(ship_lists.summary, found.designs), sheets, found.notices, json=json)


def _show(
    summaries: Iterable[object], sheets: Iterable[str], notices: Sequence[str], *, json: bool
) -> None:
    if json:
        emit({"ships": list(summaries), "notices": notices})
    else:
        say("\n\n".join(sheets))
        _warn(notices)


def _warn(notices: Iterable[str]) -> None:
    for text in notices:
        notice(f"Warning: {text}")


commands.add("fleets")(ship_lists.list_fleets)
commands.add("cards")(ship_lists.list_cards)

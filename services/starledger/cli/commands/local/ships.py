"""Browsing the catalogue, and checking a ship file."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

import typer

from starledger import v1 as pb
from starledger.app.queries.catalogues import hex_classes, whole_catalogue
from starledger.app.queries.ship_files import as_file, lay_out, read_ships
from starledger.cli.commands.local import hex_lists, thrust_lists
from starledger.cli.options import Commands, Many
from starledger.cli.panels import OFFLINE
from starledger.cli.parse import notation
from starledger.cli.parse.ship_finder import ShipFinder
from starledger.cli.render.terminal import Json, emit, emit_file, notice, one_form, say, warn
from starledger.cli.systems.thrust import ship_sheet
from starledger.common.refusal import bad_value, not_found
from starledger.common.words import fold, listed

commands = Commands("Browse the catalogue of ships, and check your own.", OFFLINE)

_CLASSES = [each.name for each in hex_classes()]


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


def _thrust_summary(design: pb.ThrustDesign) -> dict[str, object]:
    return thrust_lists.summary(design, lay_out(design).layout)


@commands.add("list")
def list_ships(
    system: Annotated[
        Literal["hex", "thrust"] | None, typer.Option(help="Only this rule system's.")
    ] = None,
    navy: Annotated[
        Many, typer.Option(metavar="NAME", help="Only this navy. Part of it will do.")
    ] = None,
    size: Annotated[
        Many,
        typer.Option("--class", metavar="CLASS", help=f"Only {listed(_CLASSES, 'or')}."),
    ] = None,
    cadet: Annotated[
        bool | None, typer.Option("--cadet/--no-cadet", help="Only cadet-scale ships, or none.")
    ] = None,
    json: Json = False,
) -> None:
    """List the designs in the catalogue. Navies, classes and cadet ships are the hex system's."""
    designs = whole_catalogue("hex").hex_designs[:]
    navies = _matching(
        notation.items(navy), sorted({each.navy for each in designs}), "navy", part=True
    )
    bands = _matching(notation.items(size), _CLASSES, "class", part=False)
    designs = [
        design
        for design in designs
        if design.navy in navies
        and hex_lists.band(design) in bands
        and cadet in (None, design.cadet)
    ]
    filtered = navy or size or cadet is not None
    designs = [] if system == "thrust" else designs
    thrust = pb.ListDesignsResponse() if system == "hex" or filtered else whole_catalogue("thrust")
    if json:
        emit(
            {
                "ships": [
                    *map(hex_lists.summary, designs),
                    *map(_thrust_summary, thrust.thrust_designs),
                ],
                "notices": [],
            }
        )
        return
    if designs:
        hex_lists.show_designs(designs)
    if designs and thrust.thrust_designs:
        say()
    if thrust.thrust_designs:
        thrust_lists.show_designs(thrust)
    elif not designs:
        notice("No design in the catalogue is all of those.")


@commands.add("show")
def show_ships(
    name_or_file: Annotated[
        str,
        typer.Argument(
            metavar="NAME_OR_FILE",
            help="A catalogue design, fleet or card; a ship file, or FILE#NAME; or a share code.",
        ),
    ],
    refit: Annotated[Many, typer.Option(metavar="NAME", help="Make this refit first.")] = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print a Full Thrust ship as a file to edit.")
    ] = False,
    json: Json = False,
) -> None:
    """Draw a ship's sheet."""
    one_form(json, "--toml", toml)
    found = ShipFinder(lambda **asked: read_ships(pb.ReadShipFileRequest(**asked))).find(
        name_or_file
    )
    if toml and found.hex_designs:
        raise bad_value("toml", "--toml is for Full Thrust ships.")
    if found.hex_designs:
        designs = hex_lists.with_refits(found.hex_designs, refit or ())
        _show(
            map(hex_lists.summary, designs), map(hex_lists.draw, designs), found.notices, json=json
        )
    elif refit:
        raise bad_value("refit", "Full Thrust ships have no refits.")
    elif toml:
        emit_file(as_file(found.thrust_designs))
        warn(found.notices)
    else:
        sheets = (ship_sheet.draw(each, lay_out(each).layout) for each in found.thrust_designs)
        _show(map(_thrust_summary, found.thrust_designs), sheets, found.notices, json=json)


def _show(
    summaries: Iterable[object], sheets: Iterable[str], notices: Sequence[str], *, json: bool
) -> None:
    if json:
        emit({"ships": list(summaries), "notices": list(notices)})
    else:
        say("\n\n".join(sheets))
        warn(notices)


@commands.add("fleets")
def list_fleets(json: Json = False) -> None:
    """List the ready-made fleets of Full Thrust privateers."""
    fleets = whole_catalogue("thrust").fleets
    if json:
        emit({"fleets": fleets[:]})
    else:
        thrust_lists.show_fleets(fleets)


@commands.add("cards")
def list_cards(json: Json = False) -> None:
    """List the Grave Yard's cards, and the ships that they stand for."""
    catalogue = whole_catalogue("thrust")
    if json:
        emit({"cards": catalogue.cards[:]})
    else:
        thrust_lists.show_cards(catalogue)

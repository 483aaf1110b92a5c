"""Designs from a player's file or from a name, and their sheets."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.common.playing_cards import card_code
from starledger.common.refusal import Refusal, bad_value, not_found
from starledger.common.words import suggestion
from starledger.domain.thrust.ships.sheet_layout import layout_of
from starledger.domain.thrust.ships.shipyard import checked_design
from starledger.formats import catalogue, thrust_catalogue
from starledger.formats.ship_file import read_ship_file
from starledger.formats.thrust_file import is_thrust_file, read_thrust_file, write_thrust_file
from starledger.formats.thrust_file.share_code import share_code_in
from starledger.scenarios import cards_for


def _on_the_card(text: str) -> list[pb.ThrustDesign]:
    code = card_code(text)
    names = (name for card in cards_for("thrust") if card.card == code for name in card.designs)
    return [thrust_catalogue.find_design(name) for name in names]


_THRUST_BY_NAME: tuple[Callable[[str], Sequence[pb.ThrustDesign]], ...] = (
    lambda name: [thrust_catalogue.find_design(name)],
    lambda name: thrust_catalogue.find_fleet(name).designs,
    _on_the_card,
)


def read_ships(request: pb.ReadShipFileRequest) -> pb.ReadShipFileResponse:
    if request.name:
        if request.file or request.only:
            raise bad_value("name", "Give either a file or a name.")
        return _named(request.name, request.system)
    if is_thrust_file(request.file):
        designs, notices = read_thrust_file(request.file, request.only)
        return pb.ReadShipFileResponse(thrust_designs=designs, notices=notices)
    found = read_ship_file(request.file)
    if request.only:
        raise bad_value("only", "A file of hex ships is taken whole. Name no ship in it.")
    return pb.ReadShipFileResponse(hex_designs=found.designs, notices=found.notices)


def _named(name: str, system: str) -> pb.ReadShipFileResponse:
    with suppress(Refusal):
        return pb.ReadShipFileResponse(hex_designs=[catalogue.find_design(name)])
    for find in _THRUST_BY_NAME:
        with suppress(Refusal):
            return pb.ReadShipFileResponse(thrust_designs=find(name))
    if share_code_in(name):
        designs, notices = read_thrust_file(name.encode())
        return pb.ReadShipFileResponse(thrust_designs=designs, notices=notices)
    hint = suggestion(name, _names(system))
    raise not_found("catalogue", f'The catalogue has no design called "{name[:80]}".{hint}')


def _names(system: str) -> list[str]:
    names = [] if system == "thrust" else [each.name for each in catalogue.catalogue()]
    if system != "hex":
        names += (each.name for each in thrust_catalogue.designs())
        names += (each.name for each in thrust_catalogue.fleets())
    return names


def lay_out(design: pb.ThrustDesign) -> pb.LayOutSheetResponse:
    design = checked_design(design)
    return pb.LayOutSheetResponse(layout=layout_of(design), design=design)


def as_file(designs: Iterable[pb.ThrustDesign]) -> str:
    """The text of a file that `read_ships` reads back."""
    return write_thrust_file(list(designs))

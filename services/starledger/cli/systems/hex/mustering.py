"""Getting a hex game under way."""

from collections.abc import Sequence
from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Commands, Many, Wait, option
from starledger.cli.parse import notation
from starledger.cli.parse.ship_finder import ShipFinder
from starledger.cli.seat import PANEL
from starledger.cli.session import Session
from starledger.cli.systems.hex.arena import Arena
from starledger.cli.systems.hex.refits import refits_taken
from starledger.cli.systems.mustering import Enlisting, Names, Ships, begin, fleet_of, in_order
from starledger.common.refusal import bad_value
from starledger.common.words import fold

commands = Commands()


def _fleet(session: Session, typed: Sequence[str]) -> list[pb.Commission]:
    find = ShipFinder(session.client.read_ships).hex
    return [pb.Commission(design=design) for design in fleet_of(typed, find)]


def _refit(ships: Sequence[pb.Commission], text: str) -> None:
    name, _, refit = text.rpartition("=")
    if name and not (ships := [ship for ship in ships if fold(ship.name) == fold(name)]):
        raise bad_value("refit", f'No ship is given the --name "{name[:40]}".')
    for ship, taken in zip(ships, refits_taken([s.design for s in ships], [refit]), strict=True):
        ship.refits.extend(each for each in taken if each not in ship.refits)


@commands.add("muster", PANEL)
def muster(
    session: Session,
    enlisting: Enlisting,
    ships: Ships = None,
    name: Names = None,
    refit: Annotated[
        Many, option("--refit", "[NAME=]REFIT", "For all that have it, or for one.")
    ] = None,
    place: Annotated[Many, option("--hex", "HEX", "For each ship in turn.")] = None,
    facing: Annotated[
        Many, option("--facing", "A-F", "For each ship in turn, or one for all.")
    ] = None,
) -> None:
    """Choose your side and your whole fleet. Until the start, another muster replaces it.

    A SHIP is a catalogue design or a ship file.
    """
    enlisting.check(ships, name, refit, place, facing)
    fleet, facings = _fleet(session, ships or ()), notation.items(facing)
    in_order(fleet, "name", name or ())
    in_order(fleet, "hex", notation.items(place))
    in_order(fleet, "facing", facings * len(fleet) if len(facings) == 1 else facings)
    for text in refit or ():
        _refit(fleet, text)
    enlisting.send(session, pb.Muster(hex=pb.HexFleet(ships=fleet) if fleet else None))


@commands.add("start", PANEL)
def start(session: Session, arena: Arena, wait: Wait = False) -> None:
    """As host or referee, start the game once everybody has joined, and mustered any fleets."""
    begin(session, pb.Start(arena=arena.setup(ShipFinder(session.client.read_ships))), wait)

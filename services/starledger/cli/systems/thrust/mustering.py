"""Getting a Grave Yard under way."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Commands, Many, Wait, option
from starledger.cli.panels import REFEREED
from starledger.cli.parse import notation
from starledger.cli.parse.ship_finder import ShipFinder
from starledger.cli.session import Session
from starledger.cli.systems.mustering import Enlisting, Names, Ships, begin, fleet_of, in_order
from starledger.common.playing_cards import PACK, SUITS, card_code
from starledger.common.refusal import bad_value
from starledger.common.words import fold

commands = Commands()


def _designs(session: Session, typed: Sequence[str]) -> list[pb.ThrustDesign]:
    return fleet_of(typed, ShipFinder(session.client.read_ships).thrust)


def _called(fleet: Sequence[pb.Privateer], name: str, field: str) -> list[pb.Privateer]:
    named = [each for each in fleet if fold(each.name) == fold(name)]
    if not (ships := named or [each for each in fleet if fold(each.design.name) == fold(name)]):
        raise bad_value(field, f'No ship of this fleet has the --name or class "{name[:40]}".')
    return ships


def _flag_tugs(fleet: Sequence[pb.Privateer], names: Many, *, tug: bool) -> None:
    for name in names or ():
        for ship in _called(fleet, name, "tug"):
            ship.tug = tug


def _set_pulsers(fleet: Sequence[pb.Privateer], text: str) -> None:
    place, _, setting = text.rpartition("=")
    name, _, pulser = place.rpartition(":") if ":" in place else (place, "", "all")
    ships = _called(fleet, name, "pulsers") if name else fleet
    armed = [each for each in ships if any(x.kind == "pulser" for x in each.design.systems)]
    if not armed:
        raise bad_value("pulsers", f"{name[:40] or 'This fleet'} has no pulsers.")
    for ship in armed:
        ship.pulsers[pulser] = setting


@commands.add("muster", REFEREED)
def muster(
    session: Session,
    enlisting: Enlisting,
    ships: Ships = None,
    name: Names = None,
    tug: Annotated[Many, option("--tug", "NAME", "This ship, or this class, can tow.")] = None,
    no_tug: Annotated[Many, option("--no-tug", "NAME", "It cannot, despite its drive.")] = None,
    pulsers: Annotated[
        Many, option("--pulsers", "[NAME[:PULSER]=]RANGE", "Set them to close, medium or long.")
    ] = None,
) -> None:
    """Choose your side and your whole fleet. Until the start, another muster replaces it.

    A SHIP is a catalogue design, a ready-made fleet, a share code, a file of ships, or FILE#NAME
    for one ship or fleet in a file.
    """
    enlisting.check(ships, name, tug, no_tug, pulsers)
    fleet = [pb.Privateer(design=each) for each in _designs(session, ships or ())]
    in_order(fleet, "name", name or ())
    _flag_tugs(fleet, tug, tug=True)
    _flag_tugs(fleet, no_tug, tug=False)
    for each in sorted(pulsers or (), key=lambda each: "=" in each):
        _set_pulsers(fleet, each)
    enlisting.send(session, pb.Muster(thrust=pb.ThrustFleet(ships=fleet) if fleet else None))


def _card(session: Session, text: str) -> pb.CardShips:
    card, ship = notation.pair(text, "a card's ship as CARD=SHIP, like QH=Mudlark")
    code = card_code(card)
    return pb.CardShips(card=code, designs=_designs(session, [ship]))


def _cards_in(word: str) -> list[str]:
    suit = next((letter for letter, name in SUITS.items() if fold(name) == fold(word)), "")
    return [code for code in PACK if code.endswith(suit)] if suit else [card_code(word)]


_setting = partial(option, panel="Grave Yard")


@commands.add("start", REFEREED)
def start(
    session: Session,
    card: Annotated[
        Many, _setting("--card", "CARD=SHIP", "Another ship for it, or one of its two.")
    ] = None,
    deck: Annotated[Many, _setting("--deck", "CARDS", "Deal only these: QH,10D,spades.")] = None,
    without: Annotated[Many, _setting("--without", "CARDS", "Deal none of these.")] = None,
    wait: Wait = False,
) -> None:
    """As host or referee, start the game once everybody has joined, and mustered any fleets."""
    kept, left_out = (
        dict.fromkeys(code for word in notation.items(typed) for code in _cards_in(word))
        for typed in (deck, without)
    )
    codes = [code for code in kept or PACK if code not in left_out]
    cards = [_card(session, each) for each in card or ()]
    if not codes:
        raise bad_value("deck", "That leaves no card in the deck.")
    if unused := [each.card for each in cards if each.card not in codes]:
        raise bad_value("card", f"{unused[0]} is given a ship, but is not in the deck.")
    setup = pb.GraveYardSetup(cards=cards, deck=codes if kept or left_out else ())
    begin(session, pb.Start(grave_yard=setup), wait)

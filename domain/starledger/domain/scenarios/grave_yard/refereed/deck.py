"""Dealing the derelicts. A card lies face down, among the server's secrets, until it is shown."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, inside_field
from starledger.common.words import listed
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import ITSELF
from starledger.domain.scenarios.grave_yard.cards import CARDS, DERELICTS, Card, find_card
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.ships.design import has_tug_drive
from starledger.domain.thrust.ships.shipyard import checked_design

MOST_SHIPS_ON_A_CARD = 2


def checked_cards(setup: pb.GraveYardSetup) -> list[pb.CardShips]:
    """Those that can be dealt, in the order of the table."""
    codes = _distinct([find_card(text, "deck") for text in setup.deck], "deck") or list(CARDS)
    if len(codes) < DERELICTS:
        raise bad_value("deck", f"A deck needs {DERELICTS} cards or more.", "cards")
    named = _distinct([find_card(each.card, "cards") for each in setup.cards], "cards")
    designs = {code: each.designs for code, each in zip(named, setup.cards, strict=True)}
    if missing := [code for code in codes if not designs.get(code)]:
        raise bad_value("cards", f"No design was given for {listed(missing)}.", "cards")
    return [_card_ships(CARDS[code], designs[code]) for code in CARDS if code in codes]


def _distinct(cards: Sequence[Card], field: str) -> list[str]:
    codes: list[str] = []
    for card in cards:
        if card.code in codes:
            raise bad_value(field, f"{card.title} is named twice.", "cards")
        codes.append(card.code)
    return codes


def _card_ships(card: Card, designs: Sequence[pb.ThrustDesign]) -> pb.CardShips:
    if len(designs) > MOST_SHIPS_ON_A_CARD:
        raise bad_value("cards", f"{card.title} can stand for one ship or two.", "cards")
    with inside_field(f"cards[{card.code}]"):
        return pb.CardShips(card=card.code, designs=list(map(checked_design, designs)))


def face_down(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships if ship.part(pb.Salvage).derelict and ship.is_contact]


def deal(battle: Battle) -> None:
    """The same dice are thrown whatever is dealt, so that they give nothing away."""
    umpire, derelicts = battle.umpire, face_down(battle)
    cards = battle.lockers[SERVER].parts(pb.Deck)[ITSELF].cards
    shown = battle.board.parts(pb.GraveYard)[ITSELF].shown
    deck = umpire.shuffled([each for each in cards if each.card not in shown], secretly=True)
    for ship, dealt in zip(derelicts, deck, strict=False):
        either, _ = umpire.shuffled([dealt.designs[0], dealt.designs[-1]], secretly=True)
        umpire.put(ship.name, either, SERVER)
        umpire.put(ship.name, pb.Salvage(card=dealt.card), SERVER)
    umpire.record(pb.Event(grave_yard=pb.GraveYardEvent(cards_dealt=len(derelicts))))


def card_of(ship: Ship) -> Card | None:
    """If it has one that the reader may see."""
    return CARDS.get(ship.part(pb.Salvage).card or (ship.secret(pb.Salvage) or pb.Salvage()).card)


def turn_up(battle: Battle, ship: Ship, card: Card) -> None:
    design = ship.design
    battle.edit(ship, pb.Salvage).card = card.code
    battle.edit(ship, pb.Colours).tug = has_tug_drive(design)
    battle.umpire.edit(ITSELF, pb.GraveYard).shown.append(card.code)
    dealt = pb.Deal(ship=ship.name, card=card.code, label=design.name, points=design.points)
    dealt.mass, dealt.thrust, dealt.tug = design.mass, design.thrust, ship.is_tug
    battle.report(deal=dealt)


def gathered_up(secrets: pb.Changes) -> pb.Changes:
    """The server's secrets, with every card back in the deck."""
    return pb.Changes(pieces=[copied(each) for each in secrets.pieces if each.name == ITSELF])

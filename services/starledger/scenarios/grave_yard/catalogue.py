"""The catalogue's privateers, and the ships that its cards stand for."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import fold, listed
from starledger.domain.game.contracts.catalogue import CatalogueResolver
from starledger.domain.scenarios.grave_yard.cards import CARDS, find_card
from starledger.domain.thrust.ships.design import has_tug_drive
from starledger.formats import thrust_catalogue


def card_designs(code: str) -> list[pb.ThrustDesign]:
    """One for each of the card's labels."""
    return [thrust_catalogue.find_design(label) for label in find_card(code).labels]


def _listed_cards() -> list[pb.CatalogueCard]:
    return [
        pb.CatalogueCard(
            card=card.code,
            designs=card.labels,
            automaton=card.automaton,
            locked_out=card.locked_out,
            false_mass=card.false_mass,
        )
        for card in CARDS.values()
    ]


def _privateers(muster: pb.Muster) -> None:
    for ship in muster.thrust.ships[: limits.SHIPS_ON_A_BOARD]:
        if not ship.HasField("design"):
            ship.design.CopyFrom(thrust_catalogue.find_design(ship.catalogue))
        elif ship.catalogue:
            raise bad_value("catalogue", "Give a ship's design or its catalogue name, not both.")
        ship.ClearField("catalogue")


def _cards(start: pb.Start) -> None:
    setup = start.grave_yard
    for field, cards in (("cards", setup.cards), ("deck", setup.deck)):
        if len(cards) > len(CARDS):
            raise over_limit("cards", len(CARDS), field)
    given = {find_card(each.card, "cards").code for each in setup.cards}
    deck = dict.fromkeys(find_card(text, "deck").code for text in setup.deck) or CARDS
    setup.cards.extend(pb.CardShips(card=code) for code in deck if code not in given)
    for each in setup.cards:
        if each.catalogue and each.designs:
            raise bad_value("cards", f"Give {each.card} designs or a catalogue name, not both.")
        if each.catalogue:
            each.designs.append(thrust_catalogue.find_design(each.catalogue))
            each.ClearField("catalogue")
        elif not each.designs:
            each.designs.extend(card_designs(each.card))


def _deal(fact: pb.Fact) -> None:
    if (deal := fact.deal).points:
        return
    design, *others = card_designs(deal.card)
    if others and deal.label:
        design = _either(deal.label, [design, *others])
        deal.label = design.name
    deal.points, deal.mass = design.points, deal.mass or design.mass
    deal.thrust = deal.thrust if deal.HasField("thrust") else design.thrust
    deal.tug = deal.tug or has_tug_drive(design)


def _either(label: str, designs: list[pb.ThrustDesign]) -> pb.ThrustDesign:
    """Part of a name will do, if only one has it."""
    said = fold(label[: limits.NAME_LENGTH])
    whole = [each for each in designs if said == fold(each.name)]
    if len(found := whole or [each for each in designs if said in fold(each.name)]) != 1:
        choices = listed([f'"{each.name}"' for each in designs], "or")
        raise bad_value("label", f"That card is {choices}. Say which, or give its points.", "cards")
    return found[0]


CATALOGUE = CatalogueResolver(_privateers, _cards, {"deal": _deal}, _listed_cards)

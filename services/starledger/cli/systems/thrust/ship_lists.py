"""The Full Thrust catalogue, as tables and as JSON."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import Json, as_dict, emit, table
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.thrust.ships.design import has_tug_drive
from starledger.formats import thrust_catalogue

_CARD_OF = {label: card.code for card in CARDS.values() for label in card.labels}


def summary(design: pb.ThrustDesign) -> dict[str, object]:
    return {
        "name": design.name,
        "system": "thrust",
        "points": design.points,
        "mass": design.mass,
        "thrust": design.thrust,
        "hull": design.hull,
        "type": design.type,
        "tug": has_tug_drive(design),
        "stand_in": design.stand_in,
        "design": as_dict(design),
    }


def show_designs(designs: Iterable[pb.ThrustDesign]) -> None:
    headings = ("Name", "Type", ">Points", ">Mass", ">Thrust", ">Hull", ">Marines", "Card")
    table(headings, map(_design_row, designs))


def _design_row(design: pb.ThrustDesign) -> Sequence[object]:
    figures = (design.points, design.mass, design.thrust, design.hull, design.marines or "")
    card = _CARD_OF.get(design.name, "") + " (stand-in)" * design.stand_in
    return design.name, design.type, *figures, card


def list_fleets(json: Json = False) -> None:
    """List the ready-made fleets of Full Thrust privateers."""
    fleets = [fleet.listing() for fleet in thrust_catalogue.fleets()]
    if json:
        emit({"fleets": fleets})
        return
    rows = ((each.name, each.limit, each.points, _ships(each), each.note) for each in fleets)
    table(("Name", ">Limit", ">Points", "Ships", "Note"), rows)


def _ships(fleet: pb.CatalogueFleet) -> str:
    numbered = Counter(fleet.designs).items()
    return ", ".join(f"{number} {name}" if number > 1 else name for name, number in numbered)


def list_cards(json: Json = False) -> None:
    """List the Grave Yard's cards, and the ships that they stand for."""
    cards = thrust_catalogue.cards()
    if json:
        emit({"cards": cards})
        return
    rows = (
        (card.card, design.name, design.points, design.mass, design.thrust, _remarks(card, design))
        for card in cards
        for design in map(thrust_catalogue.find_design, card.designs)
    )
    table(("Card", "Ship", ">Points", ">Mass", ">Thrust", "Remarks"), rows)


def _remarks(card: pb.CatalogueCard, design: pb.ThrustDesign) -> str:
    remarks = {
        "stand-in": design.stand_in,
        "one of two": len(card.designs) > 1,
        "automaton": card.automaton,
        "weapons locked out": card.locked_out,
        f"sensors show mass {card.false_mass}": card.false_mass,
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)

"""The Full Thrust catalogue, as tables and as JSON."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import as_dict, table


def summary(design: pb.ThrustDesign, layout: pb.ThrustLayout) -> dict[str, object]:
    return {
        "name": design.name,
        "system": "thrust",
        "points": design.points,
        "mass": design.mass,
        "thrust": design.thrust,
        "hull": design.hull,
        "type": design.type,
        "tug": layout.tug,
        "stand_in": design.stand_in,
        "design": as_dict(design),
    }


def show_designs(catalogue: pb.ListDesignsResponse) -> None:
    card_of = {name: each.card for each in catalogue.cards for name in each.designs}
    headings = ("Name", "Type", ">Points", ">Mass", ">Thrust", ">Hull", ">Marines", "Card")
    table(headings, (_design_row(d, card_of.get(d.name, "")) for d in catalogue.thrust_designs))


def _design_row(design: pb.ThrustDesign, card: str) -> Sequence[object]:
    figures = (design.points, design.mass, design.thrust, design.hull, design.marines or "")
    return design.name, design.type, *figures, card + " (stand-in)" * design.stand_in


def show_fleets(fleets: Iterable[pb.CatalogueFleet]) -> None:
    rows = ((each.name, each.limit, each.points, _ships(each), each.note) for each in fleets)
    table(("Name", ">Limit", ">Points", "Ships", "Note"), rows)


def _ships(fleet: pb.CatalogueFleet) -> str:
    numbered = Counter(fleet.designs).items()
    return ", ".join(f"{number} {name}" if number > 1 else name for name, number in numbered)


def show_cards(catalogue: pb.ListDesignsResponse) -> None:
    designs = {design.name: design for design in catalogue.thrust_designs}
    rows = (
        (card.card, design.name, design.points, design.mass, design.thrust, _remarks(card, design))
        for card in catalogue.cards
        for design in (designs[name] for name in card.designs)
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

"""What the rules make of each ship of a board, for those who show it."""

from starledger import v1 as pb
from starledger.domain.game.state.board import Position
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.refereed.deck import card_of
from starledger.domain.thrust.field import Field, Ship
from starledger.domain.thrust.house_rules import HouseRules

_INTENTS = {
    waking.ESCAPES: "runs for the nearest edge",
    waking.HUNTS_BOARDERS: "attacks those who boarded it",
    waking.HUNTS_EVERYBODY: "attacks all comers",
    waking.OBEYS: "obeys those who boarded it",
}


def field_of(view: pb.BoardView) -> Field:
    return Field(Position.of(view), HouseRules.of(view.game.setup.rulings))


def add_briefs(view: pb.BoardView) -> None:
    """They follow from the rest of the view, and so give nothing away."""
    view.briefs.extend(map(_brief, field_of(view).ships))


def _brief(ship: Ship) -> pb.ShipBrief:
    card, told = card_of(ship), salvage_told(ship)
    return pb.ShipBrief(
        ship=ship.name,
        card=card.title if card else "",
        prize=ship.is_prize,
        waking_row=_waking_row(ship),
        salvage=told and f"{told[0].upper()}{told[1:]}.",
        thrust=ship.thrust(),
        screens=ship.screens,
        firecons=ship.firecons,
        parties=ship.parties if ship.design.mass else None,
    )


def _intent(ship: Ship) -> str:
    automaton = ship.part(pb.Salvage).automaton
    return "" if automaton.subdued else _INTENTS.get(automaton.roll, "")


def _waking_row(ship: Ship) -> int | None:
    salvage = ship.part(pb.Salvage)
    is_waking = salvage.HasField("hold") and not _intent(ship)
    return waking.row_in(salvage, ship.field.now.turn) if is_waking else None


def salvage_told(ship: Ship) -> str:
    """Empty for a ship that is neither held as a prize nor a roused automaton."""
    if intent := _intent(ship):
        return f"an automaton that {intent}, from turn {ship.part(pb.Salvage).automaton.turn + 1}"
    if (row := _waking_row(ship)) is None:
        return ""
    if ship.allowance.thrust_halves:
        return f"waking row {row}: it may use {waking.allowance_told(ship.allowance)}"
    wakes = ship.field.now.turn + waking.FIRST_ROW - row
    return f"waking row {row}: nothing works until turn {wakes}"

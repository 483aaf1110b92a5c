"""Who has a ship in a given turn. An automaton wakes with the clock, and no fact says so."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.words import fold
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.scenarios.grave_yard.waking import is_awake
from starledger.domain.scoring.ships import in_play


def is_prize(ship: pb.Ship) -> bool:
    """A derelict, or a privateer whose loss has been charged."""
    return ship.HasField("salvage")


def is_automaton(ship: pb.Ship) -> bool:
    return bool(ship.salvage.card) and CARDS[ship.salvage.card].automaton


def awaits_roll(ship: pb.Ship) -> bool:
    return is_automaton(ship) and ship.first_boarded > 0 and not ship.salvage.HasField("automaton")


def found(card: Scorecard, name: str, turn: int) -> pb.Ship:
    """A copy of a ship in play, without any holder or tow line that an automaton has thrown off."""
    ship = in_play(card, name)
    if is_awake(ship.salvage, turn):
        ship.controller = ship.towed_by = ""
        ship.salvage.ClearField("hold")
    elif ship.towed_by and is_awake(card.ships[fold(ship.towed_by)].salvage, turn):
        ship.towed_by = ""
    return ship


def holding_side(card: Scorecard, ship: pb.Ship) -> str:
    return side_of(card.player(ship.controller)) if ship.controller else ""


def tow_of(card: Scorecard, tug: pb.Ship, turn: int) -> pb.Ship | None:
    tows = (found(card, ship.name, turn) for ship in _lines_from(card, tug))
    return next((ship for ship in tows if ship.towed_by), None)


def cast_off(card: Scorecard, tug: pb.Ship) -> list[pb.Ship]:
    """Copies of whatever it was towing, now adrift."""
    tows = [copied(ship) for ship in _lines_from(card, tug)]
    for ship in tows:
        ship.towed_by = ""
    return tows


def _lines_from(card: Scorecard, tug: pb.Ship) -> list[pb.Ship]:
    return [ship for ship in card.ships.values() if ship.towed_by == tug.name] if tug.tug else []

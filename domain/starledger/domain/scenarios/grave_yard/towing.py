"""Tow lines are made fast and let go."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal, impossible
from starledger.common.words import check_name
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.grave_yard.custody import found, holding_side, is_prize, tow_of
from starledger.domain.scenarios.grave_yard.waking import is_awake
from starledger.domain.scoring.ships import in_play


def tow(card: Scorecard, fact: pb.Fact) -> Judgement:
    turn = fact.at.turn
    ship, tug = found(card, fact.tow.ship, turn), _tug(card, fact.tow.tug, turn)
    if ship.name == tug.name or not is_prize(ship):
        message = f"{tug.name} can tow a derelict or a prize, but not {ship.name}."
        raise impossible("ship", message, "towing")
    _require_unattached(card, ship, turn, "ship")
    _require_unattached(card, tug, turn, "tug")
    if is_awake(ship.salvage, turn):
        raise impossible("ship", f"{ship.name} is awake, and cannot be towed.", "towing")
    if holding_side(card, ship) not in ("", holding_side(card, tug)):
        message = f"{ship.controller} holds {ship.name}, so the other side cannot tow it."
        raise impossible("ship", message, "towing")
    ship.towed_by = tug.name
    return Judgement(pb.Outcome(ships=[ship, tug]))


def _tug(card: Scorecard, name: str, turn: int) -> pb.Ship:
    check_name(name, "tug")
    try:
        tug = found(card, name, turn)
    except Refusal as refusal:
        raise Refusal(refusal.reason, refusal.message, field="tug") from None
    if not tug.tug:
        raise impossible("tug", f"{tug.name} is not a tug.", "towing")
    if not tug.controller:
        raise impossible("tug", f"Nobody holds {tug.name}, so it cannot tow.", "towing")
    return tug


def _require_unattached(card: Scorecard, ship: pb.Ship, turn: int, field: str) -> None:
    if ship.towed_by:
        raise impossible(field, f"{ship.towed_by} has {ship.name} in tow already.", "towing")
    if other := tow_of(card, ship, turn):
        raise impossible(field, f"{ship.name} has {other.name} in tow already.", "towing")


def release(card: Scorecard, fact: pb.Fact) -> Judgement:
    """It may tell of a line that a waking automaton has just broken."""
    ship = in_play(card, fact.release.ship)
    if not ship.towed_by:
        raise impossible("ship", f"{ship.name} is not being towed.", "towing")
    ship.towed_by = ""
    return Judgement(pb.Outcome(ships=[ship]))

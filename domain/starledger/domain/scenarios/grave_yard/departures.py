"""Ships leave the table, as prizes or otherwise, and players get up from it."""

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.common.words import listed
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.grave_yard.custody import awaits_roll, cast_off, found, is_prize
from starledger.domain.scenarios.grave_yard.insurance import Terms, claim, hull_left
from starledger.domain.scenarios.grave_yard.victory import prize, write_off
from starledger.domain.scenarios.grave_yard.waking import is_awake
from starledger.domain.scoring.ships import leaver


def _depart(card: Scorecard, fact: pb.Fact, ship: pb.Ship, fate: pb.Fate.ValueType) -> pb.Outcome:
    ship.departure.CopyFrom(pb.Departure(fate=fate, at=fact.at))
    ship.towed_by = ""
    return pb.Outcome(ships=[ship, *cast_off(card, ship)])


def retrieve(card: Scorecard, fact: pb.Fact) -> Judgement:
    """It needs no thrust, for a prize may drift over the edge."""
    turn = fact.at.turn
    ship = found(card, fact.retrieve.ship, turn)
    if not is_prize(ship):
        message = f"{ship.name} is a privateer and no prize. If it has left, it disengaged."
        raise impossible("ship", message, "prize")
    if is_awake(ship.salvage, turn):
        raise impossible("ship", f"{ship.name} is awake, and is nobody's prize.", "automatons")
    if awaits_roll(ship):
        message = f"{ship.name} is an automaton, and its roll in turn {ship.first_boarded}"
        raise impossible("ship", f"{message} has not been reported.", "automatons")
    if not ship.controller and not ship.towed_by:
        message = f"Nobody holds or tows {ship.name}. A tow is reported home before its tug leaves."
        raise impossible("ship", message, "prize")
    award = prize(fact, ship.controller or found(card, ship.towed_by, turn).controller, ship)
    ship.controller = award.player
    return Judgement(_depart(card, fact, ship, pb.FATE_RETRIEVED), [award])


def disengage(card: Scorecard, fact: pb.Fact) -> Judgement:
    ship = found(card, fact.disengage.ship, fact.at.turn)
    return Judgement(_depart(card, fact, ship, pb.FATE_DISENGAGED))


def destroy(card: Scorecard, fact: pb.Fact, terms: Terms) -> Judgement:
    """Whatever hull it had left is lost with it."""
    ship = found(card, fact.destroyed.ship, fact.at.turn)
    owners, payments = claim(card, fact, ship, hull_left(ship), terms)
    losses = write_off(fact, ship, "destroyed")
    outcome = _depart(card, fact, ship, pb.FATE_DESTROYED)
    outcome.players.extend(owners)
    return Judgement(outcome, [*losses, *payments])


def leave(card: Scorecard, fact: pb.Fact) -> Judgement:
    player = leaver(card, fact)
    ships = (found(card, ship.name, fact.at.turn) for ship in card.ships_of(player.name))
    if held := [ship.name for ship in ships if ship.controller]:
        raise impossible("player", f"{player.name} still has {listed(held)} on the table.")
    return Judgement(pb.Outcome(players=[player]))

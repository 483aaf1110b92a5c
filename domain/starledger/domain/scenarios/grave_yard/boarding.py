"""Ships are taken, fought over and left empty, and their crews roll for what they find."""

from starledger import v1 as pb
from starledger.common.refusal import bad_value, impossible
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.custody import (
    cast_off,
    found,
    holding_side,
    is_automaton,
    is_prize,
)
from starledger.domain.scenarios.grave_yard.sides import require_a_side
from starledger.domain.scenarios.grave_yard.victory import write_off
from starledger.domain.scoring.ships import named_player


def _boarder(card: Scorecard, name: str) -> pb.Player:
    player = named_player(card, name)
    if player.left:
        raise impossible("player", f"{player.name} has left the game.")
    require_a_side(card, player, "player")
    return player


def board(card: Scorecard, fact: pb.Fact) -> Judgement:
    turn = fact.at.turn
    ship, player = found(card, fact.board.ship, turn), _boarder(card, fact.board.player)
    if ship.controller == player.name:
        raise impossible("ship", f"{player.name} holds {ship.name} already.", "holding")
    side, was = side_of(player), holding_side(card, ship)
    ship.controller = player.name
    if side == was:
        return Judgement(pb.Outcome(ships=[ship]))
    awards = write_off(fact, ship, "captured")
    waking.take(ship.salvage, turn, side)
    ship.first_boarded = ship.first_boarded or turn
    if ship.towed_by and holding_side(card, found(card, ship.towed_by, turn)) != side:
        ship.towed_by = ""
    return Judgement(pb.Outcome(ships=[ship, *cast_off(card, ship)]), awards)


def contest(card: Scorecard, fact: pb.Fact) -> Judgement:
    turn = fact.at.turn
    ship, player = found(card, fact.contest.ship, turn), _boarder(card, fact.contest.player)
    if side_of(player) == holding_side(card, ship):
        message = f"{player.name}'s side holds {ship.name}, and only an enemy can contest it."
        raise impossible("player", message, "holding")
    if is_prize(ship):
        waking.contest(ship.salvage, turn)
        ship.first_boarded = ship.first_boarded or turn
    return Judgement(pb.Outcome(ships=[ship]))


def abandon(card: Scorecard, fact: pb.Fact) -> Judgement:
    turn = fact.at.turn
    ship = found(card, fact.abandon.ship, turn)
    if not ship.controller and not waking.is_awake(ship.salvage, turn):
        raise impossible("ship", f"Nobody holds {ship.name}.", "holding")
    awards = write_off(fact, ship, "abandoned")
    waking.leave_empty(ship.salvage, turn)
    ship.controller = ""
    return Judgement(pb.Outcome(ships=[ship, *cast_off(card, ship)]), awards)


def rouse(card: Scorecard, fact: pb.Fact) -> Judgement:
    turn, roll = fact.at.turn, fact.automaton.roll
    if not 1 <= roll <= 6:
        raise bad_value("roll", f"A die shows 1 to 6, not {roll}.", "automatons")
    ship, player = found(card, fact.automaton.ship, turn), _boarder(card, fact.automaton.player)
    if not is_automaton(ship):
        raise impossible("ship", f"{ship.name} is not an automaton.", "automatons")
    if ship.salvage.HasField("automaton"):
        message = f"{ship.name} is rolled for once, and that was a {ship.salvage.automaton.roll}."
        raise impossible("ship", message, "automatons")
    if ship.first_boarded not in (0, turn):
        message = f"The roll for {ship.name} belongs to turn {ship.first_boarded}, when it was"
        raise impossible("turn", f"{message} first boarded.", "automatons")
    ship.first_boarded = turn
    waking.rouse(ship.salvage, turn, side_of(player), roll)
    if ship.controller:  # So it is all one whether the roll or the boarding is reported first.
        waking.take(ship.salvage, turn, holding_side(card, ship))
    return Judgement(pb.Outcome(ships=[ship]))


def unlock(card: Scorecard, fact: pb.Fact) -> Judgement:
    ship = found(card, fact.unlock.ship, fact.at.turn)
    if not waking.is_locked_out(ship.salvage):
        raise impossible("ship", f"The weapons of {ship.name} are not locked out.", "lock-out")
    if (row := waking.row_in(ship.salvage, fact.at.turn)) < waking.WEAPONS_ROW:
        message = f"The lock-out is rolled for from row {waking.WEAPONS_ROW}"
        raise impossible("ship", f"{message}, and {ship.name} is at row {row}.", "lock-out")
    ship.salvage.unlocked = True
    return Judgement(pb.Outcome(ships=[ship]))

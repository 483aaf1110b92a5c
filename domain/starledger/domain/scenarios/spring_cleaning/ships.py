"""Ships coming, going and changing hands, which changes their players' sizes. None of it scores."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.spring_cleaning.size import gain, lose
from starledger.domain.scoring.ships import captor_of, in_play, launched, leaver, was_shot_to_pieces


def remove(card: Scorecard, ship: pb.Ship, fate: pb.Fate.ValueType, at: pb.GameTime) -> pb.Outcome:
    controller = copied(card.player(ship.controller))
    _depart(controller, ship, fate, at)
    return pb.Outcome(players=[controller], ships=[ship])


def _depart(player: pb.Player, ship: pb.Ship, fate: pb.Fate.ValueType, at: pb.GameTime) -> None:
    lose(player, ship, at)
    ship.ClearField("gunner_run")
    ship.departure.CopyFrom(pb.Departure(fate=fate, at=at))


def launch(card: Scorecard, fact: pb.Fact) -> Judgement:
    player, ship = launched(card, fact)
    gain(player, ship)
    return Judgement(pb.Outcome(players=[player], ships=[ship]))


def capture(card: Scorecard, fact: pb.Fact) -> Judgement:
    """SG.532: the captor gains the ship, and nothing more."""
    ship = in_play(card, fact.capture.ship)
    captor = captor_of(card, fact, ship)
    loser = copied(card.player(ship.controller))
    lose(loser, ship, fact.at)
    gain(captor, ship)
    ship.controller = captor.name
    return Judgement(pb.Outcome(players=[loser, captor], ships=[ship]))


def destroy(card: Scorecard, fact: pb.Fact) -> Judgement:
    """SG.464: there is no penalty. It is harmless if a hit has destroyed the ship already."""
    own_doing = fact.HasField("self_destruct")
    name = fact.self_destruct.ship if own_doing else fact.destroyed.ship
    if was_shot_to_pieces(card, name):
        return Judgement(pb.Outcome())
    fate = pb.FATE_SELF_DESTRUCTED if own_doing else pb.FATE_DESTROYED
    return Judgement(remove(card, in_play(card, name), fate, fact.at))


def leave(card: Scorecard, fact: pb.Fact) -> Judgement:
    """The player keeps their points, and their ships leave play with no bonus."""
    player = leaver(card, fact)
    ships = [copied(ship) for ship in card.ships_of(player.name)]
    for ship in ships:
        _depart(player, ship, pb.FATE_WITHDRAWN, fact.at)
    return Judgement(pb.Outcome(players=[player], ships=ships))

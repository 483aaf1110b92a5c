"""What the common happenings do to players and ships. Only points by hand are awarded."""

from collections.abc import Callable, Mapping
from functools import partial

from starledger import v1 as pb
from starledger.common.clock import LONGEST_TURN, Time
from starledger.common.messages import copied
from starledger.common.refusal import bad_value
from starledger.domain.game.basics.facts import named_ship
from starledger.domain.game.basics.rulings import offer
from starledger.domain.game.contracts.scenario import Evidence, Judgement, Lives
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring import roster, ships, volley

OFFERED = (
    offer(
        "impulses",
        "How many impulses has a turn?",
        {"32": "32", "0": "none"},
        play=True,
        amount=pb.AmountRange(most=LONGEST_TURN),
    ),
    offer(
        "share-rounding",
        "How are the shares of a volley rounded?",
        {name: volley.ROUNDINGS[name] for name in ("conserve", "nearest")},
    ),
)


def _gone(ship: pb.Ship, fate: pb.Fate.ValueType, fact: pb.Fact) -> pb.Ship:
    ship.departure.CopyFrom(pb.Departure(fate=fate, at=fact.at))
    return ship


def _hit(card: Scorecard, fact: pb.Fact) -> Judgement:
    fired = volley.read_volley(card, fact)
    if (ship := volley.target_of(card, fired)) is None:
        return Judgement(pb.Outcome())
    internals, fatal = volley.counted(ship, fired)
    volley.mark(ship, fired, internals)
    return Judgement(
        pb.Outcome(ships=[_gone(ship, pb.FATE_SHOT_TO_PIECES, fact) if fatal else ship])
    )


def _depart(fate: pb.Fate.ValueType, card: Scorecard, fact: pb.Fact) -> Judgement:
    name = named_ship(fact)
    if fate != pb.FATE_DISENGAGED and ships.was_shot_to_pieces(card, name):
        return Judgement(pb.Outcome())
    return Judgement(pb.Outcome(ships=[_gone(ships.in_play(card, name), fate, fact)]))


def _cripple(card: Scorecard, fact: pb.Fact) -> Judgement:
    return Judgement(pb.Outcome(ships=[ships.in_play(card, fact.crippled.ship)]))


def _capture(card: Scorecard, fact: pb.Fact) -> Judgement:
    ship = ships.in_play(card, fact.capture.ship)
    captor = ships.captor_of(card, fact, ship)
    ship.controller = captor.name
    return Judgement(pb.Outcome(players=[captor], ships=[ship]))


def _leave(card: Scorecard, fact: pb.Fact) -> Judgement:
    player = ships.leaver(card, fact)
    theirs = [_gone(copied(ship), pb.FATE_WITHDRAWN, fact) for ship in card.ships_of(player.name)]
    return Judgement(pb.Outcome(players=[player], ships=theirs))


_RULES: dict[str | None, Callable[[Scorecard, pb.Fact], Judgement]] = {
    "hit": _hit,
    "shuttle": ships.unscored,
    "fighter": ships.unscored,
    "capture": _capture,
    "crippled": _cripple,
    "destroyed": partial(_depart, pb.FATE_DESTROYED),
    "self_destruct": partial(_depart, pb.FATE_SELF_DESTRUCTED),
    "disengage": partial(_depart, pb.FATE_DISENGAGED),
    "repair": ships.repair,
    "move": ships.move,
    "launch": ships.launch,
    "join": roster.join,
    "leave": _leave,
    "adjust": roster.adjust,
}


class Scorer:
    def __init__(self, rulings: Mapping[str, str]) -> None:
        self.turn_length = int(rulings["impulses"])

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        Time.of(fact.at).check(self.turn_length)
        if rule := _RULES.get(fact.WhichOneof("happening")):
            return rule(card, fact)
        raise bad_value("fact", "That is not something that happens under these rules.")

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        return Evidence()

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        return volley.look_alike(one, other)

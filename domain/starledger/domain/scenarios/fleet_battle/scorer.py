"""A fleet battle's score, as one function from a fact to its outcome and awards."""

from collections.abc import Callable, Mapping

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import fold
from starledger.domain.game.basics.facts import named_ship
from starledger.domain.game.contracts.scenario import Evidence, Judgement, Lives
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scenarios.fleet_battle.claims import claim
from starledger.domain.scoring import roster, ships, volley
from starledger.domain.scoring.form import checked_boxes, checked_overkill

_LOSSES = {
    "crippled": ("crippled", None),
    "destroyed": ("destroyed", pb.FATE_DESTROYED),
    "self_destruct": ("destroyed", pb.FATE_SELF_DESTRUCTED),
    "disengage": ("disengaged", pb.FATE_DISENGAGED),
}


def _leave(card: Scorecard, fact: pb.Fact) -> Judgement:
    player = ships.leaver(card, fact)
    if card.ships_of(player.name):
        raise impossible("player", f"{player.name} still has ships in the battle.")
    return Judgement(pb.Outcome(players=[player]))


_PLAIN: dict[str | None, Callable[[Scorecard, pb.Fact], Judgement]] = {
    "join": roster.join,
    "adjust": roster.adjust,
    "leave": _leave,
    "launch": ships.launch,
    "move": ships.move,
    "repair": ships.repair,
    "shuttle": ships.unscored,
    "fighter": ships.unscored,
}


class Scorer:
    """Version 1 takes no notice of a ship's `boxes`, which no refereed launch gives."""

    def __init__(self, rulings: Mapping[str, str], *, counts_boxes: bool = True) -> None:
        self._rulings, self._counts_boxes = rulings, counts_boxes
        self.turn_length = int(rulings["impulses"])

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        Time.of(fact.at).check(self.turn_length)
        kind = fact.WhichOneof("happening")
        if plain := _PLAIN.get(kind):
            return plain(card, fact)
        if kind not in ("hit", "capture", *_LOSSES):
            raise bad_value("fact", "That is not something that happens in a fleet battle.")
        if _is_overkill(card, fact):
            return Judgement(pb.Outcome())
        ship = ships.in_play(card, named_ship(fact))
        if kind == "hit":
            condition = _hit(card, fact, ship, self._counts_boxes)
        else:
            condition = _befall(card, fact, ship)
        awards = claim(card, fact, ship, condition, self._rulings) if condition else []
        return Judgement(pb.Outcome(ships=[ship]), awards)

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        if not award.HasField("claim"):
            return Evidence()
        working, ship = award.claim, card.ships[fold(award.ship)]
        owner = side_of(card.player(ship.owner))
        reasons = [
            f"{ship.name} was brought by {ship.owner}, of {owner}, at BPV {ship.bpv}.",
            f"{award.player} plays for {working.side}, and every player has their side's points.",
            f"The ruling {award.rule} is {working.percent}.",
        ]
        if working.claimed:
            reasons.append(f"Only the best share counts, and {working.claimed}% was paid before.")
        return Evidence(reasons, [f.id for f in lives[ship.id] if not f.HasField("move")])

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        return volley.look_alike(one, other)


def _is_overkill(card: Scorecard, fact: pb.Fact) -> bool:
    """A ship that has lost its last box may be hit in that impulse, or be reported destroyed."""
    name = named_ship(fact)
    if not ships.was_shot_to_pieces(card, name):
        return False
    if fact.HasField("hit"):
        return volley.target_of(card, volley.read_volley(card, fact)) is None
    return fact.WhichOneof("happening") in ("destroyed", "self_destruct")


def _hit(card: Scorecard, fact: pb.Fact, ship: pb.Ship, counts_boxes: bool) -> str:
    """Mark the ship, and return the condition that it is then in, if any."""
    hit = fact.hit  # Not by `read_volley`, which refuses some that version 1 took.
    fired = volley.Volley(
        fact.id, fact.at, hit.ship, {}, *checked_boxes(hit), checked_overkill(hit)
    )
    for attacker in hit.attackers:
        ships.named_player(card, attacker.player)
    uncounted = fired.internals - fired.overkill, False
    internals, is_fatal = volley.counted(ship, fired) if counts_boxes else uncounted
    volley.mark(ship, fired, internals)
    if is_fatal:
        ship.departure.CopyFrom(pb.Departure(fate=pb.FATE_SHOT_TO_PIECES, at=fact.at))
    return "destroyed" if is_fatal else "damaged" if internals else ""


def _befall(card: Scorecard, fact: pb.Fact, ship: pb.Ship) -> str:
    """Change the ship, and return the condition that it is then in."""
    if fact.HasField("capture"):
        ship.controller = ships.captor_of(card, fact, ship).name
        return "captured"
    condition, fate = _LOSSES[fact.WhichOneof("happening") or ""]
    if fate:
        ship.departure.CopyFrom(pb.Departure(fate=fate, at=fact.at))
    return condition

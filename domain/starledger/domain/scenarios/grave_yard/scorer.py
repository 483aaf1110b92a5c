"""The Grave Yard's score, as one function from a fact to its outcome and awards."""

from collections.abc import Callable, Mapping
from functools import partial

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import bad_value
from starledger.domain.game.contracts.scenario import Evidence, Judgement, Lives
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.grave_yard import arrivals, boarding, departures, insurance, towing
from starledger.domain.scenarios.grave_yard.evidence import gather
from starledger.domain.scenarios.grave_yard.rulings import USUAL
from starledger.domain.scenarios.grave_yard.victory import at_its_share
from starledger.domain.scoring import roster
from starledger.domain.scoring.values import Values


class Scorer:
    turn_length = 0

    def __init__(self, rulings: Mapping[str, str]) -> None:
        self._values = Values(USUAL, rulings)
        terms = self._values if rulings["insurance"] == "on" else None
        self._rules: dict[str | None, Callable[[Scorecard, pb.Fact], Judgement]] = {
            "join": arrivals.join,
            "launch": arrivals.launch,
            "deal": arrivals.deal,
            "board": boarding.board,
            "contest": boarding.contest,
            "abandon": boarding.abandon,
            "automaton": boarding.rouse,
            "unlock": boarding.unlock,
            "tow": towing.tow,
            "release": towing.release,
            "insure": insurance.insure,
            "hull_damage": partial(insurance.hull_damage, terms=terms),
            "destroyed": partial(departures.destroy, terms=terms),
            "retrieve": departures.retrieve,
            "disengage": departures.disengage,
            "leave": departures.leave,
            "adjust": roster.adjust,
        }

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        Time.of(fact.at).check(self.turn_length)
        if rule := self._rules.get(fact.WhichOneof("happening")):
            outcome, awards = rule(card, fact)
            return Judgement(outcome, [at_its_share(each, self._values) for each in awards])
        raise bad_value("fact", "That is not something that happens in the Grave Yard.")

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        return gather(card, lives, award)

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        """Any other fact is refused the second time, or changes nothing."""
        same_damage = one.HasField("hull_damage") and one.hull_damage == other.hull_damage
        return same_damage and one.at == other.at

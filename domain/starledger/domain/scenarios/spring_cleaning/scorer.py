"""SG.5, as one function from a fact to its outcome and awards."""

from collections.abc import Callable, Mapping

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import bad_value
from starledger.domain.game.contracts.scenario import Evidence, Judgement, Lives, SizeChart
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.spring_cleaning import chop_shop, damage, ships
from starledger.domain.scenarios.spring_cleaning.evidence import gather
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.size_factors import CHART
from starledger.domain.scoring import roster, volley
from starledger.domain.scoring.ships import move, repair

_BY_RULINGS: dict[str | None, Callable[[Scorecard, pb.Fact, Rulings], Judgement]] = {
    "hit": damage.land_volley,
    "shuttle": damage.kill,
    "fighter": damage.kill,
    "chop": chop_shop.chop,
    "stuff": chop_shop.stuff,
}
_PLAIN: dict[str | None, Callable[[Scorecard, pb.Fact], Judgement]] = {
    "join": roster.join,
    "adjust": roster.adjust,
    "leave": ships.leave,
    "launch": ships.launch,
    "move": move,
    "repair": repair,
    "capture": ships.capture,
    "destroyed": ships.destroy,
    "self_destruct": ships.destroy,
}


class Scorer:
    def __init__(self, rulings: Mapping[str, str], chart: SizeChart = CHART) -> None:
        self._chosen = rulings
        self._rulings = Rulings.of(rulings, chart)
        self.turn_length = self._rulings.turn_length

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        Time.of(fact.at).check(self.turn_length)
        kind = fact.WhichOneof("happening")
        if rule := _BY_RULINGS.get(kind):
            return rule(card, fact, self._rulings)
        if plain := _PLAIN.get(kind):
            return plain(card, fact)
        raise bad_value("fact", "That is not something that happens in Spring Cleaning.")

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        return gather(card, lives, award, self._chosen, self._rulings.chart.sizes)

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        return volley.look_alike(one, other)

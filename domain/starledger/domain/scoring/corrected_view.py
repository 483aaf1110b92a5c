"""The past as it is now known to have been, with every correction applied."""

from bisect import bisect_right
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import islice

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import fact_line
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.standings import added
from starledger.domain.scoring.timeline import OutOfReach


def facts_by(ledger: Ledger, time: Time, event: int | None = None) -> int:
    """How many facts had happened by the end of an impulse, or by an event within it."""
    timeline = ledger.timeline
    end = bisect_right(timeline.times, time)
    while event is not None and end and timeline.times[end - 1] == time:
        if (last := timeline.facts[end - 1].id) <= event and last not in timeline.struck:
            break
        end -= 1
    return end - sum(timeline.position(each) < end for each in timeline.struck)


@dataclass
class Scoring:
    """Readers of one ledger share it, so nobody changes it."""

    card: Scorecard = field(default_factory=Scorecard)
    facts: list[pb.Fact] = field(default_factory=list)
    awards: list[pb.Award] = field(default_factory=list)
    ships: dict[int, pb.Ship] = field(default_factory=dict)
    """By id, every ship that was launched, in play or not."""

    @cached_property
    def totals(self) -> dict[str, Decimal]:
        return added({}, self.awards)

    @cached_property
    def by_player(self) -> dict[str, list[pb.Award]]:
        awards: dict[str, list[pb.Award]] = {}
        for award in self.awards:
            awards.setdefault(award.player, []).append(award)
        return awards


def score_afresh(ledger: Ledger, facts: int | None = None, like: Game | None = None) -> Scoring:
    """Score the first so many facts, or all, by the game's own rules and rulings or another's."""
    return _score(ledger, facts, like) if like else ledger.recall(_score, facts)


def _score(ledger: Ledger, facts: int | None, like: Game | None = None) -> Scoring:
    if not ledger.is_whole:
        raise OutOfReach
    scoring, scorer = Scoring(), ledger.scorer(like)
    known = {} if like else ledger.judgements.by_fact
    for fact in islice(ledger.timeline.standing(), facts):
        try:
            outcome, awards = known.get(fact.id) or scorer.judge(scoring.card, fact)
        except Refusal as refusal:
            told = f"Fact {fact.id}, {fact_line(ledger.scenario, fact)}"
            message = f"{told} Under those rules it cannot have happened. {refusal.message}"
            raise Refusal(refusal.reason, message, field=refusal.field) from None
        scoring.card.apply(outcome)
        scoring.facts.append(fact)
        scoring.awards += awards
        for ship in outcome.ships[:]:
            scoring.ships[ship.id] = ship
    return scoring

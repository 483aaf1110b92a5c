"""What each fact of a timeline did, kept so that a change need not score them all again."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Judgement, Scorer
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.timeline import Timeline, spanning

FACTS_PER_CHECKPOINT = 32


@dataclass(slots=True)
class Judgements:
    """They are taken from the record. An amendment leaves some stale until they are `refreshed`."""

    first_card: Scorecard
    by_fact: dict[int, Judgement] = field(default_factory=dict)
    checkpoints: dict[int, Scorecard] = field(default_factory=dict)
    """By the id of every so many facts, the card just after it."""
    stale: range = range(0)
    """The positions that amendments have changed."""
    is_mixed: bool = False
    """Whether facts have been recorded since any went stale."""

    def copy(self) -> "Judgements":
        return replace(self, by_fact=self.by_fact.copy(), checkpoints=self.checkpoints.copy())

    def record(self, fact_id: int, judgement: Judgement, card_after: Scorecard) -> None:
        self.by_fact[fact_id] = judgement
        self.is_mixed = bool(self.stale)
        if len(self.by_fact) % FACTS_PER_CHECKPOINT == 0:
            self.checkpoints[fact_id] = card_after.copy()

    def amend(self, timeline: Timeline, changed: range) -> None:
        self.stale = spanning(self.stale, changed)
        if self.is_mixed:  # Agreeing with an old checkpoint would say nothing of the newer facts.
            self.stale = range(self.stale.start, len(timeline.facts) + 1)

    def refreshed(self, timeline: Timeline, scorer: Scorer) -> "Judgements":
        fresh = replace(self.copy(), stale=range(0), is_mixed=False)
        card = self.card_before(timeline, self.stale.start)
        for fact, judgement in self.judge_again(timeline, self.stale, scorer, card):
            if isinstance(judgement, Refusal):
                raise judgement
            if judgement:
                fresh.by_fact[fact.id] = judgement
            if fact.id in self.checkpoints:
                fresh.checkpoints[fact.id] = card.copy()
        return fresh

    def card_before(self, timeline: Timeline, position: int) -> Scorecard:
        """A copy, to change. No judgement before the position may be stale."""
        card, outcomes = self.first_card, []
        for earlier in reversed(range(position)):
            fact_id = timeline.facts[earlier].id
            if fact_id in timeline.struck:
                continue
            if fact_id in self.checkpoints:
                card = self.checkpoints[fact_id]
                break
            outcomes.append(self.by_fact[fact_id].outcome)
        card = card.copy()
        for outcome in reversed(outcomes):
            card.apply(outcome)
        return card

    def judge_again(
        self, timeline: Timeline, changed: range, scorer: Scorer, card: Scorecard
    ) -> Iterator[tuple[pb.Fact, Judgement | Refusal | None]]:
        """Each fact from the first that changed, with None if it is struck out.

        `card` is the card before that one, and is kept up to date. It stops once the change has
        left no trace on the card, since every later fact then scores as it did.
        """
        for position, fact in enumerate(islice(timeline.facts, changed.start, None), changed.start):
            if fact.id in timeline.struck:
                yield fact, None
                continue
            try:
                judgement = scorer.judge(card, fact)
            except Refusal as refusal:
                yield fact, refusal.with_traceback(None)
                continue
            card.apply(judgement.outcome)
            yield fact, judgement
            if position >= changed.stop and _is_same(card, self.checkpoints.get(fact.id)):
                return


def _is_same(card: Scorecard, other: Scorecard | None) -> bool:
    """In order too, since that settles ties and which departed ship is forgotten first."""
    return card == other and _order(card) == _order(other)


def _order(card: Scorecard) -> list[str]:
    return [*card.players, *card.ships, *card.departed]

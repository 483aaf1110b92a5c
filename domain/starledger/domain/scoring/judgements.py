"""What each fact of a timeline did, kept so that a change need not score them all again."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Judgement, Scorer
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.timeline import Timeline, spanning

FACTS_PER_CHECKPOINT = 32


class Rejudged(NamedTuple):
    """Nobody changes it, or its cards."""

    verdicts: list[tuple[pb.Fact, Judgement | Refusal | None]]
    """For each fact from the first that changed, with None if it is struck out."""
    checkpoints: dict[int, Scorecard]
    card: Scorecard
    """After the last of them."""


_Change = tuple[range, int, list[tuple[pb.Fact, bool]]]


def _change(timeline: Timeline, changed: range) -> _Change | None:
    """All that an amendment did to a timeline. None if it may have changed the scorer too."""
    if changed.stop > len(timeline.facts):
        return None
    facts = timeline.facts[changed.start : changed.stop]
    return changed, len(timeline.facts), [(fact, fact.id in timeline.struck) for fact in facts]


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
    last_trial: tuple[_Change, Rejudged] | None = None
    """A remedy is tried when it is proposed, when it is upheld, and when that is checked."""

    def copy(self) -> "Judgements":
        return replace(self, by_fact=self.by_fact.copy(), checkpoints=self.checkpoints.copy())

    def record(self, fact_id: int, judgement: Judgement, card_after: Scorecard) -> None:
        self.by_fact[fact_id] = judgement
        self.is_mixed, self.last_trial = bool(self.stale), None
        if len(self.by_fact) % FACTS_PER_CHECKPOINT == 0:
            self.checkpoints[fact_id] = card_after.copy()

    def amend(self, timeline: Timeline, changed: range) -> None:
        trial, self.last_trial = self.last_trial, None
        if trial and trial[0] == _change(timeline, changed):
            self._take(trial[1])
            return
        self.stale = spanning(self.stale, changed)
        if self.is_mixed:  # Agreeing with an old checkpoint would say nothing of the newer facts.
            self.stale = range(self.stale.start, len(timeline.facts) + 1)

    def refreshed(self, timeline: Timeline, scorer: Scorer) -> "Judgements":
        fresh = replace(self.copy(), stale=range(0), is_mixed=False)
        card = self.card_before(timeline, self.stale.start)
        fresh._take(self.judge_again(timeline, self.stale, scorer, card))
        return fresh

    def _take(self, rejudged: Rejudged) -> None:
        for fact, judgement in rejudged.verdicts:
            if isinstance(judgement, Refusal):
                raise judgement
            if judgement:
                self.by_fact[fact.id] = judgement
        self.checkpoints.update(rejudged.checkpoints)

    def try_change(self, timeline: Timeline, changed: range, scorer: Scorer) -> Rejudged:
        """Judge a timeline that differs from the one judged here only at these positions."""
        change, trial = _change(timeline, changed), self.last_trial
        if trial and trial[0] == change:
            return trial[1]
        card = self.card_before(timeline, changed.start)
        rejudged = self.judge_again(timeline, changed, scorer, card)
        if change and not any(isinstance(each, Refusal) for _, each in rejudged.verdicts):
            self.last_trial = change, rejudged
        return rejudged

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
    ) -> Rejudged:
        """`card` is the one before the first fact that changed, and is used up.

        It stops once the change has left no trace on the card, since every later fact then scores
        as it did.
        """
        result = Rejudged([], {}, card)
        for position, fact in enumerate(islice(timeline.facts, changed.start, None), changed.start):
            verdict = None if fact.id in timeline.struck else _judge(scorer, card, fact)
            result.verdicts.append((fact, verdict))
            if checkpoint := self.checkpoints.get(fact.id):
                is_past = isinstance(verdict, Judgement) and position >= changed.stop
                if is_past and _is_same(card, checkpoint):
                    break
                result.checkpoints[fact.id] = card.copy()
        return result


def _judge(scorer: Scorer, card: Scorecard, fact: pb.Fact) -> Judgement | Refusal:
    """Its outcome is applied to the card."""
    try:
        judgement = scorer.judge(card, fact)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    card.apply(judgement.outcome)
    return judgement


def _is_same(card: Scorecard, other: Scorecard) -> bool:
    """In order too, since that settles ties and which departed ship is forgotten first."""
    return card == other and _order(card) == _order(other)


def _order(card: Scorecard) -> list[str]:
    return [*card.players, *card.ships, *card.departed]

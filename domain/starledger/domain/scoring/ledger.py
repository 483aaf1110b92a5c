"""A game together with its history: every fact as it now stands, and what was paid for it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal, not_found
from starledger.domain.game.contracts.scenario import Judgement, Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.revisions import Worth, differences, keyed, pay
from starledger.domain.scoring.timeline import OutOfReach, Timeline

FACTS_PER_CHECKPOINT = 200

AMENDMENTS = (
    *("fact_added", "fact_corrected", "fact_struck"),
    *("ruling_changed", "player_renamed", "player_removed"),
)


def amended_fact(event: pb.Event) -> int:
    """The id of the fact that an amendment adds, corrects or strikes out. Otherwise 0."""
    return event.fact_added.fact.id or event.fact_struck.id or event.fact_corrected.now.fact.id


class Step(NamedTuple):
    number: int
    event: pb.Event
    commit: pb.CommitBody


@dataclass
class Rescoring:
    """What a timeline scores, as against what has been paid."""

    card: Scorecard
    latest: Time
    differences: list[pb.Award] = field(default_factory=list)
    impossible: list[tuple[pb.Fact, Refusal]] = field(default_factory=list)


class Ledger:
    """Reads commits from any state onward, so that a recent correction need not read them all.

    Whatever needs an earlier part of the history raises OutOfReach.
    """

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.game = game
        self.scenario = scenario
        self.timeline = Timeline(game.events, game.latest)
        self.paid: defaultdict[int, Worth] = defaultdict(dict)
        """By fact id."""
        self.payments: dict[int, pb.Award] = {}
        """By event number."""
        self.trails: defaultdict[int, list[Step]] = defaultdict(list)
        """By fact id, the event that recorded it and each that amended it."""
        self.disputed: set[int] = set()
        """The ids of the facts that any dispute has been about."""
        self.commits: list[pb.CommitBody] = []
        self._checkpoints = [(0, game.card.copy())]

    @property
    def is_whole(self) -> bool:
        return not self.timeline.after_event

    def scorer(self, rulings: Mapping[str, str] | None = None) -> Scorer:
        return self.scenario.scorer(self.game.created.scorer_version, rulings or self.game.rulings)

    def follow(self, commit: pb.Commit, until: int | None = None) -> None:
        """Read the next commit, or its events up to `until`."""
        self.commits.append(body := self.game.open(commit))
        for event in body.events:
            if until is not None and self.game.events >= until:
                return
            self._note(event, body)

    def _note(self, event: pb.Event, body: pb.CommitBody) -> None:
        self.game.apply(event, body.actor)
        kind = event.WhichOneof("kind")
        if kind == "points_awarded":
            award = self.payments[self.game.events] = event.points_awarded
            pay(self.paid[award.fact], award)
        elif kind == "fact_recorded":
            settled = self.timeline.add(event.fact_recorded.fact) + 1
            self.trails[self.game.events].append(Step(self.game.events, event, body))
            if settled >= self._checkpoints[-1][0] + FACTS_PER_CHECKPOINT:
                self._checkpoints.append((settled, self.game.card.copy()))
        elif kind in AMENDMENTS:
            self._note_amendment(event, body)
        elif kind == "dispute_opened":
            subject = event.dispute_opened.subject
            self.disputed.add(subject.fact or self.payments.get(subject.award, pb.Award()).fact)
        elif kind == "remedy_proposed":
            amendments = event.remedy_proposed.remedy.amendments
            self.disputed.update(each.strike or each.correct.fact.id for each in amendments)

    def _note_amendment(self, event: pb.Event, body: pb.CommitBody) -> None:
        player = event.player_removed
        amended = [x.id for x in self.timeline.naming(player)] if player else [amended_fact(event)]
        position = self.timeline.amend(event)
        while self._checkpoints[-1][0] > position:
            self._checkpoints.pop()
        for fact_id in filter(None, amended):
            self.trails[fact_id].append(Step(self.game.events, event, body))

    def award(self, event: int) -> pb.Award:
        if 0 < event <= self.timeline.after_event:
            raise OutOfReach
        if event not in self.payments:
            raise not_found("award", f"There is no award with the number {event}.")
        return self.payments[event]

    def fact_behind(self, event: int) -> pb.Fact:
        """The fact that an event recorded or amended."""
        for fact_id, trail in self.trails.items():
            if any(step.number == event for step in trail):
                return self.timeline.fact(fact_id)
        return self.timeline.fact(event)

    def card_at(self, time: Time) -> Scorecard:
        timeline, scorer = self.timeline, self.scorer()
        if not self.is_whole and time < timeline.after_time:
            raise OutOfReach
        end = bisect_right(timeline.times, time)
        position, card = next(each for each in reversed(self._checkpoints) if each[0] <= end)
        card = card.copy()
        for fact in timeline.facts[position:end]:
            if fact.id not in timeline.struck:
                card.apply(scorer.judge(card, fact).outcome)
        return card

    def rescore(self, timeline: Timeline, start: int, scorer: Scorer) -> Rescoring:
        """Score a timeline that is the same as this ledger's before the position `start`."""
        position, card = next(each for each in reversed(self._checkpoints) if each[0] <= start)
        result = Rescoring(card.copy(), timeline.latest)
        for fact in timeline.facts[position:]:
            due: Worth = {}
            if fact.id not in timeline.struck:
                try:
                    outcome, awards = scorer.judge(result.card, fact)
                except Refusal as refusal:
                    result.impossible.append((fact, refusal))
                else:
                    result.card.apply(outcome)
                    due = keyed(awards)
            result.differences += differences(self.paid.get(fact.id, {}), due)
        return result

    def retrace(
        self, rulings: Mapping[str, str] | None = None
    ) -> Iterator[tuple[Scorecard, pb.Fact, Judgement]]:
        """The game as corrected: each fact, with the card just before it and what it did."""
        if not self.is_whole:
            raise OutOfReach
        card, scorer = Scorecard(), self.scorer(rulings)
        for fact in self.timeline.standing():
            judgement = scorer.judge(card, fact)
            yield card, fact, judgement
            card.apply(judgement.outcome)

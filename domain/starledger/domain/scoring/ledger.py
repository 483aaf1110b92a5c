"""A game together with its history: every fact as it now stands, and what was paid for it."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal, not_found
from starledger.domain.game.contracts.scenario import Judgement, Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.house_rules.variant import under
from starledger.domain.scoring.judgements import Judgements
from starledger.domain.scoring.revisions import Worth, differences, keyed, pay
from starledger.domain.scoring.timeline import OutOfReach, Timeline

T = TypeVar("T")

AMENDMENTS = (
    *("fact_added", "fact_corrected", "fact_struck"),
    *("ruling_changed", "rules_changed", "player_renamed", "player_removed"),
)
_MILESTONES = ("access_granted", "access_revoked", "player_renamed", "game_ended")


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


class Part(NamedTuple):
    """Who had a part in a fact."""

    players: tuple[str, ...] = ()
    seen: tuple[str, ...] = ()
    """Those whom its reporter must have seen at the table."""
    device: int = 0
    """Its reporter's."""


class Effect(NamedTuple):
    """What a remedy would come to, as far as some fact."""

    amendments: list[pb.Event]
    facts: int
    last_fact: int
    card: Scorecard
    moved: dict[str, Decimal]
    """By player, the points that it would give or take."""


class Ledger:
    """Reads commits from any state onward, so that a recent correction need not read them all.

    Whatever needs an earlier part of the history raises OutOfReach. The values in its
    dictionaries are replaced and never changed, so copies share them.
    """

    def __init__(self, game: Game, scenario: Scenario) -> None:
        self.game = game
        self._scenario = scenario
        self.timeline = Timeline(game.events, game.latest)
        self.paid: dict[int, Worth] = {}
        """By fact id."""
        self.payments: dict[int, pb.Award] = {}
        """By event number."""
        self.trails: dict[int, tuple[Step, ...]] = {}
        """By fact id, oldest first: the event that recorded it and each that amended it."""
        self.disputed: set[int] = set()
        """The ids of the facts that any dispute has been about."""
        self.commits: list[pb.CommitBody] = []
        self.milestones: list[Step] = []
        """The events that say who held which seat, and when the game ended."""
        self.effects: dict[bytes, Effect] = {}
        """By remedy, those that have been weighed since the last amendment."""
        self.parts: dict[int, Part] = {}
        """By fact id, as far as `participation` has worked them out."""
        self._amended_by: dict[int, int] = {}
        self._judgements = Judgements(game.card.copy())
        self._earned: list[pb.Award] = []
        self._answers: dict[Callable[..., Any], tuple[Hashable, Any]] = {}

    def copy(self) -> "Ledger":
        twin = copy(self)
        for name, value in vars(self).items():
            if value is not self._scenario:
                setattr(twin, name, value.copy())
        return twin

    @property
    def scenario(self) -> Scenario:
        return under(self._scenario, self.game.house_rules)

    @property
    def is_whole(self) -> bool:
        return not self.timeline.after_event

    @property
    def ends_in_mid_commit(self) -> bool:
        return any(x.first_event + len(x.events) - 1 > self.game.events for x in self.commits[-1:])

    def scorer(self, game: Game | None = None) -> Scorer:
        """By this game's rules file and rulings, or by another's."""
        game = game or self.game
        scenario = under(self._scenario, game.house_rules)
        return scenario.scorer(game.created.scorer_version, game.rulings)

    def recall(self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(self, *arguments)`. Each question's last answer is kept, for its next page."""
        known = self._answers.get(question)
        if known is None or known[0] != arguments:
            known = self._answers[question] = arguments, question(self, *arguments)
        answer: T = known[1]
        return answer

    def follow(self, commit: pb.Commit, until: int | None = None) -> None:
        """Read the next commit, or its events up to `until`."""
        self._answers.clear()
        self.commits.append(body := self.game.open(commit))
        for event in body.events:
            if until is not None and self.game.events >= until:
                return
            self.game.apply(event, body.actor)
            self._note(Step(self.game.events, event, body))

    def _note(self, step: Step) -> None:
        number, event, _ = step
        kind = event.WhichOneof("kind")
        if kind == "points_awarded":
            self._note_award(number, event.points_awarded)
        elif kind == "fact_recorded":
            recorded, self._earned = event.fact_recorded, []
            self.timeline.add(recorded.fact)
            self.trails[number] = (step,)
            judgement = Judgement(recorded.outcome, self._earned)
            self._judgements.record(number, judgement, self.game.card)
        elif kind in AMENDMENTS:
            self._note_amendment(step)
        elif kind == "dispute_opened":
            subject = event.dispute_opened.subject
            self.disputed.add(subject.fact or self.payments.get(subject.award, pb.Award()).fact)
        elif kind == "remedy_proposed":
            amendments = event.remedy_proposed.remedy.amendments
            self.disputed.update(each.strike or each.correct.fact.id for each in amendments)
        elif kind == "dispute_closed":
            self.effects.clear()  # Or those of closed disputes would pile up.
        if kind in _MILESTONES:
            self.milestones.append(step)

    def _note_award(self, number: int, award: pb.Award) -> None:
        self.payments[number] = award
        worth = self.paid[award.fact] = self.paid.get(award.fact, {}).copy()
        pay(worth, award)
        if not award.HasField("revision"):
            self._earned.append(award)

    def _note_amendment(self, step: Step) -> None:
        event, timeline = step.event, self.timeline
        player = event.player_removed
        amended = [x.id for x in timeline.naming(player)] if player else [amended_fact(event)]
        self._judgements.amend(timeline, timeline.amend(event))
        self.effects.clear()
        if event.HasField("player_renamed"):
            self.parts.clear()
        for fact_id in sorted(filter(None, amended)):
            self.trails[fact_id] = (*self.trails.get(fact_id, ()), step)
            self._amended_by.setdefault(step.number, fact_id)
            self.parts.pop(fact_id, None)

    @property
    def judgements(self) -> Judgements:
        """As corrected. Threads that share a ledger may each refresh them, to the same result."""
        judgements = self._judgements
        if judgements.stale:
            judgements = self._judgements = judgements.refreshed(self.timeline, self.scorer())
        return judgements

    def award(self, event: int) -> pb.Award:
        if 0 < event <= self.timeline.after_event:
            raise OutOfReach
        if event not in self.payments:
            raise not_found("award", f"There is no award with the number {event}.")
        return self.payments[event]

    def fact_behind(self, event: int) -> pb.Fact:
        """The fact that an event recorded or amended."""
        return self.timeline.fact(self._amended_by.get(event, event))

    def card_at(self, time: Time) -> Scorecard:
        timeline = self.timeline
        if not self.is_whole and time < timeline.after_time:
            raise OutOfReach
        return self.judgements.card_before(timeline, bisect_right(timeline.times, time))

    def rescore(
        self, timeline: Timeline, changed: range, scorer: Scorer, card: Scorecard | None = None
    ) -> Rescoring:
        """Score a timeline that differs from this ledger's only at the `changed` positions.

        `card` is how things stand before the first of them, if not as in this ledger.
        """
        result = Rescoring(self.game.card.copy(), timeline.latest)
        if not changed:
            return result
        # A change to every fact has no use for the old judgements, stale or not.
        judgements = self._judgements if changed == timeline.everything else self.judgements
        if card:
            rejudged = judgements.judge_again(timeline, changed, scorer, card.copy())
        else:
            rejudged = judgements.try_change(timeline, changed, scorer)
        for fact, judgement in rejudged.verdicts:
            if isinstance(judgement, Refusal):
                result.impossible.append((fact, judgement))
            due = keyed(judgement.awards) if isinstance(judgement, Judgement) else {}
            result.differences += differences(self.paid.get(fact.id, {}), due)
        if changed.start + len(rejudged.verdicts) >= len(timeline.facts):
            result.card = rejudged.card.copy()
        return result

    def retrace(self, start: int = 0) -> Iterator[tuple[Scorecard, pb.Fact, Judgement]]:
        """The game as corrected: from a position on, each fact, the card before it, what it did."""
        if not self.is_whole:
            raise OutOfReach
        judgements, timeline = self.judgements, self.timeline
        card = judgements.card_before(timeline, start)
        for fact in islice(timeline.facts, start, None):
            if fact.id not in timeline.struck:
                yield card, fact, (judgement := judgements.by_fact[fact.id])
                card.apply(judgement.outcome)

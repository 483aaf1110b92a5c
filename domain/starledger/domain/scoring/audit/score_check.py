"""Checking every fact, award and correction of a record against a fresh scoring."""

from collections import deque

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.words import check_text
from starledger.domain.game.basics.rulings import choose
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import award_line
from starledger.domain.scoring.audit.bad_event import BadEvent, Wrong
from starledger.domain.scoring.audit.event_form import require_numbered
from starledger.domain.scoring.house_rules.variant import rules_of, under
from starledger.domain.scoring.ledger import AMENDMENTS, Ledger
from starledger.domain.scoring.timeline import Timeline, spanning
from starledger.domain.scoring.transcript import Transcript


class ScoreCheck:
    """It is shown each event just before `game` is. `transcript` has the commits before that."""

    def __init__(self, game: Game, transcript: Transcript, created: pb.GameCreated) -> None:
        self._game, self._transcript, self.scenario = game, transcript, transcript.scenario
        self.scorer = self.scenario.scorer(created.scorer_version, created.setup.rulings)
        self._due: deque[pb.Award] = deque()
        self._amendments: list[pb.Event] = []
        self._scored_in_commit = False
        self._upheld = 0

    def takes(self, kind: str | None, event: pb.Event) -> bool:
        """Check an event of the score. For any other, check that nothing is owed, and say no."""
        if kind == "points_awarded":
            self._check_award(event.points_awarded)
        elif kind == "rescored":
            self._check_rescoring(event.rescored)
        elif kind in AMENDMENTS:
            self._require_paid()
            self._check_amendment(kind, event)
        elif kind == "fact_recorded":
            self._require_settled()
            self._check_fact(event.fact_recorded)
        else:
            if kind == "game_reopened":  # It is a remedy that scores nothing.
                self._upheld = 0
            self._require_settled()
            if event.dispute_closed.verdict == pb.VERDICT_UPHELD:
                self._upheld = event.dispute_closed.dispute
            return False
        return True

    def end_commit(self) -> None:
        self._require_settled()
        self._scored_in_commit = False

    def _check_fact(self, recorded: pb.FactRecorded) -> None:
        fact = recorded.fact
        require_numbered(self._game, fact.id)
        check_text(fact.note, "note")
        if self._game.ended:
            raise Wrong("it comes after the end of the game")
        if Time.of(fact.at) < self._game.latest:
            raise Wrong("it happens before the fact that precedes it")
        self._check_judgement(recorded)
        self._scored_in_commit = True

    def _check_judgement(self, recorded: pb.FactRecorded) -> None:
        outcome, awards = self.scorer.judge(self._game.card, recorded.fact)
        if outcome != recorded.outcome:
            raise Wrong("what it did to players and ships is not what the rules give")
        self._due.extend(awards)

    def _check_award(self, award: pb.Award) -> None:
        if not self._due:
            raise Wrong("no fact earned this award")
        if award != self._due[0]:
            raise Wrong(f'the rules give "{award_line(self.scenario, self._due[0])}"')
        self._due.popleft()

    def _check_amendment(self, kind: str, event: pb.Event) -> None:
        if self._scored_in_commit:
            raise Wrong("a correction shares its commit with other scoring")
        if kind == "fact_added":
            require_numbered(self._game, event.fact_added.fact.id)
        elif kind == "ruling_changed":
            self._check_ruling(event.ruling_changed)
        elif kind == "rules_changed":
            self._check_rules(event.rules_changed)
        check_text(event.fact_added.fact.note or event.fact_corrected.now.fact.note, "note")
        self._amendments.append(event)

    def _check_ruling(self, choice: pb.RulingChoice) -> None:
        if choose(self.scenario.choices(), choice.name, choice.value) != choice:
            raise Wrong("it misspells a ruling")

    def _check_rules(self, change: pb.RulesChanged) -> None:
        if rules_of(self.scenario, self._game, change.rules) != change:
            raise Wrong("its rulings are not what its rules file gives")
        self.scenario = under(self.scenario, change.rules)

    def _amended(self, ledger: Ledger) -> tuple[Timeline, range]:
        timeline, changed = ledger.timeline.copy(), range(0)
        first = self._game.events + 1 - len(self._amendments)
        for number, event in enumerate(self._amendments, first):
            corrected = event.fact_corrected
            was = corrected.was if event.HasField("fact_corrected") else event.fact_struck
            fact_id = corrected.now.fact.id or was.id
            if fact_id and timeline.fact(fact_id) != was:
                raise BadEvent(number, f"it misquotes fact {fact_id}")
            changed = spanning(changed, timeline.amend(event))
        return timeline, changed

    def _check_rescoring(self, rescored: pb.Rescored) -> None:
        if not self._amendments:
            raise Wrong("it scores the game again, though nothing was amended")
        by_dispute = rescored.occasion == pb.OCCASION_DISPUTE
        if rescored.dispute != self._upheld or by_dispute != bool(self._upheld):
            raise Wrong("it is not the remedy of a dispute that was just upheld")
        self._upheld = 0
        self.scorer = self.scenario.scorer(self._game.created.scorer_version, self._game.rulings)
        self._check_correction(rescored)
        self._amendments, self._scored_in_commit = [], True

    def _check_correction(self, rescored: pb.Rescored) -> None:
        fresh = self._transcript.past().consult(
            lambda ledger: ledger.rescore(*self._amended(ledger), self.scorer)
        )
        if fresh.impossible:
            fact, refusal = fresh.impossible[0]
            raise Wrong(f"it leaves fact {fact.id} impossible. {refusal}")
        if fresh.card.whole() != rescored.outcome or fresh.latest != Time.of(rescored.latest):
            raise Wrong("its players and ships are not what the amended facts give")
        self._due.extend(fresh.differences)

    def _require_paid(self) -> None:
        if self._due:
            line = award_line(self.scenario, self._due[0])
            raise Wrong(f'an award is missing here: "{line}"')

    def _require_settled(self) -> None:
        self._require_paid()
        if self._amendments:
            raise Wrong("the game was amended and not scored again")
        if self._upheld:
            raise Wrong(f"dispute {self._upheld} was upheld, and its remedy is missing")

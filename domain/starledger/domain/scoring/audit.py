"""Checking a record: its chain, numbering and dice, and every award against a fresh scoring."""

from collections import deque
from collections.abc import Callable

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.domain.game import upgrades
from starledger.domain.game.chain import BrokenChain, unseal
from starledger.domain.game.clock import Time
from starledger.domain.game.details import FAMILIES
from starledger.domain.game.disputes import checked_subject
from starledger.domain.game.envelopes import opened
from starledger.domain.game.game import Game
from starledger.domain.game.narration import award_line
from starledger.domain.game.protocols import Scenario, Scorer
from starledger.domain.game.refusal import Refusal
from starledger.domain.game.roles import STRONGEST_FIRST
from starledger.domain.game.rulings import choose, chosen
from starledger.domain.game.words import check_name, check_text
from starledger.domain.scoring.bad_event import BadEvent
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import AMENDMENTS, Ledger, Rescoring
from starledger.domain.scoring.roll_check import RollCheck
from starledger.domain.scoring.second_opinion import decide_again
from starledger.domain.scoring.transcript import Transcript

YEAR_9000 = 221_845_392_000

_SECRET = ("seed_chosen", "order_given", "pass_set", "woken", "noted", "plan_filed", "plan_noted")
_MAY_BE_SECRET = (*_SECRET, "mustered", "talked", *FAMILIES)
_OF_PLAY = (
    *("seat_changed", "mustered", "started", "prompted", "order_sealed", "pass_changed"),
    *("defaults_set", "overridden", "fact_set_aside", "planned", "deadline_set", "timed_out"),
    *FAMILIES,
)
_OF_DICE = ("dice_fetched", "entropy_added", "lots_drawn")


class _Wrong(Exception):
    pass


def _check_date(time: Timestamp, fault: str) -> None:
    if not (0 <= time.seconds < YEAR_9000 and 0 <= time.nanos < 10**9):
        raise _Wrong(fault)


def _check_secrets(commit: pb.Commit, body: pb.CommitBody) -> None:
    for _, secrets in opened(commit, body) if commit.envelopes else ():
        if any(event.WhichOneof("kind") not in _MAY_BE_SECRET for event in secrets.events):
            raise _Wrong("an envelope of its commit holds an event that is never secret")


def _check_rulings(scenario: Scenario, created: pb.GameCreated) -> None:
    """It need not record them all, since some may be newer than the game."""
    setup = created.setup
    try:
        spelled = chosen(scenario.offered(setup.refereed), setup.rulings)
    except Refusal as refusal:
        if created.rules_version <= upgrades.RULES_VERSION:
            raise
        raise Refusal(pb.REASON_TOO_NEW, f"{refusal} A newer Starledger may have it.") from None
    if spelled != dict(setup.rulings):
        raise _Wrong("it misspells a ruling")


class Auditor:
    """Replays a record that nobody vouches for, and scores it again alongside."""

    def __init__(
        self, game_id: str, find_scenario: Callable[[str], Scenario], *, deep: bool = False
    ) -> None:
        """If `deep`, each command is decided again too."""
        self.game = Game(game_id)
        self.rolls = RollCheck()
        self.deep = deep
        self.under_older_rules = 0
        """How many events, from the first, a deep check could not decide again."""
        self._find_scenario = find_scenario
        self._due: deque[pb.Award] = deque()
        self._amendments: list[pb.Event] = []
        self._scored_in_commit = False
        self._upheld = 0
        self.transcript: Transcript
        self._scorer: Scorer

    def follow(self, commit: pb.Commit) -> pb.CommitBody:
        try:
            if not self.game.commits:
                self._begin(unseal(self.game.hash, commit))
            before = self.game.copy() if self.deep else None
            body = self.game.open(commit)
            _check_date(self.game.update_time, "its commit has an impossible date")
            events = body.events[:]
            actor, self._scored_in_commit = body.actor, False
            for event in events:
                self._check(event)
                self.game.apply(event, actor)
            self._require_settled()
            _check_secrets(commit, body)
            if not events and not commit.envelopes:
                raise _Wrong("its commit is empty")
            if self.game.dice.commitment:
                self.rolls.note_secrets(commit, body)
                self.rolls.settle(self.game.dice, body.first_event)
            if before and not self.game.incomplete:
                self._decide_again(before, commit, body)
            self.transcript.add(commit, self.game)
        except Refusal as refusal:
            if refusal.reason == pb.REASON_TOO_NEW:
                raise
            raise BadEvent(self.game.events + 1, f"it cannot have happened. {refusal}") from None
        except (BrokenChain, _Wrong) as error:
            raise BadEvent(self.game.events + 1, str(error)) from None
        except KeyError:
            raise BadEvent(
                self.game.events + 1, "it refers to something that is not there"
            ) from None
        return body

    def _decide_again(self, before: Game, commit: pb.Commit, body: pb.CommitBody) -> None:
        if self.game.rules_version > upgrades.RULES_VERSION:
            raise Refusal(pb.REASON_TOO_NEW, "A deep check of this game needs a newer Starledger.")
        if self.game.rules_version < upgrades.RULES_VERSION:
            self.under_older_rules = self.game.events
        else:
            decide_again(before, self.transcript.scenario, self._past(), commit, body)

    def take_on_trust(self, commit: pb.Commit) -> None:
        """Replay a commit that another auditor is checking."""
        if self.game.dice.commitment and not self.game.dice.seed:
            self.follow(commit)  # Its rolls can be checked only later, so perhaps only here.
            return
        if not self.game.commits:
            self._begin(unseal(self.game.hash, commit))
        rulings = self.game.rulings
        self.game.follow(commit)
        self.transcript.add(commit, self.game)
        if self.game.rulings is not rulings:
            self._choose_scorer()

    def _choose_scorer(self) -> None:
        version = self.game.created.scorer_version
        self._scorer = self.transcript.scenario.scorer(version, self.game.rulings)

    def newer_scorer_differences(self) -> int:
        """On how many facts and awards the newest scorer disagrees with the game's own."""
        scenario = self.transcript.scenario
        if self.game.created.scorer_version == scenario.newest_scorer:
            return 0
        newest = scenario.scorer(scenario.newest_scorer, self.game.rulings)
        ledger = self.transcript.ledger()
        fresh = ledger.rescore(ledger.timeline, 0, newest)
        return len(fresh.differences) + len(fresh.impossible)

    def _begin(self, body: pb.CommitBody) -> None:
        if not body.events or not body.events[0].HasField("game_created"):
            raise _Wrong("the record does not begin with the game's creation")
        created = body.events[0].game_created
        try:
            scenario = self._find_scenario(created.setup.scenario)
        except Refusal as refusal:
            raise Refusal(pb.REASON_TOO_NEW, f"{refusal} A newer Starledger may have it.") from None
        check_name(created.setup.title, "title")
        if created.setup.arbiter not in (pb.ARBITER_HOST, pb.ARBITER_VOTE):
            raise _Wrong("it does not say who decides disputes")
        setup = created.setup
        if not (scenario.referee if setup.refereed else scenario.table):
            raise _Wrong(f"{scenario.title} is not played that way")
        if setup.refereed != bool(created.dice_commitment):
            raise _Wrong("a game begins with dice if it is refereed, and only then")
        _check_rulings(scenario, created)
        if created.rules_version < 1:
            raise _Wrong("it names no version of the rules")
        self.transcript = Transcript(self.game.id, scenario)
        self._scorer = scenario.scorer(created.scorer_version, created.setup.rulings)
        if created.whole_turns == bool(self._scorer.turn_length):
            raise _Wrong(f"its clock is not that of {scenario.title}")

    def _check(self, event: pb.Event) -> None:
        kind = event.WhichOneof("kind")
        if self.game.dice.commitment or kind in _OF_DICE:
            self.rolls.note(self.game.dice, self.game.events + 1, event)
        if kind == "points_awarded":
            self._check_award(event.points_awarded)
        elif kind == "rules_upgraded":
            self._require_settled()
            if event.rules_upgraded.rules_version <= self.game.rules_version:
                raise _Wrong("it upgrades the game to rules that are no newer")
        elif kind == "rescored":
            self._check_rescoring(event.rescored)
        elif kind in AMENDMENTS:
            self._require_paid()
            self._check_amendment(kind, event)
        else:
            self._require_settled()
            if kind == "fact_recorded":
                self._check_fact(event.fact_recorded)
            else:
                self._check_housekeeping(kind, event)

    def _check_fact(self, recorded: pb.FactRecorded) -> None:
        fact = recorded.fact
        self._require_numbered(fact.id)
        check_text(fact.note, "note")
        if self.game.ended:
            raise _Wrong("it comes after the end of the game")
        if Time.of(fact.at) < self.game.latest:
            raise _Wrong("it happens before the fact that precedes it")
        outcome, awards = self._scorer.judge(self.game.card, fact)
        if outcome != recorded.outcome:
            raise _Wrong("what it did to players and ships is not what the rules give")
        self._due.extend(awards)
        self._scored_in_commit = True

    def _check_award(self, award: pb.Award) -> None:
        if not self._due:
            raise _Wrong("no fact earned this award")
        if award != self._due[0]:
            raise _Wrong(f'the rules give "{award_line(self.transcript.scenario, self._due[0])}"')
        self._due.popleft()

    def _check_amendment(self, kind: str, event: pb.Event) -> None:
        if self._scored_in_commit:
            raise _Wrong("a correction shares its commit with other scoring")
        if kind == "fact_added":
            self._require_numbered(event.fact_added.fact.id)
        elif kind == "ruling_changed":
            choice = event.ruling_changed
            if choose(self.transcript.scenario.rulings, choice.name, choice.value) != choice:
                raise _Wrong("it misspells a ruling")
        check_text(event.fact_added.fact.note or event.fact_corrected.now.fact.note, "note")
        self._amendments.append(event)

    def _rescore(self, ledger: Ledger) -> Rescoring:
        timeline, start = ledger.timeline.copy(), len(ledger.timeline.facts)
        first = self.game.events + 1 - len(self._amendments)
        for number, event in enumerate(self._amendments, first):
            corrected = event.fact_corrected
            was = corrected.was if event.HasField("fact_corrected") else event.fact_struck
            fact_id = corrected.now.fact.id or was.id
            if fact_id and timeline.fact(fact_id) != was:
                raise BadEvent(number, f"it misquotes fact {fact_id}")
            start = min(start, timeline.amend(event))
        return ledger.rescore(timeline, start, self._scorer)

    def _check_rescoring(self, rescored: pb.Rescored) -> None:
        if not self._amendments:
            raise _Wrong("it scores the game again, though nothing was amended")
        by_dispute = rescored.occasion == pb.OCCASION_DISPUTE
        if rescored.dispute != self._upheld or by_dispute != bool(self._upheld):
            raise _Wrong("it is not the remedy of a dispute that was just upheld")
        self._upheld = 0
        self._choose_scorer()
        fresh = self._past().consult(self._rescore)
        self._amendments, self._scored_in_commit = [], True
        if fresh.impossible:
            fact, refusal = fresh.impossible[0]
            raise _Wrong(f"it leaves fact {fact.id} impossible. {refusal}")
        if fresh.card.whole() != rescored.outcome or fresh.latest != Time.of(rescored.latest):
            raise _Wrong("its players and ships are not what the amended facts give")
        self._due.extend(fresh.differences)

    def _check_housekeeping(self, kind: str | None, event: pb.Event) -> None:
        if kind == "game_created" and self.game.events:
            raise _Wrong("the game was created already")
        if kind in _SECRET or (kind in _OF_PLAY and not self.game.play):
            raise _Wrong("it does not belong in the public record of this game")
        if kind in _OF_PLAY and self.game.ended:
            raise _Wrong("it comes after the end of the game")
        for wait in (event.prompted.wait, event.deadline_set.wait):
            _check_date(wait.deadline, "it has an impossible deadline")
        if kind == "clock_set":
            Time.of(event.clock_set).check(self._scorer.turn_length)
        elif kind == "access_granted":
            self._require_numbered(event.access_granted.id)
            if event.access_granted.role not in STRONGEST_FIRST:
                raise _Wrong("it grants no role")
        elif kind == "dispute_opened":
            self._require_numbered(event.dispute_opened.id)
            checked_subject(event.dispute_opened.subject, self._past(), self.transcript.scenario)
        elif kind == "dispute_closed":
            closed = event.dispute_closed
            if closed.verdict not in (pb.VERDICT_UPHELD, pb.VERDICT_REJECTED, pb.VERDICT_WITHDRAWN):
                raise _Wrong("it closes a dispute with no verdict")
            if closed.dispute not in self.game.disputes:
                raise _Wrong("it closes a dispute that is not there")
            self._upheld = closed.dispute if closed.verdict == pb.VERDICT_UPHELD else 0

    def _past(self) -> LedgerPast:
        """Up to the start of this commit."""
        return LedgerPast(self.transcript.ever_longer_ledgers())

    def _require_numbered(self, claimed: int) -> None:
        if claimed != self.game.events + 1:
            raise _Wrong(f"it claims the number {claimed}")

    def _require_paid(self) -> None:
        if self._due:
            line = award_line(self.transcript.scenario, self._due[0])
            raise _Wrong(f'an award is missing here: "{line}"')

    def _require_settled(self) -> None:
        self._require_paid()
        if self._amendments:
            raise _Wrong("the game was amended and not scored again")
        if self._upheld:
            raise _Wrong(f"dispute {self._upheld} was upheld, and its remedy is missing")

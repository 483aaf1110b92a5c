"""Replaying a record that nobody vouches for, and putting each commit through every check."""

from collections.abc import Callable

from starledger import v1 as pb
from starledger.common.package_fault import PackageFault
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.disputes.arguing import checked_subject
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle import upgrades
from starledger.domain.game.record.chain import BrokenChain, unseal
from starledger.domain.scoring.audit.bad_event import BadEvent, Uncheckable, Wrong
from starledger.domain.scoring.audit.deep_check import checked_sender, decide_again, needs_secrets
from starledger.domain.scoring.audit.event_form import (
    check_date,
    check_erasures,
    check_housekeeping,
    check_secrets,
    checked_scenario,
)
from starledger.domain.scoring.audit.roll_check import RollCheck
from starledger.domain.scoring.audit.score_check import ScoreCheck
from starledger.domain.scoring.audit.signature_check import SignatureCheck
from starledger.domain.scoring.audit.sums_check import SumsCheck
from starledger.domain.scoring.house_rules.variant import under
from starledger.domain.scoring.transcript import Transcript

_OF_DICE = ("dice_fetched", "entropy_added", "lots_drawn", "dice_changed")
_OF_KEYS = ("access_granted", "access_recovered", "device_added")


class Auditor:
    def __init__(
        self,
        game_id: str,
        find_scenario: Callable[[pb.GameCreated], Scenario],
        *,
        deep: bool = False,
    ) -> None:
        """If `deep`, each command is decided again too, if that can be done."""
        self.game = Game(game_id)
        self.rolls = RollCheck()
        self.signatures = SignatureCheck()
        self.deep = deep
        self.undecided: list[int] = []
        """The first event of each commit that takes what is missing: secrets, a package, rules."""
        self.under_older_rules: list[int] = []
        """The first event of each commit that older rules decided otherwise than today's do."""
        self.scenario: Scenario | None = None
        """As the game began, once that is known."""
        self._find_scenario = find_scenario
        self.transcript: Transcript
        self._score: ScoreCheck

    def follow(self, commit: pb.Commit) -> pb.CommitBody:
        try:
            if not self.game.commits:
                self._begin(unseal(self.game.hash, commit))
            before = self.game.copy() if self.deep else None
            body, erasures = self.game.open(commit), self.game.erasures
            check_date(self.game.update_time, "its commit has an impossible date")
            actor, events = body.actor, body.events[:]
            self.signatures.senders.note_speaker(body, self.game)
            for event in events:
                self._check(event)
                self.game.apply(event, actor)
            self._score.end_commit()
            check_secrets(commit, body)
            if self.game.erasures > erasures or body.command.HasField("erase"):
                check_erasures(body, self.transcript.commits)
            if not events and not commit.envelopes:
                raise Wrong("its commit is empty")
            if self.game.dice.commitment:
                self.rolls.note_secrets(commit, body)
                self.rolls.settle(self.game.dice, body.first_event)
            self.signatures.follow(commit, body, self.game)
            if before:
                self._decide_again(before, commit, body)
            self.transcript.add(commit, self.game)
        except Refusal as refusal:
            if refusal.reason == pb.REASON_TOO_NEW:
                raise
            raise BadEvent(self.game.events + 1, f"it cannot have happened. {refusal}") from None
        except PackageFault as fault:
            raise Uncheckable(self.game.events + 1, f"it cannot be checked. {fault}") from None
        except (BrokenChain, Wrong) as error:
            raise BadEvent(self.game.events + 1, str(error)) from None
        except KeyError:
            raise BadEvent(
                self.game.events + 1, "it refers to something that is not there"
            ) from None
        return body

    def _decide_again(self, before: Game, commit: pb.Commit, body: pb.CommitBody) -> None:
        version, transcript = self.game.rules_version, self.transcript
        if version > upgrades.RULES_VERSION:
            self.undecided.append(body.first_event)
            return
        is_current, scenario = version == upgrades.RULES_VERSION, transcript.scenario
        try:
            if is_blind := self.game.incomplete and needs_secrets(self.game, commit, body):
                self.undecided.append(body.first_event)
                if self.game.play:
                    checked_sender(before, body)
                    return
            before.incomplete = False
            decide_again(
                before,
                under(scenario, before.house_rules) if before.commits else scenario,
                transcript.past(),
                commit,
                body,
                is_current=is_current,
                without_seed=is_blind,
                commit_holding=transcript.commit_holding,
            )
        except BadEvent:
            if not upgrades.may_differ(body.command.WhichOneof("kind") or "", self.game):
                raise
            self.under_older_rules.append(body.first_event)
        except Refusal as refusal:
            if refusal.reason != pb.REASON_MISSING_PACKAGE:
                raise
            self.undecided.append(body.first_event)

    def newer_scorer_differences(self) -> int:
        """On how many facts and awards the newest scorer disagrees with the game's own."""
        scenario = self._score.scenario
        if self.game.created.scorer_version == scenario.newest_scorer:
            return 0
        newest = scenario.scorer(scenario.newest_scorer, self.game.rulings)
        ledger = self.transcript.ledger()
        fresh = ledger.rescore(ledger.timeline, ledger.timeline.everything, newest)
        return len(fresh.differences) + len(fresh.impossible)

    def _begin(self, body: pb.CommitBody) -> None:
        if not body.events or not body.events[0].HasField("game_created"):
            raise Wrong("the record does not begin with the game's creation")
        created = body.events[0].game_created
        self.scenario = checked_scenario(created, self._find_scenario)
        self.transcript = Transcript(self.game.id, self.scenario)
        check = SumsCheck if self.scenario.missing else ScoreCheck
        self._score = check(self.game, self.transcript, created)

    def _check(self, event: pb.Event) -> None:
        game, kind = self.game, event.WhichOneof("kind")
        if game.dice.commitment or kind in _OF_DICE:
            self.rolls.note(game.dice, game.events + 1, event)
        if self._score.takes(kind, event):
            return
        check_housekeeping(game, kind, event, self._score.scorer.turn_length)
        if kind in _OF_KEYS:
            self.signatures.senders.note_grant(getattr(event, kind), game.events + 1)
        if kind == "dispute_opened":
            subject, scenario = event.dispute_opened.subject, self._score.scenario
            if not (subject.ruling and scenario.missing):
                checked_subject(subject, self.transcript.past(), scenario)

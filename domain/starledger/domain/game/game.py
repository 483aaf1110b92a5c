"""A game's state, and how events change it.

`apply` only copies what was decided. No rule runs here, so no later change to
a rule can alter an old game.
"""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from operator import attrgetter
from typing import TypeVar

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import DAWN, HOUR, START, Time, later
from starledger.common.deadlines import is_paced
from starledger.common.messages import changed, copied
from starledger.common.points import ZERO
from starledger.common.refusal import Refusal
from starledger.domain.game.record.chain import GENESIS, BrokenChain, unseal
from starledger.domain.game.record.dice import Dice
from starledger.domain.game.record.envelopes import secret_events
from starledger.domain.game.state.board import Position
from starledger.domain.game.state.disputes import follow_dispute, rename_voter
from starledger.domain.game.state.refereed import RefereedState
from starledger.domain.game.state.scorecard import Scorecard

Pending = TypeVar("Pending", pb.Dispute, pb.ConsentRequest)


@dataclass(slots=True)
class Game:
    """Nothing in it grows with the length of the game, and its messages are never changed."""

    id: str
    commits: int = 0
    events: int = 0
    hash: bytes = GENESIS
    created: pb.GameCreated = field(default_factory=pb.GameCreated)
    create_time: Timestamp = field(default_factory=Timestamp)
    update_time: Timestamp = field(default_factory=Timestamp)
    rulings: dict[str, str] = field(default_factory=dict)
    """As recorded. `Scenario.in_force` adds those that are newer than the game."""
    rules_version: int = 0
    private: bool = False
    ended: bool = False
    incomplete: bool = False
    clock_set: Time = START
    latest: Time = DAWN
    furthest: Time = DAWN
    card: Scorecard = field(default_factory=Scorecard)
    totals: dict[str, Decimal] = field(default_factory=dict)
    grants: dict[int, pb.Grant] = field(default_factory=dict)
    invitations: dict[int, pb.Invitation] = field(default_factory=dict)
    disputes: dict[int, pb.Dispute] = field(default_factory=dict)
    requests: dict[int, pb.ConsentRequest] = field(default_factory=dict)
    reopened: int = 0
    restored: int = 0
    """This and `reopened` are the numbers of the last such events."""
    access_unseen: bool = False
    """Whether no host has been shown who has access since it was restored."""
    recent: list[tuple[pb.Fact, pb.Grant]] = field(default_factory=list)
    dice: Dice = field(default_factory=Dice)
    """A table game has none until it asks."""
    play: RefereedState | None = None
    """Present in a refereed game."""
    _secrets_due: dict[int, list[tuple[str, pb.Event]]] = field(default_factory=dict, compare=False)

    @property
    def clock(self) -> Time:
        return max(self.clock_set, self.latest)

    @property
    def head(self) -> pb.Head:
        return pb.Head(
            game_id=self.id, commits=self.commits, events=self.events, hash=self.hash.hex()
        )

    @property
    def stage(self) -> pb.Stage.ValueType:
        if not self.ended:
            return pb.STAGE_MUSTERING if self.play and not self.play.started else pb.STAGE_PLAYING
        return pb.STAGE_DISPUTED if self.disputes else pb.STAGE_FINAL

    @property
    def by_vote(self) -> bool:
        return self.created.setup.arbiter == pb.ARBITER_VOTE

    @property
    def by_post(self) -> bool:
        """Whether its players are not expected to be watching."""
        has_long_waits = self.play is not None and self.play.wait.seconds >= HOUR
        return has_long_waits or is_paced(self.created.setup)

    @property
    def access(self) -> pb.Access:
        grants, invitations = self.grants.values(), self.invitations.values()
        return pb.Access(grants=grants, invitations=invitations, private=self.private)

    def known_to(self, *seats: str) -> Position:
        """A refereed game as it stands, with the secrets of these seats and no others."""
        assert self.play, "A table game has no board."
        return self.play.position(self.clock, seats)

    @property
    def public(self) -> Position:
        return self.known_to()

    def copy(self) -> "Game":
        twin = Game(*_fields_of(self))  # Every command does this, and copy() is five times slower.
        twin.card = self.card.copy()
        twin.totals = self.totals.copy()
        twin.grants = self.grants.copy()
        twin.invitations = self.invitations.copy()
        twin.disputes = self.disputes.copy()
        twin.requests = self.requests.copy()
        twin.recent = self.recent.copy()
        twin.play = self.play and self.play.copy()
        twin._secrets_due = {}
        return twin

    def follow(self, commit: pb.Commit) -> None:
        """Replay the next commit."""
        body = self.open(commit)
        actor = body.actor
        for event in body.events[:]:
            self.apply(event, actor)

    def open(self, commit: pb.Commit) -> pb.CommitBody:
        """Check that a commit comes next, and move the head to it.

        Its public events are yet to apply, and each will bring the secret ones that follow it.
        """
        body = unseal(self.hash, commit)
        if body.game_id != self.id:
            raise BrokenChain("its commit belongs to another game")
        if body.number != self.commits + 1 or body.first_event != self.events + 1:
            raise BrokenChain("its commit is numbered out of sequence")
        self.move_head(commit, body)
        if envelopes := commit.envelopes:
            self._secrets_due = secret_events(commit, body)
            self.incomplete |= not all(envelope.contents for envelope in envelopes)
        return body

    def move_head(self, commit: pb.Commit, body: pb.CommitBody) -> None:
        self.commits += 1
        self.hash = commit.hash
        self.update_time = body.time
        if self.commits == 1:
            self.create_time = copied(body.time)

    def apply(self, event: pb.Event, actor: pb.Actor) -> None:
        kind = event.WhichOneof("kind")
        match kind:
            case "fact_recorded":
                recorded = event.fact_recorded
                fact = recorded.fact
                self.card.apply(recorded.outcome)
                self.latest = latest = Time.of(fact.at)
                if latest > self.furthest:  # Replay is quicker without max().
                    self.furthest = latest
                self._remember(fact, actor)
            case "points_awarded":
                award = event.points_awarded
                player = award.player
                self.totals[player] = self.totals.get(player, ZERO) + Decimal(award.points)
            case "clock_set":
                self.clock_set = Time.of(event.clock_set)
            case "game_created":
                self.created = event.game_created
                self.rulings = dict(self.created.setup.rulings)
                self.rules_version = self.created.rules_version
                self.private = self.created.setup.private
                self.clock_set = DAWN if self.created.whole_turns else START
                self.dice = Dice(self.created.dice_commitment)
                wait = pb.Wait(seconds=self.created.setup.deadline_seconds)
                self.play = RefereedState(wait=wait) if self.created.setup.refereed else None
            case "dice_fetched":
                self.dice = Dice(event.dice_fetched.commitment)
            case "game_ended":
                self.ended, self.requests = True, {}
            case "game_reopened":
                self.ended, self.reopened, self.dice = False, self.events + 1, Dice()
            case None:
                message = f"Event {self.events + 1} of this game needs a newer Starledger."
                raise Refusal(pb.REASON_TOO_NEW, message)
            case _:
                self._apply_access(kind, event)
                self._apply_correction(kind, event, actor)
                self._apply_pending(kind, event)
        self.events += 1
        if self.dice.commitment:
            self._apply_play(kind, event)

    def _apply_play(self, kind: str, event: pb.Event) -> None:
        self.dice = self.dice.after(kind, event)
        if self.play:
            self.play.apply(kind, event)
        for seat, secret in self._secrets_due.pop(self.events, ()):
            self.apply_secret(seat, secret)

    def apply_secret(self, seat: str, event: pb.Event) -> None:
        if event.HasField("seed_chosen"):
            self.dice = self.dice._replace(seed=event.seed_chosen.seed)
        elif self.play:
            self.play.apply_secret(seat, event)

    def _apply_access(self, kind: str, event: pb.Event) -> None:
        match kind:
            case "privacy_set":
                self.private = event.privacy_set.private
            case "invitation_issued":
                self.invitations[event.invitation_issued.id] = event.invitation_issued
            case "invitation_closed":
                del self.invitations[event.invitation_closed.id]
            case "access_granted":
                self.grants[event.access_granted.id] = event.access_granted
            case "access_revoked":
                del self.grants[event.access_revoked.id]
            case "access_recovered":
                self.grants[event.access_recovered.id] = event.access_recovered
            case "game_restored":
                self.restored, self.access_unseen = self.events + 1, True
            case "access_shown":
                self.access_unseen = False

    def _apply_correction(self, kind: str, event: pb.Event, actor: pb.Actor) -> None:
        match kind:
            case "fact_added":
                self._remember(event.fact_added.fact, actor)
            case "fact_corrected":
                self._forget(event.fact_corrected.was)
            case "fact_struck":
                self._forget(event.fact_struck)
            case "ruling_changed":
                choice = event.ruling_changed
                self.rulings = self.rulings | {choice.name: choice.value}
            case "player_renamed":
                self._rename(event.player_renamed)
            case "rules_upgraded":
                self.rules_version = event.rules_upgraded.rules_version
            case "rescored":
                self.card = Scorecard.of(event.rescored.outcome)
                self.latest = Time.of(event.rescored.latest)

    def _rename(self, renaming: pb.Renaming) -> None:
        """The scorecard follows with `rescored`."""
        self.recent = []
        for grant in list(self.grants.values()):
            if grant.role == pb.ROLE_SEAT and grant.name == renaming.player:
                self.grants[grant.id] = changed(grant, name=renaming.to)
        for offer in list(self.invitations.values()):
            if offer.seat == renaming.player:
                self.invitations[offer.id] = changed(offer, seat=renaming.to)
        self.disputes = {key: rename_voter(each, renaming) for key, each in self.disputes.items()}

    def _apply_pending(self, kind: str, event: pb.Event) -> None:
        """What waits for somebody's answer: disputes, and requests for consent."""
        match kind:
            case "dispute_closed":
                del self.disputes[event.dispute_closed.dispute]
            case "consent_asked":
                self.requests[event.consent_asked.id] = event.consent_asked
            case "consent_given":
                given = event.consent_given
                request = self.requests[given.request]
                left = [seat for seat in request.waiting_for if seat not in given.seats]
                self.requests[request.id] = changed(request, waiting_for=left)
            case "request_closed":
                del self.requests[event.request_closed.request]
            case "time_given_back":
                self.disputes = _put_off(self.disputes, event.time_given_back)
                self.requests = _put_off(self.requests, event.time_given_back)
            case _:
                follow_dispute(self.disputes, event, self.events + 1)

    def _remember(self, fact: pb.Fact, actor: pb.Actor) -> None:
        self.recent.append((fact, actor.grant))
        del self.recent[: -limits.RECENT_FACTS]

    def _forget(self, fact: pb.Fact) -> None:
        self.recent = [each for each in self.recent if each[0].id != fact.id]


_fields_of = attrgetter(*(each.name for each in fields(Game)))


def _put_off(pending: dict[int, Pending], outage: pb.GiveBackTime) -> dict[int, Pending]:
    return pending | {
        key: changed(each, closes=later(each.closes, outage.seconds))
        for key, each in pending.items()
        if key <= outage.after and each.HasField("closes")
    }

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
from starledger.domain.game.basics.handlers import Handler, Handlers, on
from starledger.domain.game.record.chain import GENESIS, BrokenChain, unseal
from starledger.domain.game.record.dice import Dice
from starledger.domain.game.record.envelopes import ALL_BUT_TALK, lacks_secrets, secret_events
from starledger.domain.game.state.board import Position
from starledger.domain.game.state.disputes import add_ballot, add_proposal, rename_voter
from starledger.domain.game.state.refereed import RefereedState
from starledger.domain.game.state.scorecard import Scorecard

Pending = TypeVar("Pending", pb.Dispute, pb.ConsentRequest)


@dataclass(slots=True)
class Game:
    """A game's present state, whose size does not depend on how long the game has run.

    The messages in it are replaced and never changed, so copies of a game share them.
    """

    id: str
    commits: int = 0
    events: int = 0
    hash: bytes = GENESIS
    created: pb.GameCreated = field(default_factory=pb.GameCreated)
    create_time: Timestamp = field(default_factory=Timestamp)
    update_time: Timestamp = field(default_factory=Timestamp)
    rulings: dict[str, str] = field(default_factory=dict)
    """The rulings that the record holds. `Scenario.in_force` adds any newer than the game."""
    house_rules: str = ""
    """The text of its rules file, if it has one."""
    victory: pb.Victory = field(default_factory=pb.Victory)
    """Who wins, if it has a rules file or a package. So ranking its players needs neither."""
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
    """The numbers of the last events that reopened and restored the game, or 0."""
    access_unseen: bool = False
    """Whether no host has been shown who has access since it was restored."""
    erasures: int = 0
    """Whatever holds commits from before this last rose may hold words that are now erased."""
    recent: list[tuple[pb.Fact, Time, pb.Grant]] = field(default_factory=list)
    """The last few facts, each with its time and its reporter, for finding duplicates."""
    dice: Dice = field(default_factory=Dice)
    """A table game has no dice until somebody fetches them."""
    play: RefereedState | None = None
    """Present in a refereed game."""
    _secrets_due: dict[int, list[tuple[str, pb.Event]]] = field(default_factory=dict, compare=False)
    """By the number of the public event that they follow, the open commit's secret events."""
    _actor: pb.Actor = field(default_factory=pb.Actor, compare=False)
    """Who sent the event that is being applied."""

    @property
    def version(self) -> int:
        """As `eventsourcing` counts it."""
        return self.commits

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
    def access(self) -> pb.AccessList:
        grants, invitations = self.grants.values(), self.invitations.values()
        return pb.AccessList(grants=grants, invitations=invitations, private=self.private)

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
        """Check that a commit comes next, move the head to it, and return its body.

        The caller must then `apply` each of the body's events, which also applies the secret ones.
        """
        body = unseal(self.hash, commit)
        if body.game_id != self.id:
            raise BrokenChain("its commit belongs to another game")
        if body.number != self.commits + 1 or body.first_event != self.events + 1:
            raise BrokenChain("its commit is numbered out of sequence")
        self.move_head(commit, body)
        if envelopes := commit.envelopes:
            self._secrets_due = secret_events(commit, body, ALL_BUT_TALK)
            if not all(envelope.contents for envelope in envelopes):
                self.incomplete |= lacks_secrets(commit, body)
        return body

    def move_head(self, commit: pb.Commit, body: pb.CommitBody) -> None:
        self.commits += 1
        self.hash = commit.hash
        self.update_time = body.time
        if self.commits == 1:
            self.create_time = copied(body.time)

    def apply(self, event: pb.Event, actor: pb.Actor) -> None:
        """Apply the next public event, and then any secret events that follow it."""
        if (kind := event.WhichOneof("kind")) is None:
            message = f"Event {self.events + 1} of this game needs a newer Starledger."
            raise Refusal(pb.REASON_TOO_NEW, message)
        self._actor = actor
        _APPLIERS.by_kind[kind](self, getattr(event, kind))  # Replay is quicker than by `handle`.
        self.events += 1
        if self.dice.commitment:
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

    def _create(self, created: pb.GameCreated) -> None:
        self.created = created
        self.rulings = dict(created.setup.rulings)
        self.house_rules, self.victory = created.setup.rules, created.victory
        self.rules_version = created.rules_version
        self.private = created.setup.private
        self.clock_set = DAWN if created.whole_turns else START
        self.dice = Dice(created.dice_commitment)
        wait = pb.Wait(seconds=created.setup.deadline_seconds)
        self.play = RefereedState(wait=wait) if created.setup.refereed else None

    def _end(self, ended: pb.GameEnded) -> None:
        self.ended, self.requests = True, {}

    def _reopen(self, reopened: pb.Reopen) -> None:
        self.ended, self.reopened, self.dice = False, self.events + 1, Dice()

    def _upgrade(self, upgraded: pb.RulesUpgraded) -> None:
        self.rules_version = upgraded.rules_version

    def _fetch_dice(self, dice: pb.DiceState) -> None:
        self.dice = Dice(dice.commitment)

    def _set_clock(self, at: pb.GameTime) -> None:
        self.clock_set = Time.of(at)

    def _record_fact(self, recorded: pb.FactRecorded) -> None:
        fact = recorded.fact
        self.card.apply(recorded.outcome)
        self.latest = latest = Time.of(fact.at)
        if latest > self.furthest:  # Replay is quicker without max().
            self.furthest = latest
        self._remember(fact, latest)

    def _remember(self, fact: pb.Fact, at: Time) -> None:
        self.recent.append((fact, at, self._actor.grant))
        del self.recent[: -limits.RECENT_FACTS]

    def _forget(self, fact: pb.Fact) -> None:
        self.recent = [each for each in self.recent if each[0].id != fact.id]

    def _award(self, award: pb.Award) -> None:
        player = award.player
        self.totals[player] = self.totals.get(player, ZERO) + Decimal(award.points)

    def _change_ruling(self, choice: pb.RulingChoice) -> None:
        self.rulings = self.rulings | {choice.name: choice.value}

    def change_rules(self, change: pb.RulesChanged) -> None:
        self.house_rules, self.victory = change.rules, change.victory
        self.rulings = dict(change.rulings)

    def _rename(self, renaming: pb.Renaming) -> None:
        """The scorecard is left alone: the `rescored` event that follows replaces it."""
        self.recent = []
        for grant in list(self.grants.values()):
            if grant.role == pb.ROLE_SEAT and grant.name == renaming.player:
                self.grants[grant.id] = changed(grant, name=renaming.to)
        for offer in list(self.invitations.values()):
            if offer.seat == renaming.player:
                self.invitations[offer.id] = changed(offer, seat=renaming.to)
        self.disputes = {key: rename_voter(each, renaming) for key, each in self.disputes.items()}

    def _rescore(self, rescored: pb.Rescored) -> None:
        self.card = Scorecard.of(rescored.outcome)
        self.latest = Time.of(rescored.latest)

    def _set_privacy(self, privacy: pb.SetPrivacy) -> None:
        self.private = privacy.private

    def _erase(self, erased: pb.TalkErased) -> None:
        self.erasures += 1

    def _restore(self, access: pb.AccessList) -> None:
        self.restored, self.access_unseen = self.events + 1, True

    def _show_access(self, access: pb.AccessList) -> None:
        self.access_unseen = False

    def _give_consent(self, given: pb.ConsentGiven) -> None:
        request = self.requests[given.request]
        left = [seat for seat in request.waiting_for if seat not in given.seats]
        self.requests[request.id] = changed(request, waiting_for=left)

    def _give_back_time(self, outage: pb.GiveBackTime) -> None:
        self.disputes = _put_off(self.disputes, outage)
        self.requests = _put_off(self.requests, outage)


def _change_grant(game: Game, grant: pb.Grant) -> None:
    """One that was revoked, and still has its vote, does not come back."""
    if grant.id in game.grants:
        game.grants[grant.id] = grant


_NO_CHANGE: Handler[Game, object] = on(object, lambda game, part: None)

_APPLIERS = Handlers[pb.Event, Game, object](
    pb.Event,
    game_created=on(pb.GameCreated, Game._create),
    game_ended=on(pb.GameEnded, Game._end),
    game_reopened=on(pb.Reopen, Game._reopen),
    rules_upgraded=on(pb.RulesUpgraded, Game._upgrade),
    dice_fetched=on(pb.DiceState, Game._fetch_dice),
    clock_set=on(pb.GameTime, Game._set_clock),
    talk_erased=on(pb.TalkErased, Game._erase),
    # The score, and corrections to it.
    fact_recorded=on(pb.FactRecorded, Game._record_fact),
    points_awarded=on(pb.Award, Game._award),
    fact_added=on(pb.PlacedFact, lambda game, x: game._remember(x.fact, Time.of(x.fact.at))),
    fact_corrected=on(pb.FactCorrected, lambda game, x: game._forget(x.was)),
    fact_struck=on(pb.Fact, Game._forget),
    ruling_changed=on(pb.RulingChoice, Game._change_ruling),
    rules_changed=on(pb.RulesChanged, Game.change_rules),
    player_renamed=on(pb.Renaming, Game._rename),
    rescored=on(pb.Rescored, Game._rescore),
    # Access.
    privacy_set=on(pb.SetPrivacy, Game._set_privacy),
    invitation_issued=on(pb.Invitation, lambda game, x: game.invitations.update({x.id: x})),
    invitation_closed=on(pb.Invitation, lambda game, x: game.invitations.pop(x.id)),
    access_granted=on(pb.Grant, lambda game, x: game.grants.update({x.id: x})),
    access_recovered=on(pb.Grant, _change_grant),
    device_added=on(pb.Grant, _change_grant),
    access_revoked=on(pb.Grant, lambda game, x: game.grants.pop(x.id)),
    game_restored=on(pb.AccessList, Game._restore),
    access_shown=on(pb.AccessList, Game._show_access),
    # Disputes, and requests for consent.
    dispute_opened=on(pb.Dispute, lambda game, x: game.disputes.update({x.id: x})),
    vote_recalled=on(pb.Dispute, lambda game, x: game.disputes.update({x.id: x})),
    remedy_proposed=on(pb.Propose, lambda game, x: add_proposal(game.disputes, x, game.events + 1)),
    vote_cast=on(pb.VoteCast, lambda game, x: add_ballot(game.disputes, x)),
    vote_vouched=on(pb.VoteCast, lambda game, x: add_ballot(game.disputes, x)),
    dispute_closed=on(pb.DisputeClosed, lambda game, x: game.disputes.pop(x.dispute)),
    consent_asked=on(pb.ConsentRequest, lambda game, x: game.requests.update({x.id: x})),
    consent_given=on(pb.ConsentGiven, Game._give_consent),
    request_closed=on(pb.RequestClosed, lambda game, x: game.requests.pop(x.request)),
    time_given_back=on(pb.GiveBackTime, Game._give_back_time),
    **dict.fromkeys(
        (
            # These change only the dice or the refereed state.
            *("entropy_added", "dice_changed", "mustered", "started", "prompted", "order_sealed"),
            *("planned", "timed_out", "pass_changed", "seat_changed", "deadline_set"),
            *("prompt_reopened", "hex", "thrust", "arena", "grave_yard", "overridden"),
            # These are secret, and go to `apply_secret`.
            *("seed_chosen", "order_given", "pass_set", "woken", "noted", "plan_filed"),
            # These are only there to be read.
            *("duplicate_suspected", "fact_set_aside", "player_removed", "comment_made"),
            *("seats_shared", "defaults_set", "lots_drawn", "talked", "plan_noted"),
        ),
        _NO_CHANGE,
    ),
).complete()

_fields_of = attrgetter(*(each.name for each in fields(Game)))


def _put_off(pending: dict[int, Pending], outage: pb.GiveBackTime) -> dict[int, Pending]:
    return pending | {
        key: changed(each, closes=later(each.closes, outage.seconds))
        for key, each in pending.items()
        if key <= outage.after and each.HasField("closes")
    }

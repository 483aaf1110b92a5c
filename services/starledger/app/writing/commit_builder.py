"""Turning commands into commits. It stores nothing, so it serves with or without a database."""

import secrets
from collections.abc import Callable, Sequence

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app.wall_clock import wall_clock
from starledger.app.writing.signatures import UNSIGNED, Signed, signed_request_of
from starledger.common.clock import DAWN, Time
from starledger.common.progress import Progress, unheeded
from starledger.domain.game.contracts.scenario import Past, Scenario
from starledger.domain.game.decide import decide
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.record.audiences import is_erasable
from starledger.domain.game.record.chain import seal, withhold
from starledger.domain.game.record.dice import SEED_BYTES, Dice, Thrower
from starledger.domain.game.record.envelopes import ALL_BUT_TALK, public_form, stuffed
from starledger.domain.game.snapshot import snapshot_is_due, take_snapshot
from starledger.domain.scoring.corrections import LedgerPast
from starledger.scenarios import scenario_for
from starledger.store.rows import IndexedCommit

FACTS_PER_COMMIT = 200


class PendingCommits:
    """Commits on their way to the store, with the snapshots that fall due among them."""

    def __init__(self, latest: Time = DAWN) -> None:
        """`latest` is the time of the game's latest fact so far."""
        self._latest = latest
        self._signed_request: str | None = None
        self.commits: list[IndexedCommit] = []
        self.snapshots: list[pb.Snapshot] = []

    def add(self, commit: pb.Commit, body: pb.CommitBody, after: Game) -> None:
        # A correction has a game time only if it moves play on.
        at = _game_time(body) or (after.latest if after.latest > self._latest else None)
        self._latest = after.latest
        is_talk, erases = False, 0
        match body.command.WhichOneof("kind"):
            case "talk":
                is_talk = is_erasable(body)
            case "erase":
                erases = max(event.talk_erased.commit for event in body.events)
                self._silence(erases)
        last, self._signed_request = self._signed_request, signed_request_of(body)
        begun = self._signed_request if self._signed_request != last else None
        self.commits.append(
            IndexedCommit(after.commits, commit, after.events, at, is_talk, erases, begun)
        )
        if snapshot_is_due(body.first_event, after):
            self.snapshots.append(take_snapshot(after))

    def _silence(self, number: int) -> None:
        """A file may have been given back words that its own history erases."""
        if self.commits and (place := number - self.commits[0].number) >= 0:
            said = self.commits[place]
            self.commits[place] = said._replace(commit=withhold(said.commit, ALL_BUT_TALK))


def _game_time(body: pb.CommitBody) -> Time | None:
    for event in body.events:
        if event.HasField("at"):
            return Time.of(event.at)
        match event.WhichOneof("kind"):
            case "fact_recorded":
                return Time.of(event.fact_recorded.fact.at)
            case "clock_set":
                return Time.of(event.clock_set)
            case "game_created":
                return DAWN
    return None


class CommitBuilder:
    """Writes one request's commits on its own copy of a game."""

    def __init__(
        self,
        game: Game,
        scenario: Scenario,
        past: Past,
        actor: pb.Actor,
        request_id: str,
        signed: Signed = UNSIGNED,
    ) -> None:
        self.game = game.copy()
        self.scenario = scenario
        self.actor = actor
        self.pending = PendingCommits(game.latest)
        self.dry_run = False
        self.imported_events = 0
        self.is_founding = False
        self.throw: Thrower = Dice.throw
        self.clock: Callable[[], Timestamp] = wall_clock
        self.commit_holding: Callable[[int], pb.CommitBody] | None = None
        self._past = past
        self._request_id = request_id
        self._signed = signed

    @classmethod
    def found(
        cls,
        game_id: str,
        create: pb.Create,
        request_id: str,
        seed: str = "",
        signed: Signed = UNSIGNED,
    ) -> "CommitBuilder":
        """Begin a game. Nothing that follows in the same request looks at the past."""
        scenario = scenario_for(create.setup)
        builder = cls(Game(game_id), scenario, LedgerPast(iter(())), pb.Actor(), request_id, signed)
        builder.is_founding = True
        builder.write(pb.Command(create=create), seed)
        return builder

    def scratch(self) -> Draft:
        """A draft that will be thrown away."""
        game = self.game.copy()
        return Draft(game, self.scenario, self._past, self.actor, is_founding=self.is_founding)

    def write(self, command: pb.Command, seed: str = "") -> None:
        """A refusal spoils the builder."""
        game, first_event, now = self.game, self.game.events + 1, self.clock()
        if not seed and command.WhichOneof("kind") in ("create", "fetch_dice", "restore"):
            seed = secrets.token_hex(SEED_BYTES)
        draft = Draft(game, self.scenario, self._past, self.actor, self.dry_run, seed)
        draft.throw, draft.now, draft.imported_events = self.throw, now, self.imported_events
        draft.key, draft.commit_holding = self._signed.statement.key, self.commit_holding
        decide(draft, command)
        self.actor, public = draft.actor, public_form(command)
        signature = None if self.pending.commits else self._signed.signature
        body = pb.CommitBody(
            game_id=game.id,
            number=game.commits + 1,
            first_event=first_event,
            time=now,
            actor=self.actor,
            request_id=self._request_id,
            command=public,
            signature=signature if public is command else None,
            events=draft.events,
            imported_events=self.imported_events,
        )
        if draft.key:
            body.actor.key = draft.key
        envelopes = {}
        if game.play or draft.secrets:
            seats = list(game.play.seats if game.play else ())
            envelopes = stuffed(
                command, self.actor, draft.secrets, seats, secrets.token_bytes, signature
            )
        commit = seal(game.hash, body, envelopes)
        game.move_head(commit, body)
        self.pending.add(commit, body, game)

    def transcribe(self, facts: Sequence[pb.Fact], progress: Progress = unheeded) -> None:
        """Several small commits, so that any point of a long sheet is quick to reach."""
        for start in range(0, len(facts), FACTS_PER_COMMIT):
            run = facts[start : start + FACTS_PER_COMMIT]
            self.write(pb.Command(transcribe=pb.Transcribe(facts=run, founding=self.is_founding)))
            progress(start + len(run), len(facts))

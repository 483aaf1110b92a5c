"""What the pipeline does with a request to change a game, from a person, a bot or a timer."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.games import Current, Games
from starledger.app.reading.views import extension, receipt
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.pipeline import Decided, Job, Pipeline
from starledger.app.writing.requests import (
    Decide,
    Decision,
    WriteRequest,
    request_id_reused,
    words_of,
)
from starledger.domain.game.access.roles import readable_seats
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.restoring import has_live_dice
from starledger.domain.game.record.envelopes import opened
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger
from starledger.scenarios import scenario_of
from starledger.store.rows import Batch, Request


class _NoHistory(Iterator[Ledger]):
    def __next__(self) -> Ledger:
        raise LookupError("This decision may not read the store.")


_NO_PAST = LedgerPast(_NoHistory())


class Writer:
    def __init__(self, games: Games, pipeline: Pipeline, announce: Callable[[str], None]) -> None:
        self.games, self._pipeline, self._announce = games, pipeline, announce

    def submit(
        self,
        game_id: str,
        caller: Caller,
        request: WriteRequest,
        decide: Decide,
        is_light: Callable[[Current], bool] = lambda current: False,
    ) -> Future[pb.Receipt]:
        """`is_light` says whether deciding is quick enough for the commit loop."""
        return self._pipeline.submit(_GameJob(self, game_id, caller, request, decide, is_light))

    def publish(self, decision: Decision, signed_head: pb.SignedHead) -> None:
        self.games.remember(Current(decision.game, signed_head, decision.commits))
        self._announce(decision.game.id)
        self.games.store.save_snapshots(decision.pending.snapshots)


class _GameJob(Job[Current, pb.Receipt]):
    def __init__(
        self,
        writer: Writer,
        game_id: str,
        caller: Caller,
        request: WriteRequest,
        decide: Decide,
        is_light: Callable[[Current], bool],
    ) -> None:
        super().__init__(game_id, caller, request)
        self._writer, self._games = writer, writer.games
        self._decide, self._is_light = decide, is_light
        self._words = words_of(request)
        """What it says, if it is talk. That is no part of its identity."""

    def in_memory(self) -> Current | None:
        base = self._games.in_memory(self.record_id)
        is_known = base and self._games.grant_cache.known(base.game, self.caller)
        return base if base and is_known and self._is_light(base) else None

    def read(self) -> Current | None:
        return self._games.current(self.record_id)

    def decide(self, base: Current | None, *, may_read: bool) -> Decided[pb.Receipt]:
        past = self._past(base) if may_read else _NO_PAST
        decision, identity = self._decide(base, past), self.identity
        if base and _has_imported_dice(base):  # It gets new ones, and is then decided again.
            decision, identity = _new_dice(base.game, past)
        game, follows = decision.game, base.signed_head if base else None
        imported = follows.imported_commits if follows else 0
        signed = self._games.key.sign(game.head, game.commits if decision.imported else imported)
        answer = None
        if identity is self.identity:
            has_secrets = game.play or self._words
            held = self._grants_after(decision, base) if has_secrets else []
            answer = _receipt(game, held, decision.commits, signed)
            if base and not decision.credentials:
                self._keep_in_sight(answer, base)
        batch = Batch(decision.pending.commits, signed, identity, decision.credentials, follows)
        return Decided(batch, answer, partial(self._writer.publish, decision, signed))

    def dry_run(self) -> pb.Receipt:
        base = self.read()
        decision = self._decide(base, self._past(base))
        game = base.game if base else decision.game
        answer = _receipt(game, self._grants(base), decision.commits)
        answer.head.CopyFrom(game.head if base else pb.Head(game_id=self.record_id))
        if base:
            self._keep_in_sight(answer, base)
        return answer

    def answer_again(self, base: Current, digest: str, commits: range) -> pb.Receipt:
        made = list(self._games.store.commits(self.record_id, commits[0] - 1, commits[-1]))
        if digest != self.identity.digest or _says_otherwise(made[-1], self._words):
            raise request_id_reused()
        signed = self._games.signed_head_after(base, commits[-1])
        answer = _receipt(base.game, self._grants(base), made, signed)
        self._keep_in_sight(answer, base)
        return answer

    def _keep_in_sight(self, answer: pb.Receipt, base: Current) -> None:
        """Somebody who was shut out may still erase their talk.

        Given the head of that, their device would take the game as it was for a rollback.
        """
        then = self._games.as_it_was(base, self.caller)
        if then and then.game.commits < answer.head.commits:
            answer.head.CopyFrom(then.game.head)
            if answer.HasField("extension"):
                answer.extension.CopyFrom(pb.Extension(signed_head=then.signed_head))

    def _past(self, base: Current | None) -> Past:
        return self._games.past(base.game) if base else _NO_PAST

    def _grants(self, base: Current | None) -> list[pb.Grant]:
        return self._games.grants(base.game, self.caller) if base else []

    def _grants_after(self, decision: Decision, base: Current | None) -> list[pb.Grant]:
        held = {grant.id for grant in self._grants(base)}
        held.update(x.unlocks for x in decision.credentials if x.digest == self.caller.digest)
        return [decision.game.grants[each] for each in sorted(held & decision.game.grants.keys())]


def _receipt(
    game: Game,
    held: Sequence[pb.Grant],
    commits: Sequence[pb.Commit],
    signed: pb.SignedHead | None = None,
) -> pb.Receipt:
    """A command for a seat gets back no secrets but those that the seat may see."""
    actor = pb.CommitBody.FromString(commits[0].body).actor
    readable = readable_seats(game, held, actor.seat)
    answer = receipt(scenario_of(game), commits, readable)
    if signed:
        answer.extension.CopyFrom(extension(signed, commits if actor.key else (), readable))
    return answer


def _says_otherwise(commit: pb.Commit, words: str) -> bool:
    envelopes = opened(commit, pb.CommitBody.FromString(commit.body)) if words else ()
    return any(each.command.talk.text not in ("", words) for _, each in envelopes)


def _has_imported_dice(current: Current) -> bool:
    """The file had their seed in it, and the game may have been played on elsewhere."""
    is_untouched = current.signed_head.imported_commits == current.game.commits
    return is_untouched and has_live_dice(current.game)


def _new_dice(game: Game, past: Past) -> tuple[Decision, Request]:
    """Only once a command is accepted, so that an import alone leaves the head as it was."""
    request_id = f"imported {game.commits}"
    builder = CommitBuilder(game, scenario_of(game), past, pb.Actor(), request_id)
    builder.write(pb.Command(restore=pb.Restore(imported=True)))
    return Decision(builder.game, builder.pending), Request(request_id, "")

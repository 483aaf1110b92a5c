"""The one way in which a game changes, for people, bots and timers alike.

A request waits in its game's queue, is decided, is stored by the commit loop, and is answered.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from starledger import v1 as pb
from starledger.app import metrics
from starledger.app.caller import Caller
from starledger.app.reading.games import Current, Games, damaged
from starledger.app.reading.views import extension, receipt
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.commit_loop import CommitLoop
from starledger.app.writing.game_queues import GameQueues
from starledger.app.writing.requests import (
    Decide,
    Decision,
    WriteRequest,
    identify,
    request_id_reused,
    words_of,
)
from starledger.app.writing.signatures import signature_reused
from starledger.common.refusal import Refusal
from starledger.domain.game.access.roles import readable_seats
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.restoring import has_live_dice
from starledger.domain.game.record.envelopes import opened
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger
from starledger.scenarios import scenario_of
from starledger.store.rows import Batch, Request
from starledger.store.store import Conflict

ATTEMPTS = 20
DECIDING_THREADS = 24

log = logging.getLogger(__name__)


class _NoHistory(Iterator[Ledger]):
    def __next__(self) -> Ledger:
        raise LookupError("This decision may not read the store.")


_NO_PAST = LedgerPast(_NoHistory())


@dataclass
class _Job:
    game_id: str
    caller: Caller
    identity: Request
    decide: Decide
    words: str
    """What it says, if it is talk. That is no part of its identity."""
    answer: Future[pb.Receipt] = field(default_factory=Future)
    attempts: int = 0
    refused_by_store: Batch | None = None


class Writer:
    def __init__(self, games: Games, announce: Callable[[str], None]) -> None:
        self._games, self._store, self._announce = games, games.store, announce
        self._queues = GameQueues()
        self._threads = ThreadPoolExecutor(DECIDING_THREADS, "deciding")
        self._commit_loop = CommitLoop(games.store)

    def close(self) -> None:
        """What has been submitted is answered first."""
        self._queues.close()
        self._threads.shutdown()
        self._commit_loop.stop()

    def submit(
        self,
        game_id: str,
        caller: Caller,
        request: WriteRequest,
        decide: Decide,
        is_light: Callable[[Current], bool] = lambda current: False,
    ) -> Future[pb.Receipt]:
        """It never blocks. A request that is sent again gets its first answer.

        `is_light` says whether deciding is quick enough for the commit loop.
        """
        caller.require_token()
        if request.validate_only:
            return self._threads.submit(self._dry_run, game_id, caller, decide)
        job = _Job(game_id, caller, identify(caller, request), decide, words_of(request))
        self._queues.add(game_id, job.answer, partial(self._start, job, is_light))
        return job.answer

    def _start(self, job: _Job, is_light: Callable[[Current], bool]) -> None:
        base = self._games.in_memory(job.game_id)
        with suppress(Exception):
            if base and self._games.grant_cache.known(base.game, job.caller) and is_light(base):
                self._commit_loop.before_saving(partial(self._decide_from_memory, job, base))
                return
        self._threads.submit(self._read_and_decide, job)

    def _decide_from_memory(self, job: _Job, base: Current) -> None:
        """That state may be stale, and the request may be a repeat.

        If so, the store refuses the commit. Nothing checks a refusal in that way, so one is not
        believed until after a read.
        """
        try:
            self._decide(job, base, _NO_PAST)
        except Exception:  # noqa: BLE001  It is raised again, if it still stands.
            self._threads.submit(self._read_and_decide, job)

    def _read_and_decide(self, job: _Job) -> None:
        try:
            base = self._games.current(job.game_id)
            if base and (first := self._first_answer(base, job)):
                self._finish(job, first)
                return
            lost = job.refused_by_store
            if lost and lost.follows == (base and base.signed_head):
                signed = lost.commits[0].signed_request
                if signed and self._store.has_signed_request(job.game_id, signed):
                    raise signature_reused()
                raise damaged(job.game_id, "it goes on past its signed head")
            if job.attempts >= ATTEMPTS:
                raise Refusal(pb.REASON_CONTENDED, "The game is too busy just now. Try again.")
            self._decide(job, base, self._past(base))
        except Exception as error:  # noqa: BLE001  It is the caller's answer.
            self._finish(job, error)

    def _decide(self, job: _Job, base: Current | None, past: Past) -> None:
        job.attempts += 1
        decision = job.decide(base, past)
        identity = job.identity
        if base and _has_imported_dice(base):  # It gets new ones, and is then decided again.
            decision, identity = _new_dice(base.game, past)
        game, follows = decision.game, base.signed_head if base else None
        imported = follows.imported_commits if follows else 0
        signed = self._games.key.sign(game.head, game.commits if decision.imported else imported)
        answer = None
        if identity is job.identity:
            has_secrets = game.play or job.words
            held = self._grants_after(decision, base, job.caller) if has_secrets else []
            answer = _receipt(game, held, decision.commits, signed)
            if base and not decision.credentials:
                self._keep_in_sight(answer, base, job.caller)
        batch = Batch(decision.pending.commits, signed, identity, decision.credentials, follows)
        self._commit_loop.add(batch, partial(self._stored, job, decision, batch, answer))

    def _stored(
        self,
        job: _Job,
        decision: Decision,
        batch: Batch,
        answer: pb.Receipt | None,
        failure: Exception | None,
    ) -> None:
        """After a conflict, another server has written first, or the request is a repeat."""
        if isinstance(failure, Conflict):
            job.refused_by_store, failure, answer = batch, None, None
        elif not failure:
            try:
                self._publish(decision, batch)
            except Exception:  # It is on disk, so its sender must not be told that it failed.
                log.exception("A commit of game %s was stored, but not published.", job.game_id)
        if outcome := failure or answer:
            self._finish(job, outcome)
        else:
            self._threads.submit(self._read_and_decide, job)

    def _publish(self, decision: Decision, batch: Batch) -> None:
        self._games.remember(Current(decision.game, batch.signed_head, decision.commits))
        self._announce(decision.game.id)
        metrics.COMMITS.inc(len(batch.commits))
        self._store.save_snapshots(decision.pending.snapshots)

    def _finish(self, job: _Job, outcome: pb.Receipt | Exception) -> None:
        if isinstance(outcome, Exception):
            job.answer.set_exception(outcome)
        else:
            job.answer.set_result(outcome)
        self._queues.finish(job.game_id)

    def _dry_run(self, game_id: str, caller: Caller, decide: Decide) -> pb.Receipt:
        base = self._games.current(game_id)
        decision = decide(base, self._past(base))
        game = base.game if base else decision.game
        answer = _receipt(game, self._grants(base, caller), decision.commits)
        answer.head.CopyFrom(game.head if base else pb.Head(game_id=game_id))
        if base:
            self._keep_in_sight(answer, base, caller)
        return answer

    def _first_answer(self, base: Current, job: _Job) -> pb.Receipt | None:
        if (earlier := self._store.earlier_request(job.game_id, job.identity.key)) is None:
            return None
        digest, numbers = earlier
        if numbers[-1] > base.game.commits:  # Another server has stored it since that was read.
            base = self._games.current(job.game_id) or base
        game = base.game
        commits = list(self._store.commits(game.id, numbers[0] - 1, numbers[-1]))
        if digest != job.identity.digest or _says_otherwise(commits[-1], job.words):
            raise request_id_reused()
        signed = self._games.signed_head_after(base, numbers[-1])
        answer = _receipt(game, self._games.grants(game, job.caller), commits, signed)
        self._keep_in_sight(answer, base, job.caller)
        return answer

    def _keep_in_sight(self, answer: pb.Receipt, base: Current, caller: Caller) -> None:
        """Somebody who was shut out may still erase their talk.

        Given the head of that, their device would take the game as it was for a rollback.
        """
        then = self._games.as_it_was(base, caller)
        if then and then.game.commits < answer.head.commits:
            answer.head.CopyFrom(then.game.head)
            if answer.HasField("extension"):
                answer.extension.CopyFrom(pb.Extension(signed_head=then.signed_head))

    def _past(self, base: Current | None) -> Past:
        return self._games.past(base.game) if base else _NO_PAST

    def _grants(self, base: Current | None, caller: Caller) -> list[pb.Grant]:
        return self._games.grants(base.game, caller) if base else []

    def _grants_after(
        self, decision: Decision, base: Current | None, caller: Caller
    ) -> list[pb.Grant]:
        held = {grant.id for grant in self._grants(base, caller)}
        held.update(x.unlocks for x in decision.credentials if x.digest == caller.digest)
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

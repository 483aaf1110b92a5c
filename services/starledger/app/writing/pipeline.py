"""The one way in which a game or a league changes.

A request waits in its record's queue, is decided, is stored by the commit loop, and is answered.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from starledger import v1 as pb
from starledger.app import metrics
from starledger.app.caller import Caller
from starledger.app.reading.games import damaged
from starledger.app.writing.commit_loop import CommitLoop
from starledger.app.writing.game_queues import GameQueues
from starledger.app.writing.requests import WriteRequest, identify
from starledger.app.writing.signatures import signature_reused
from starledger.common.league_ids import noun_for
from starledger.common.refusal import Refusal
from starledger.store.rows import Batch, Request
from starledger.store.store import Conflict, Store

ATTEMPTS = 20
DECIDING_THREADS = 24

log = logging.getLogger(__name__)


class Committed(Protocol):
    @property
    def signed_head(self) -> pb.SignedHead: ...


State = TypeVar("State", bound=Committed)
Answer = TypeVar("Answer")


class Decided(NamedTuple, Generic[Answer]):
    batch: Batch
    answer: Answer | None
    """None if the batch only prepares the way, and the request must then be decided again."""
    publish: Callable[[], object]
    """To be called once it is on disk."""


class Job(ABC, Generic[State, Answer]):
    """One request, with all that depends on the kind of record. No state means that it is new."""

    identity: Request

    def __init__(self, record_id: str, caller: Caller, request: WriteRequest) -> None:
        self.record_id, self.caller, self.request = record_id, caller, request
        self.answer: Future[Answer] = Future()
        self.attempts = 0
        self.refused_by_store: Batch | None = None

    def in_memory(self) -> State | None:
        """A state on which it is quick enough to decide in the commit loop, if one is at hand."""
        return None

    @abstractmethod
    def read(self) -> State | None: ...

    @abstractmethod
    def decide(self, base: State | None, *, may_read: bool) -> Decided[Answer]:
        """It may be asked again, with a later state."""

    @abstractmethod
    def answer_again(self, base: State, digest: str, commits: range) -> Answer:
        """A request with this one's id, and that digest, made those commits."""

    @abstractmethod
    def dry_run(self) -> Answer: ...


class Pipeline:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._queues = GameQueues()
        self._threads = ThreadPoolExecutor(DECIDING_THREADS, "deciding")
        self._commit_loop = CommitLoop(store)

    def close(self) -> None:
        """What has been submitted is answered first."""
        self._queues.close()
        self._threads.shutdown()
        self._commit_loop.stop()

    def submit(self, job: Job[Any, Answer]) -> Future[Answer]:
        """It never blocks. A request that is sent again gets its first answer."""
        job.caller.require_token()
        if job.request.validate_only:
            return self._threads.submit(job.dry_run)
        job.identity = identify(job.caller, job.request)
        self._queues.add(job.record_id, job.answer, partial(self._start, job))
        return job.answer

    def _start(self, job: Job[State, Answer]) -> None:
        with suppress(Exception):
            if base := job.in_memory():
                self._commit_loop.before_saving(partial(self._decide_from_memory, job, base))
                return
        self._threads.submit(self._read_and_decide, job)

    def _decide_from_memory(self, job: Job[State, Answer], base: State) -> None:
        """That state may be stale, and the request may be a repeat.

        If so, the store refuses the commit. Nothing checks a refusal in that way, so one is not
        believed until after a read.
        """
        try:
            self._decide(job, base, may_read=False)
        except Exception:  # noqa: BLE001  It is raised again, if it still stands.
            self._threads.submit(self._read_and_decide, job)

    def _read_and_decide(self, job: Job[State, Answer]) -> None:
        record_id = job.record_id
        try:
            base = job.read()
            if base and (earlier := self._store.earlier_request(record_id, job.identity.key)):
                digest, commits = earlier
                if (
                    commits[-1] > base.signed_head.head.commits
                ):  # Another server has just stored it.
                    base = job.read() or base
                self._finish(job, job.answer_again(base, digest, commits))
                return
            lost = job.refused_by_store
            if lost and lost.follows == (base and base.signed_head):
                signed = lost.commits[0].signed_request
                if signed and self._store.has_signed_request(record_id, signed):
                    raise signature_reused()
                raise damaged(record_id, "it goes on past its signed head")
            if job.attempts >= ATTEMPTS:
                message = f"The {noun_for(record_id)} is too busy just now. Try again."
                raise Refusal(pb.REASON_CONTENDED, message)
            self._decide(job, base, may_read=True)
        except Exception as error:  # noqa: BLE001  It is the caller's answer.
            self._finish(job, error)

    def _decide(self, job: Job[State, Answer], base: State | None, *, may_read: bool) -> None:
        job.attempts += 1
        decided = job.decide(base, may_read=may_read)
        self._commit_loop.add(decided.batch, partial(self._stored, job, decided))

    def _stored(
        self, job: Job[State, Answer], decided: Decided[Answer], failure: Exception | None
    ) -> None:
        """After a conflict, another server has written first, or the request is a repeat."""
        batch, answer, publish = decided
        if isinstance(failure, Conflict):
            job.refused_by_store, failure, answer = batch, None, None
        elif not failure:
            try:
                metrics.COMMITS.inc(len(batch.commits))
                publish()
            except Exception:  # It is on disk, so its sender must not be told that it failed.
                name = f"{noun_for(job.record_id)} {job.record_id}"
                log.exception("A commit of %s was stored, but not published.", name)
        if outcome := failure or answer:
            self._finish(job, outcome)
        else:
            self._threads.submit(self._read_and_decide, job)

    def _finish(self, job: Job[State, Answer], outcome: Answer | Exception) -> None:
        if isinstance(outcome, Exception):
            job.answer.set_exception(outcome)
        else:
            job.answer.set_result(outcome)
        self._queues.finish(job.record_id)

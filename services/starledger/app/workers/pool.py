"""Doing slow work in other processes, since a thread would share the interpreter with commands."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from starledger import v1 as pb
from starledger.app.faults import WorkerFault, trace
from starledger.app.reading.games import Games
from starledger.app.signing import SigningKey
from starledger.app.workers.startup import start_worker
from starledger.common.refusal import Refusal, stopping
from starledger.store.store import Store

IDLE_SECONDS = 60.0

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class Runner(Protocol):
    def run(self, job: Callable[Concatenate[Games, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A job is a function at the top of its module, and all that it is given can be pickled."""


class InPlace:
    """For a service that is part of another program."""

    def __init__(self, games: Games) -> None:
        self._games = games

    def run(self, job: Callable[Concatenate[Games, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return job(self._games, *args, **kwargs)


@cache
def _games(store_url: str, key_path: Path) -> Games:
    return Games(Store(store_url, serving=True), SigningKey.at(key_path, create=False))


def _work(store_url: str, key_path: Path, job: Callable[..., T], args: Any, kwargs: Any) -> T:
    try:
        return job(_games(store_url, key_path), *args, **kwargs)
    except Refusal:
        raise
    except Exception as error:  # noqa: BLE001  Its words may quote a secret, so they stay here.
        raise WorkerFault(*trace(error)) from None


class Workers:
    """Processes that start when they are needed, and end when they have been idle for a while.

    Each has an executor of its own, since an executor fails all its jobs when one process dies.
    """

    def __init__(self, store_url: str, key_path: Path, most: int) -> None:
        self._store = store_url, key_path
        self._places = threading.Semaphore(most)
        self._idle: dict[ProcessPoolExecutor, threading.Timer] = {}
        self._workers_end, self._servers_end = multiprocessing.Pipe(duplex=False)

    def run(self, job: Callable[Concatenate[Games, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._places:
            self._require_open()
            call: Callable[[], T] = partial(_work, *self._store, job, args, kwargs)
            worker, future = self._submit(call)
            try:
                return future.result()
            except BrokenProcessPool as error:
                self._require_open()
                log.error("A worker died during a job.")
                message = "The process that was working on this has died. Try again."
                raise Refusal(pb.REASON_INTERNAL, message) from error
            finally:
                self._idle[worker] = timer = threading.Timer(IDLE_SECONDS, self._dismiss, [worker])
                timer.daemon = True
                timer.start()

    def close(self) -> None:
        """Jobs that are under way are refused."""
        self._servers_end.close()

    def _require_open(self) -> None:
        if self._servers_end.closed:
            raise stopping()

    def _submit(self, call: Callable[[], T]) -> tuple[ProcessPoolExecutor, Future[T]]:
        """To the live worker that was busy last, so that a spare one stays idle, or a new one."""
        while self._idle:
            with suppress(KeyError, BrokenProcessPool):
                worker, timer = self._idle.popitem()
                timer.cancel()
                return worker, worker.submit(call)
        os.environ["PYTHONSAFEPATH"] = "1"  # Or it would import from the current folder.
        spawn = multiprocessing.get_context("spawn")
        worker = ProcessPoolExecutor(1, spawn, start_worker, (self._workers_end,))
        replies = worker._result_queue._writer  # type: ignore[attr-defined]
        future = worker.submit(call)
        replies.close()  # Or the executor would wait for ever if the worker died in mid-reply.
        return worker, future

    def _dismiss(self, worker: ProcessPoolExecutor) -> None:
        if self._idle.pop(worker, None):
            worker.shutdown()

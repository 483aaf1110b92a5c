"""Doing slow work in other processes, since a thread would share the interpreter with commands."""

import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from starledger import v1 as pb
from starledger.app.reading.games import Games
from starledger.common.refusal import Refusal, stopping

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


class _Worker:
    """It runs `program.py`, and is told of the store by pipe, for the password's sake."""

    def __init__(self, store_url: str, key_path: Path) -> None:
        command, pipe = [sys.executable, "-P", "-m", f"{__package__}.program"], subprocess.PIPE
        # In a session of its own, so that Ctrl-C is for the server alone to act on.
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        self._dismissal: threading.Timer | None = None
        self._unsent = pickle.dumps((store_url, key_path))

    def ask(self, question: bytes) -> Any:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(self._unsent + question)
        self.process.stdin.flush()
        self._unsent = b""
        return pickle.load(self.process.stdout)

    def when_idle(self, seconds: float, dismiss: Callable[["_Worker"], None]) -> None:
        self._dismissal = threading.Timer(seconds, dismiss, [self])
        self._dismissal.daemon = True
        self._dismissal.start()

    def keep(self) -> None:
        if self._dismissal:
            self._dismissal.cancel()

    def end(self) -> None:
        self.keep()
        with suppress(OSError), self.process:
            self.process.kill()


class Workers:
    """Each is started when it is needed, and let go when it has been idle for a while."""

    def __init__(self, store_url: str, key_path: Path, most: int) -> None:
        self._store_url, self._key_path = store_url, key_path
        self._places = threading.Semaphore(most)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def run(self, job: Callable[Concatenate[Games, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        question = pickle.dumps((job, args, kwargs))
        with self._places:
            worker = self._take()
            try:
                outcome: T | Exception = worker.ask(question)
            except Exception as error:
                self._drop(worker)
                self._require_open()
                message = "The process that was working on this has died. Try again."
                log.error("A worker ended with status %s: %r", worker.process.returncode, error)
                raise Refusal(pb.REASON_INTERNAL, message) from error
            self._rest(worker)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        """Jobs that are under way are refused."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
            while self._idle:
                self._idle.pop().end()

    def _require_open(self) -> None:
        if self._closed:
            raise stopping()

    def _take(self) -> _Worker:
        """The last to rest, so that a spare one goes idle."""
        with self._lock:
            self._require_open()
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().end()
            worker = self._idle.pop() if self._idle else _Worker(self._store_url, self._key_path)
            worker.keep()
            self._busy.add(worker)
            return worker

    def _rest(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
            worker.when_idle(0 if self._closed else IDLE_SECONDS, self._dismiss)

    def _dismiss(self, worker: _Worker) -> None:
        with self._lock:
            if worker in self._idle:
                self._idle.remove(worker)
                worker.end()

    def _drop(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
        worker.end()

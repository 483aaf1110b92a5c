"""Committing many games together, so that they share one flush of the disk."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from starledger.common.refusal import stopping
from starledger.store.rows import Batch

# Each batch is a subtransaction, and PostgreSQL slows down past 64 of them.
LARGEST_GROUP = 60


class Committer:
    """It never waits for company: a group is whatever came while the last was being stored."""

    def __init__(self, store_together: Callable[[Sequence[Batch]], Sequence[bool]]) -> None:
        self._store_together = store_together
        self._waiting: deque[tuple[Batch, Future[bool]]] = deque()
        self._news = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="committer", daemon=True)
        self._thread.start()

    def offer(self, batch: Batch) -> Future[bool]:
        outcome: Future[bool] = Future()
        with self._news:
            if self._stopping:
                raise stopping()
            self._waiting.append((batch, outcome))
            self._news.notify()
        return outcome

    def stop(self) -> None:
        """What has been offered is stored first."""
        with self._news:
            self._stopping = True
            self._news.notify()
        self._thread.join()

    def _run(self) -> None:
        while group := self._next_group():
            if wanted := [each for each in group if each[1].set_running_or_notify_cancel()]:
                self._commit(*zip(*wanted, strict=True))

    def _next_group(self) -> list[tuple[Batch, Future[bool]]]:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._stopping)
            return [self._waiting.popleft() for _ in range(min(len(self._waiting), LARGEST_GROUP))]

    def _commit(self, batches: Sequence[Batch], outcomes: Sequence[Future[bool]]) -> None:
        try:
            stored = self._store_together(batches)
        except Exception as error:  # noqa: BLE001
            for outcome in outcomes:
                outcome.set_exception(error)
        else:
            for outcome, is_stored in zip(outcomes, stored, strict=True):
                outcome.set_result(is_stored)

"""The one loop that stores commits. Games that are ready together share a flush of the disk."""

import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import NamedTuple

from starledger.store.rows import Batch
from starledger.store.store import Conflict, Store

LARGE_BATCH_COMMITS = 50


class _Ready(NamedTuple):
    batch: Batch
    done: Callable[[Exception | None], None]


class CommitLoop:
    """It never waits for more: a group is whatever came while the last was being stored."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ready: SimpleQueue[_Ready | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="commit loop", daemon=True)
        self._thread.start()

    def add(self, batch: Batch, done: Callable[[Exception | None], None]) -> None:
        """`done` is given None once the batch is on disk, or else the error. It must not raise.

        Turning a large import into rows takes seconds, so its own thread does that, and saves it.
        """
        if len(batch.commits) > LARGE_BATCH_COMMITS:
            self._commit([_Ready(batch, done)])
        else:
            self._ready.put(_Ready(batch, done))

    def stop(self) -> None:
        self._ready.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            group = [self._ready.get(), *(self._ready.get() for _ in range(self._ready.qsize()))]
            if ready := list(filter(None, group)):
                self._commit(ready)
            if len(ready) < len(group):
                return

    def _commit(self, group: Sequence[_Ready]) -> None:
        failure = None
        try:
            self._store.save(*(each.batch for each in group))
        except Exception as error:  # noqa: BLE001  Each caller is told.
            failure = error
        for each in group:
            if isinstance(failure, Conflict) and len(group) > 1:
                self._commit([each])  # To find out whose it was.
            else:
                each.done(failure)

"""The one loop that stores commits. Games that are ready together share a flush of the disk."""

import logging
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import NamedTuple

from starledger.common.refusal import Refusal
from starledger.store.rows import Batch
from starledger.store.store import Store

LARGE_BATCH_COMMITS = 50
LONGEST_ROUND = 128
"""However fast work comes, what is ready is saved after this much."""

log = logging.getLogger(__name__)


class _Ready(NamedTuple):
    batch: Batch
    done: Callable[[Exception | None], None]


class CommitLoop:
    """It never waits for more: a group is whatever came while the last was being stored."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._work: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._group: list[_Ready] = []
        self._thread = threading.Thread(target=self._run, name="commit loop", daemon=True)
        self._thread.start()

    def before_saving(self, work: Callable[[], None]) -> None:
        """Do quick work in this loop, so that a batch which it adds joins the coming group.

        In another thread it would contend with the saving for the interpreter, and groups would
        be half the size.
        """
        self._work.put(work)

    def add(self, batch: Batch, done: Callable[[Exception | None], None]) -> None:
        """`done` is given None once the batch is on disk, or else the error.

        Turning a large import into rows takes seconds, so its own thread does that, and saves it.
        """
        if len(batch.commits) > LARGE_BATCH_COMMITS:
            self._commit([_Ready(batch, done)])
        else:
            self._work.put(lambda: self._group.append(_Ready(batch, done)))

    def stop(self) -> None:
        self._work.put(None)
        self._thread.join()

    def _run(self) -> None:
        for count, work in enumerate(iter(self._work.get, None), 1):
            _surviving(work)
            if self._work.empty() or count % LONGEST_ROUND == 0:
                self._commit_group()
        self._commit_group()

    def _commit_group(self) -> None:
        group, self._group = self._group, []
        if group:
            self._commit(group)

    def _commit(self, group: Sequence[_Ready]) -> None:
        failure = None
        try:
            self._store.save(*(each.batch for each in group))
        except Exception as error:  # noqa: BLE001  Each caller is told.
            failure = error
        # A refusal means that the store is away. Any other failure is some one batch's.
        for each in group:
            if failure and not isinstance(failure, Refusal) and len(group) > 1:
                self._commit([each])  # To find out whose it was.
            else:
                _surviving(each.done, failure)


def _surviving(work: Callable[..., None], *arguments: object) -> None:
    """If the loop died, every game would wait for ever."""
    try:
        work(*arguments)
    except Exception:
        log.exception("Work in the commit loop failed.")

"""Following the log, to wake watchers and to keep the projections up."""

import logging
import threading
from collections.abc import Callable

from starledger.common.refusal import Refusal
from starledger.store.store import Store

POLL_SECONDS = 0.25
PROJECT_EVERY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Follower:
    """Each job has a thread, so that no watcher waits for a projection."""

    def __init__(
        self, store: Store, announce: Callable[[dict[str, int]], None], project: Callable[[], None]
    ) -> None:
        self._refused: set[Callable[[], float]] = set()
        self._store = store
        self._announce = announce
        self._project = project
        self._position = store.log.end()
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=name, daemon=True)
            for name, job in (("follower", self._announce_news), ("projector", self._keep_up))
        ]
        for thread in self._threads:
            thread.start()

    @property
    def store_is_up(self) -> bool:
        return not self._refused

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, job: Callable[[], float]) -> None:
        """A job says how long to rest after it."""
        rest = 0.0
        while not self._stopping.wait(rest):
            try:
                rest = job()
                self._refused.discard(job)
            except Refusal as refusal:
                if self.store_is_up:
                    log.warning("%s", refusal)
                self._refused.add(job)
                rest = POLL_SECONDS
            except Exception:
                log.exception("The log could not be followed.")
                rest = 10 * PROJECT_EVERY_SECONDS

    def _announce_news(self) -> float:
        stretch = self._store.log.after(self._position)
        self._announce(stretch.last_commits)
        self._position = stretch.tracking.notification_id
        if stretch.is_last:
            self._store.log.await_commit(POLL_SECONDS)
        return 0

    def _keep_up(self) -> float:
        """Even with no news, since a server may have died in the middle of a rebuild."""
        self._store.require_writable()
        self._store.finish_erasing()
        self._project()
        return PROJECT_EVERY_SECONDS

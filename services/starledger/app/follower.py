"""The one reader of the log in each server: it wakes watchers and keeps the projections up."""

import logging
import threading
import time
from collections.abc import Callable

from starledger.domain.game.refusal import Refusal
from starledger.store.store import Store

POLL_SECONDS = 0.25
PROJECT_EVERY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Follower:
    def __init__(
        self, store: Store, announce: Callable[[set[str]], None], project: Callable[[], None]
    ) -> None:
        self.store_is_up = True
        self._store = store
        self._announce = announce
        self._project = project
        self._position = store.log_end()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="follower", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        projected_at = 0.0
        while not self._stopping.is_set():
            try:
                self._announce_news()
                # Even with no news, since a server may have died in the middle of a rebuild.
                if time.monotonic() >= projected_at + PROJECT_EVERY_SECONDS:
                    self._project()
                    projected_at = time.monotonic()
                self.store_is_up = True
                self._store.await_commit(POLL_SECONDS)
            except Refusal as refusal:
                if self.store_is_up:
                    log.warning("%s", refusal)
                self.store_is_up = False
                self._stopping.wait(POLL_SECONDS)
            except Exception:
                log.exception("The log could not be followed.")
                self._stopping.wait(10 * PROJECT_EVERY_SECONDS)

    def _announce_news(self) -> None:
        game_ids, reached = self._store.changed_games(self._position)
        self._announce(game_ids)
        self._position = reached

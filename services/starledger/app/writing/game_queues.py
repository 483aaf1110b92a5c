"""A queue for each game, so that its requests are decided and stored one at a time."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from starledger.common.refusal import stopping


class GameQueues:
    """A request that waits holds no thread, and is dropped if its answer is cancelled."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[tuple[Future[Any], Callable[[], None]]]] = {}
        """Only the games that have a request under way."""
        self._changed = threading.Condition()
        self._closed = False

    def add(self, game_id: str, answer: Future[Any], start: Callable[[], None]) -> None:
        """`start` is called when its turn comes, which may be now. `finish` ends the turn."""
        with self._changed:
            if self._closed:
                raise stopping()
            if (queue := self._waiting.get(game_id)) is not None:
                queue.append((answer, start))
                return
            self._waiting[game_id] = deque()
        answer.set_running_or_notify_cancel()
        start()

    def finish(self, game_id: str) -> None:
        with self._changed:
            queue = self._waiting[game_id]
            while queue and not queue[0][0].set_running_or_notify_cancel():
                queue.popleft()
            if not queue:
                del self._waiting[game_id]
                self._changed.notify()
                return
            _, start = queue.popleft()
        start()

    def close(self) -> None:
        """Take no more requests, and wait for those that are here."""
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._waiting)

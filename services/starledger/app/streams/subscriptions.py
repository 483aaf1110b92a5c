"""Waking open streams, from any thread."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock

from starledger.common.refusal import over_limit, stopping

MAX_STREAMS = 5_000


async def is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


class Subscription:
    """However slow its reader, it holds at most one id for each game."""

    def __init__(self) -> None:
        self._loop, self.notified = asyncio.get_running_loop(), asyncio.Event()
        self._game_ids: set[str] = set()

    def notify(self, *game_ids: str) -> None:
        self._loop.call_soon_threadsafe(self._note, game_ids)

    def _note(self, game_ids: tuple[str, ...]) -> None:
        self._game_ids.update(game_ids)
        self.notified.set()

    async def wait(self, seconds: float) -> set[str]:
        """The games that have changed since it last returned, if any has in so long."""
        await is_set_within(self.notified, seconds)
        return self.take()

    def take(self) -> set[str]:
        self.notified.clear()
        changed, self._game_ids = self._game_ids, set()
        return changed


class Subscriptions:
    """Subscriptions by what they follow: a game's id, or the digest of a token."""

    def __init__(self) -> None:
        self._by_topic: dict[str, set[Subscription]] = {}
        self._count = 0
        self._lock = Lock()
        self._closed = False

    def notify(self, topic: str, *game_ids: str) -> None:
        with self._lock:
            for subscription in self._by_topic.get(topic, ()):
                subscription.notify(*game_ids)

    def close(self) -> None:
        """End every stream, so that its client goes elsewhere."""
        self._closed = True
        for topic in list(self._by_topic):
            self.notify(topic)

    def require_serving(self) -> None:
        if self._closed:
            raise stopping()

    @contextmanager
    def stream(self) -> Iterator[None]:
        """Count one as open. Only the event loop calls this."""
        if self._count >= MAX_STREAMS:
            raise over_limit("open streams on a server", MAX_STREAMS)
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1

    @contextmanager
    def subscribe(self, topic: str) -> Iterator[Subscription]:
        subscription = Subscription()
        with self._lock:
            self._by_topic.setdefault(topic, set()).add(subscription)
        try:
            yield subscription
        finally:
            with self._lock:
                self._by_topic[topic].remove(subscription)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

"""The stream of the feed: the log from any position, and then live."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.feed.reader import Reader
from starledger.app.feed.sights import Sights
from starledger.app.reading.leagues import Leagues
from starledger.app.streams import watching
from starledger.app.streams.subscriptions import Subscriptions
from starledger.common.refusal import Refusal

THREADS = 2
CHECKPOINT_SECONDS = 1.0
REST_SECONDS = 0.02
"""Between live reads, so that a busy server's commits come a page at a time."""

_TOPIC = "the log"


class Feed:
    """Readers take turns on a few threads of their own, so they cannot crowd out commands.

    A page is read only when the last has been sent. So a slow reader costs nothing while it waits.
    """

    def __init__(self, leagues: Leagues, subscriptions: Subscriptions) -> None:
        self._leagues, self._subscriptions = leagues, subscriptions
        self._sights = Sights(leagues.games)
        self._threads = ThreadPoolExecutor(THREADS, "feed")

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def announce(self) -> None:
        """From any thread: the log has grown."""
        self._subscriptions.notify(_TOPIC)

    async def watch_feed(
        self, caller: Caller, request: pb.WatchFeedRequest
    ) -> AsyncIterator[pb.WatchFeedResponse]:
        if caller.has_wrong_key:  # Or their copy would lack the private games, and not know it.
            raise Refusal(pb.REASON_OPERATOR_ONLY, "That is not this server's operator key.")
        loop, subscriptions = asyncio.get_running_loop(), self._subscriptions
        with subscriptions.stream():
            arguments = self._leagues, self._sights, caller, request
            reader = await loop.run_in_executor(self._threads, Reader, *arguments)
            is_live, last_sent = False, loop.time()
            while True:
                # A stream that is sending or resting has no subscription for commits to wake.
                with subscriptions.subscribe(_TOPIC) as subscription:
                    subscriptions.require_serving()
                    next_read = loop.time() + REST_SECONDS
                    page = await loop.run_in_executor(self._threads, reader.page)
                    quiet = watching.HEARTBEAT_SECONDS if is_live else CHECKPOINT_SECONDS
                    is_due = loop.time() >= last_sent + quiet or (page.caught_up and not is_live)
                    if page.caught_up and not (page.items or is_due):
                        await subscription.wait(last_sent + quiet - loop.time())
                if page.items or is_due:
                    yield page
                    last_sent = loop.time()
                if page.caught_up:
                    if request.until_caught_up:
                        return
                    is_live = True
                    await asyncio.sleep(next_read - loop.time())

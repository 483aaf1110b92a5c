"""Posting what the outbox holds."""

import asyncio
import logging
import random
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from http import HTTPStatus
from typing import TypeVar

import aiohttp
from yarl import URL

from starledger import v1 as pb
from starledger.app import metrics
from starledger.app.background.timers import SECOND, now
from starledger.app.notifying.destinations import Destinations, Place
from starledger.app.notifying.notices import notices_for
from starledger.app.notifying.standard_webhooks import signed_post
from starledger.app.reading.games import Games
from starledger.domain.game.refusal import Refusal
from starledger.store.outbox import Delivery, Hook

POLL_SECONDS = 0.5
ANSWER_SECONDS = 10.0
CLAIM_SECONDS = 20
"""If a server dies in the middle of a post, another makes it again after so long."""
RETRY_SECONDS = (5, 30, 2 * 60, 10 * 60, 30 * 60, 3600, 3 * 3600, 7 * 3600, 12 * 3600)
POSTS_TO_A_WEBHOOK = 4
POSTS_UNDER_A_PREFIX = 200
THREADS = 4

T = TypeVar("T")

log = logging.getLogger(__name__)


class Courier:
    """It has a thread and an event loop of its own, so that no receiver can slow play.

    Each webhook with work has a few tasks, so a slow receiver holds up only its own notices.
    """

    def __init__(self, games: Games, destinations: Destinations) -> None:
        self._games, self._destinations = games, destinations
        self._outbox = games.store.outbox
        self._rounds: dict[str, set[asyncio.Task[None]]] = {}
        self._turns: defaultdict[Place, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(POSTS_UNDER_A_PREFIX)
        )
        # Not the loop's own threads, which a slow look-up of a host's name can hold.
        self._readers = ThreadPoolExecutor(THREADS, "courier")
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._run()), name="courier", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._readers.shutdown()

    async def _off_loop(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, work, *arguments)

    async def _run(self) -> None:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
            auto_decompress=False,
            trust_env=False,
        ) as self._session:
            while not self._stopping.is_set():
                with _logging_faults():
                    self._start_rounds(await self._off_loop(self._outbox.hooks_with_work, now()))
                await asyncio.sleep(POLL_SECONDS)
            unfinished = [task for tasks in self._rounds.values() for task in tasks]
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def _start_rounds(self, hooks: Iterable[Hook]) -> None:
        self._rounds = {key: tasks for key, tasks in self._rounds.items() if tasks}
        for hook in hooks:
            tasks = self._rounds.setdefault(hook.webhook.id, set())
            while len(tasks) < POSTS_TO_A_WEBHOOK:
                tasks.add(task := asyncio.create_task(self._round(hook)))
                task.add_done_callback(tasks.discard)

    def _turn(self, url: str) -> AbstractAsyncContextManager[object]:
        with suppress(Refusal):
            return self._turns[self._destinations.allowing(url)]
        return nullcontext()

    async def _round(self, hook: Hook) -> None:
        """Until the webhook has nothing that is due."""
        with _logging_faults():
            while True:
                async with self._turn(hook.webhook.url):
                    if (delivery := await self._off_loop(self._claim, hook)) is None:
                        return
                    failure = await self._attempt(hook, delivery)
                    await self._off_loop(self._record, delivery, failure)

    def _claim(self, hook: Hook) -> Delivery | None:
        while delivery := self._outbox.next_due(hook.webhook.id, now()):
            if self._outbox.claim(delivery, now() + CLAIM_SECONDS * SECOND):
                return delivery
        return None

    async def _attempt(self, hook: Hook, delivery: Delivery) -> str | None:
        """Why it failed: "" if it did not, and None if there was nothing to send."""
        try:
            self._destinations.allowing(hook.webhook.url)
            notice = await self._off_loop(self._if_standing, hook, delivery)
        except Refusal as refusal:
            if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
                raise
            return refusal.message
        return await self._post(hook, notice) if notice else None

    def _if_standing(self, hook: Hook, delivery: Delivery) -> pb.Notice | None:
        all_seats = hook.webhook.all_seats
        standing = notices_for(self._games, delivery.game_id, hook.digest, all_seats=all_seats)
        return next((each for each in standing if each.id == delivery.notice_id), None)

    async def _post(self, hook: Hook, notice: pb.Notice) -> str:
        """Of the reply, only the status is read."""
        headers, body = signed_post(self._games.key, hook.webhook, notice, now() // SECOND)
        try:
            url = URL(hook.webhook.url, encoded=True)
            async with self._session.post(
                url, data=body, headers=headers, allow_redirects=False
            ) as reply:
                status = reply.status
        except TimeoutError:
            return f"The receiver did not answer in {ANSWER_SECONDS:g} seconds."
        except aiohttp.ClientSSLError:
            return "The receiver's TLS certificate or settings were not accepted."
        except (aiohttp.ClientError, ValueError):
            return "The receiver could not be reached, or did not answer in HTTP."
        if status == HTTPStatus.GONE:
            await self._off_loop(self._outbox.remove, hook.webhook.id, hook.digest)
        return "" if 200 <= status < 300 else f"The receiver answered {status}."

    def _record(self, delivery: Delivery, failure: str | None) -> None:
        """A delivery with nothing to send is left for the projection to drop."""
        if failure is None:
            return
        retry_at = None
        if failure and delivery.tries < len(RETRY_SECONDS):
            # Spread out, so that a receiver that comes back is not met by everything at once.
            retry_at = now() + int(RETRY_SECONDS[delivery.tries] * SECOND * random.uniform(1, 1.1))
        elif failure:
            ids = delivery.notice_id, delivery.webhook_id
            log.warning("Notice %s to webhook %s is given up. %s", *ids, failure)
        outcome = "failed" if retry_at else "given-up" if failure else "delivered"
        metrics.DELIVERIES.labels(outcome).inc()
        self._outbox.record(delivery, failure, retry_at)


@contextmanager
def _logging_faults() -> Iterator[None]:
    """Whatever was cut short is still in the outbox, and comes round again."""
    try:
        yield
    except Refusal:
        pass  # The database is away, and the follower has said so.
    except Exception:
        log.exception("A webhook could not be delivered.")

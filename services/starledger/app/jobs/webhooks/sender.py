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
from starledger.app.jobs.webhooks.destinations import Destinations, Place
from starledger.app.jobs.webhooks.formats import is_chat, post_of
from starledger.app.jobs.webhooks.replies import Outcome, lost_channel, read_reply
from starledger.app.projections.channel_news import news_for
from starledger.app.projections.notices import notices_for
from starledger.app.reading.games import Games
from starledger.app.wall_clock import SECOND, now
from starledger.common.refusal import Refusal
from starledger.store.outbox import Delivery, Hook

POLL_SECONDS = 0.5
ANSWER_SECONDS = 15.0
CLAIM_SECONDS = 25
"""If a server dies in the middle of a post, another makes it again after so long."""
RETRY_SECONDS = (5, 30, 120, 600, 1800, *(hours * 3600 for hours in (1, 3, 7, 12, 24, 24)))
POSTS_TO_A_WEBHOOK = 4
POSTS_UNDER_A_PREFIX = 200
THREADS = 4

T = TypeVar("T")

log = logging.getLogger(__name__)


class WebhookSender:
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
        self._readers = ThreadPoolExecutor(THREADS, "webhooks")
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._run()), name="webhooks", daemon=True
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
            # People read a chat, so its posts must keep their order.
            while len(tasks) < (1 if is_chat(hook.webhook) else POSTS_TO_A_WEBHOOK):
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
                    if outcome := await self._attempt(hook, delivery):
                        await self._off_loop(self._record, hook, delivery, outcome)

    def _claim(self, hook: Hook) -> Delivery | None:
        while delivery := self._outbox.next_due(hook.webhook.id, now()):
            if self._outbox.claim(delivery, now() + CLAIM_SECONDS * SECOND):
                return delivery
        return None

    async def _attempt(self, hook: Hook, delivery: Delivery) -> Outcome | None:
        """None if there was nothing to send. That delivery is left for the projection to drop."""
        try:
            self._destinations.allowing(hook.webhook.url)
            notice = await self._off_loop(self._if_standing, hook, delivery)
        except Refusal as refusal:
            if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
                raise
            return Outcome(refusal.message)
        return await self._post(hook, notice) if notice else None

    def _if_standing(self, hook: Hook, delivery: Delivery) -> pb.Notice | None:
        (webhook, digest), game_id = hook, delivery.game_id
        if webhook.channel:
            standing = news_for(self._games, game_id, digest, webhook)
        else:
            standing = notices_for(self._games, game_id, digest, all_seats=webhook.all_seats)
        return next((each for each in standing if each.id == delivery.notice_id), None)

    async def _post(self, hook: Hook, notice: pb.Notice) -> Outcome:
        """The body of the reply is not read. No error is quoted, since it may hold the URL."""
        url, headers, body = post_of(self._games.key, hook.webhook, notice, now() // SECOND)
        try:
            async with self._session.post(
                URL(url, encoded=True), data=body, headers=headers, allow_redirects=False
            ) as reply:
                status, reply_headers = reply.status, reply.headers
        except TimeoutError:
            return Outcome(f"The receiver did not answer in {ANSWER_SECONDS:g} seconds.")
        except aiohttp.ClientSSLError:
            return Outcome("The receiver's TLS certificate or settings were not accepted.")
        except (aiohttp.ClientError, ValueError):
            return Outcome("The receiver could not be reached, or did not answer in HTTP.")
        if is_chat(hook.webhook) and status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return lost_channel(status)
        if status == HTTPStatus.GONE:
            log.warning("Webhook %s is deleted, since its receiver answered 410.", hook.webhook.id)
            await self._off_loop(self._outbox.remove, hook.webhook.id, hook.digest)
        seconds = now() / SECOND
        return read_reply(status, reply_headers, seconds, seconds - notice.time.ToSeconds())

    def _record(self, hook: Hook, delivery: Delivery, outcome: Outcome) -> None:
        failure, tries, retry_at = outcome.failure, delivery.tries + 1, None
        if outcome.pause_seconds:
            until = now() + int(outcome.pause_seconds * SECOND)
            self._outbox.pause(hook.webhook.url, now(), until)
            failure += failure and f" Posts to it are paused for {outcome.pause_seconds:.0f} s."
        if outcome.is_excused:
            label, tries, retry_at = "throttled", delivery.tries, now()
        elif not failure:
            label = "delivered"
        elif delivery.tries < len(RETRY_SECONDS):
            # Spread out, so that a receiver that comes back is not met by everything at once.
            rest = RETRY_SECONDS[delivery.tries] * random.uniform(1, 1.1)
            label, retry_at = "failed", now() + int(rest * SECOND)
        else:
            label, ids = "given-up", (delivery.notice_id, delivery.webhook_id)
            log.warning("Notice %s to webhook %s is given up. %s", *ids, failure)
        metrics.DELIVERIES.labels(label).inc()
        self._outbox.record(delivery, failure, retry_at, tries)


@contextmanager
def _logging_faults() -> Iterator[None]:
    """Whatever was cut short is still in the outbox, and comes round again."""
    try:
        yield
    except Refusal:
        pass  # The database is away, and the follower has said so.
    except Exception:
        log.exception("A webhook could not be delivered.")

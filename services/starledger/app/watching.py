"""The stream: history, and then live events, from any number."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Lock

from starledger import v1 as pb
from starledger.app import views
from starledger.app.caller import Caller
from starledger.app.games import Games
from starledger.app.scenes import check_event
from starledger.domain.game.refusal import Refusal, over_limit
from starledger.domain.scenarios import scenario_of

HEARTBEAT_SECONDS = 15.0
MAX_WATCHERS = 5_000
EVENTS_PER_READ = 500


class Watching:
    """Each watcher reads the store at its own pace, so a slow one holds up nobody."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._alarms: dict[str, set[Callable[[], object]]] = {}
        self._watchers = 0
        self._lock = Lock()
        self._dismissed = False

    def dismiss(self) -> None:
        """End every stream, so that its client goes elsewhere."""
        self._dismissed = True
        for game_id in list(self._alarms):
            self.announce(game_id)

    def announce(self, game_id: str) -> None:
        """Wake a game's watchers. Any thread may call it."""
        with self._lock:
            for alarm in self._alarms.get(game_id, ()):
                alarm()

    @contextmanager
    def _subscribed(self, game_id: str) -> Iterator[asyncio.Event]:
        news, loop = asyncio.Event(), asyncio.get_running_loop()

        def alarm() -> None:
            loop.call_soon_threadsafe(news.set)

        with self._lock:
            if self._watchers >= MAX_WATCHERS:
                raise over_limit("open streams on a server", MAX_WATCHERS)
            self._watchers += 1
            self._alarms.setdefault(game_id, set()).add(alarm)
        try:
            yield news
        finally:
            with self._lock:
                self._watchers -= 1
                self._alarms[game_id].remove(alarm)
                if not self._alarms[game_id]:
                    del self._alarms[game_id]

    def _read(self, caller: Caller, game_id: str, after: int) -> tuple[list[pb.Entry], pb.Head]:
        """Access is checked on every read, so a revoked watcher is cut off."""
        game = self._games.view(game_id, caller)
        if after:
            check_event(game, after, "after")
        stretches, readable = self._games.stretches(game, after), self._games.readable(game, caller)
        entries = views.entries(scenario_of(game), stretches, readable)
        return list(islice(entries, EVENTS_PER_READ)), game.head

    async def watch_game(
        self, caller: Caller, request: pb.WatchGameRequest
    ) -> AsyncIterator[pb.WatchGameResponse]:
        after, caught_up, clock = request.after, False, asyncio.get_running_loop().time
        heartbeat_due = 0.0
        with self._subscribed(request.game_id) as news:
            while not self._dismissed:
                news.clear()
                entries, head = await asyncio.to_thread(self._read, caller, request.game_id, after)
                for entry in entries:
                    yield pb.WatchGameResponse(entry=entry)
                    after = entry.number
                if entries and after < head.events:
                    continue
                if entries or not caught_up:
                    heartbeat_due = clock() + HEARTBEAT_SECONDS
                if not caught_up:
                    yield pb.WatchGameResponse(caught_up=head)
                    caught_up = True
                elif clock() >= heartbeat_due:
                    yield pb.WatchGameResponse(heartbeat=head)
                    heartbeat_due = clock() + HEARTBEAT_SECONDS
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), heartbeat_due - clock())
        raise Refusal(pb.REASON_STOPPING, "The server is stopping. Try again.")

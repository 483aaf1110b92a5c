"""The stream: history, and then live events, from any number."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice

from starledger import v1 as pb
from starledger.app import views
from starledger.app.alarms import Alarms
from starledger.app.caller import Caller
from starledger.app.games import Games
from starledger.app.scenes import check_event
from starledger.domain.scenarios import scenario_of

HEARTBEAT_SECONDS = 15.0
EVENTS_PER_READ = 500


class Watching:
    """Each watcher reads the store at its own pace, so a slow one holds up nobody."""

    def __init__(self, games: Games, alarms: Alarms) -> None:
        self._games, self._alarms = games, alarms

    def _read(
        self, caller: Caller, request: pb.WatchGameRequest, after: int
    ) -> tuple[list[pb.Entry], pb.Head]:
        """Access is checked on every read, so a revoked watcher is cut off."""
        game = self._games.view(request.game_id, caller)
        if after:
            check_event(game, after, "after")
        readable = self._games.readable(game, caller, request.seat)
        entries = views.entries(scenario_of(game), self._games.stretches(game, after), readable)
        return list(islice(entries, EVENTS_PER_READ)), game.head

    async def watch_game(
        self, caller: Caller, request: pb.WatchGameRequest
    ) -> AsyncIterator[pb.WatchGameResponse]:
        after, caught_up, clock = request.after, False, asyncio.get_running_loop().time
        heartbeat_due = 0.0
        with self._alarms.set_for(request.game_id) as alarm:
            while True:
                self._alarms.require_serving()
                entries, head = await asyncio.to_thread(self._read, caller, request, after)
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
                await alarm.wait(heartbeat_due - clock())

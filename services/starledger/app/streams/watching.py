"""The stream: history, and then live events, from any number."""

import asyncio
from collections.abc import AsyncIterator, Container
from itertools import islice

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading import views
from starledger.app.reading.games import Games, no_such_game
from starledger.app.reading.scenes import check_event
from starledger.app.streams.broadcasts import Broadcast, Broadcasts
from starledger.app.streams.subscriptions import Subscriptions, is_set_within
from starledger.common.refusal import Refusal
from starledger.domain.game.access.roles import readable_seats, seat_named
from starledger.domain.game.game import Game
from starledger.scenarios import scenario_of

HEARTBEAT_SECONDS = 15.0
EVENTS_PER_READ = 500


class _Watcher:
    """How far one stream has got, and what it was last found to hold."""

    def __init__(self, games: Games, caller: Caller, request: pb.WatchGameRequest) -> None:
        self.after, self.head = request.after, pb.Head()
        self.signed = pb.Extension()
        """The head, as of the last read of the store."""
        self.shut_out: Refusal | None = None
        """How the stream ends once it has caught up, if that head is the last they may see."""
        self._games, self._caller, self._request = games, caller, request
        self._checked: tuple[bool, dict[int, pb.Grant]] | None = None
        self._ever_held: list[int] = []

    def read(self) -> list[pb.WatchGameResponse]:
        """From the store, with access checked afresh. So a revoked watcher is cut off."""
        games, caller = self._games, self._caller
        current = games.shown(self._request.game_id, caller)
        game, self.signed = current.game, pb.Extension(signed_head=current.signed_head)
        self.shut_out = None
        if not games.is_let_in(game, caller):
            self.shut_out = no_such_game(game.id, games.lost_access(game, caller))
        if self.after:
            check_event(game, self.after, "after")
        self._ever_held = self._games.grant_cache.ever(game, self._caller)
        self._checked, self.head = (game.private, game.grants), game.head
        stretches = self._games.stretches(game, self.after)
        readable = games.readable(game, caller, self._request.seat)
        entries = views.entries(scenario_of(game), stretches, readable)
        replies = [pb.WatchGameResponse(entry=each) for each in islice(entries, EVENTS_PER_READ)]
        if replies and replies[-1].entry.number == game.events:
            replies[-1].extension.CopyFrom(self.signed)
        return replies

    def hear(self, broadcast: Broadcast) -> list[pb.WatchGameResponse] | None:
        """From the broadcast, if it reaches back far enough and nobody's access has changed."""
        if (game := broadcast.game) is None or self._checked is None or self.shut_out:
            return None
        if game.events <= self.head.events:
            return [] if self.after == self.head.events else None
        if (game.private, game.grants) != self._checked:
            return None
        self.head = game.head
        return broadcast.since(self.after, self._readable(game))

    def _readable(self, game: Game) -> Container[str]:
        seat = self._request.seat if game.play else ""
        held = [game.grants[each] for each in self._ever_held if each in game.grants]
        return readable_seats(game, held, seat and seat_named(game, seat), self._ever_held)


class Watching:
    """A watcher that falls behind reads the store at its own pace, and holds up nobody."""

    def __init__(self, games: Games, subscriptions: Subscriptions, broadcasts: Broadcasts) -> None:
        self._games, self._subscriptions, self._broadcasts = games, subscriptions, broadcasts

    async def watch_game(
        self, caller: Caller, request: pb.WatchGameRequest
    ) -> AsyncIterator[pb.WatchGameResponse]:
        watcher, clock = _Watcher(self._games, caller, request), asyncio.get_running_loop().time
        caught_up, heartbeat_due = False, 0.0
        with self._subscriptions.stream(), self._broadcasts.of(request.game_id) as broadcast:
            while True:
                self._subscriptions.require_serving()
                changed = broadcast.changed
                # A heartbeat vouches for the head, so it comes from the store.
                replies = watcher.hear(broadcast) if clock() < heartbeat_due else None
                if replies is None:
                    replies = await asyncio.to_thread(watcher.read)
                for reply in replies:
                    yield reply
                if replies:
                    watcher.after = replies[-1].entry.number
                    if watcher.after < watcher.head.events:
                        continue
                if not caught_up:
                    yield pb.WatchGameResponse(caught_up=watcher.head, extension=watcher.signed)
                elif not replies and clock() >= heartbeat_due:
                    yield pb.WatchGameResponse(heartbeat=watcher.head, extension=watcher.signed)
                if watcher.shut_out:
                    raise watcher.shut_out
                if replies or clock() >= heartbeat_due:
                    heartbeat_due = clock() + HEARTBEAT_SECONDS
                caught_up = True
                await is_set_within(changed, heartbeat_due - clock())

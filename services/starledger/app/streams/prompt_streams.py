"""One stream for all of a token's games."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Iterable

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.projections.notices import notices_for
from starledger.app.projections.projector import Projector
from starledger.app.reading.games import Games
from starledger.app.streams import watching
from starledger.app.streams.subscriptions import Subscriptions
from starledger.app.wall_clock import wall_clock
from starledger.common.refusal import Refusal

log = logging.getLogger(__name__)


def _is_ending(notice: pb.Notice) -> bool:
    return notice.kind == pb.NOTICE_KIND_GAME_ENDED


class _Told:
    """What one stream has sent, of the notices that still stand."""

    def __init__(self) -> None:
        self._opened = wall_clock().ToMicroseconds()
        self._ids: dict[str, set[str]] = {}

    def add(self, notice: pb.Notice) -> None:
        self._ids.setdefault(notice.game_id, set()).add(notice.id)

    def news(self, game_id: str, standing: Iterable[pb.Notice]) -> list[pb.Notice]:
        """A game that was over before the stream opened is no news, whatever is said in it."""
        before = self._ids.pop(game_id, set())
        notices = [
            each
            for each in standing
            if not _is_ending(each) or each.time.ToMicroseconds() >= self._opened
        ]
        for notice in notices:
            self.add(notice)
        return [notice for notice in notices if notice.id not in before]


class PromptStreams:
    """A stream begins from the projection, and then reads only its own games that change."""

    def __init__(self, games: Games, projector: Projector, subscriptions: Subscriptions) -> None:
        self._games, self._projector, self._subscriptions = games, projector, subscriptions
        self._open = 0

    def announce(self, game_ids: Collection[str]) -> None:
        if self._open and game_ids:
            for digest, game_id in self._games.store.credentials_in(game_ids):
                self._subscriptions.notify(digest, game_id)

    def _standing(self, game_id: str, digest: str, all_seats: bool) -> list[pb.Notice]:
        try:
            return notices_for(self._games, game_id, digest, all_seats=all_seats)
        except Refusal as refusal:
            if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
                raise
            log.warning("Game %s gives no notices. %s", game_id, refusal)
            return []

    async def watch_prompts(
        self, caller: Caller, request: pb.WatchPromptsRequest
    ) -> AsyncIterator[pb.WatchPromptsResponse]:
        caller.require_token()
        digest, all_seats = caller.digest, request.all_seats
        told, clock = _Told(), asyncio.get_running_loop().time
        self._open += 1
        try:
            with (
                self._subscriptions.stream(),
                self._subscriptions.subscribe(digest) as subscription,
            ):
                for notice in await asyncio.to_thread(
                    self._projector.open_prompts, digest, all_seats
                ):
                    told.add(notice)
                    yield pb.WatchPromptsResponse(notice=notice)
                yield pb.WatchPromptsResponse(caught_up=wall_clock())
                last_sent = clock()
                while True:
                    self._subscriptions.require_serving()
                    for game in await subscription.wait(
                        last_sent + watching.HEARTBEAT_SECONDS - clock()
                    ):
                        standing = await asyncio.to_thread(self._standing, game, digest, all_seats)
                        for notice in told.news(game, standing):
                            yield pb.WatchPromptsResponse(notice=notice)
                            last_sent = clock()
                    if clock() >= last_sent + watching.HEARTBEAT_SECONDS:
                        yield pb.WatchPromptsResponse(heartbeat=wall_clock())
                        last_sent = clock()
        finally:
            self._open -= 1

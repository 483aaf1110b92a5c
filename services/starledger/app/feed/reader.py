"""One stream's way through the log, a page at a time."""

import logging
from collections.abc import Iterator

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.feed.positions import BEGUN, DONE, NOW, Position, Step
from starledger.app.feed.scope import Scope
from starledger.app.feed.sights import Sight, Sights
from starledger.app.feed.telling import Telling, Told
from starledger.app.reading.games import Games, damaged
from starledger.common.refusal import Refusal
from starledger.domain.game.record.chain import BrokenChain
from starledger.store.request_log import Holding, Logged

PAGE_REQUESTS, PAGE_STEPS, PAGE_BYTES = 400, 1_000, 2**20
"""The bytes are those of the items. Where a page ends must not depend on what is kept from them."""

log = logging.getLogger(__name__)


class Reader:
    """It holds only its position. Each page checks that, and the caller's access, afresh."""

    def __init__(
        self, games: Games, sights: Sights, caller: Caller, request: pb.WatchFeedRequest
    ) -> None:
        self._games, self._store, self._sights, self._caller = games, games.store, sights, caller
        self._scope = Scope(request)
        self._old_until = 0
        """A reader that starts with nothing has no copy for what was logged before to correct."""
        if request.after not in ("", NOW):
            self._position = Position.read(request.after)
            return
        self._position, end = Position(self._store.requests.generation()), self._store.log.end()
        if request.after != NOW:
            self._old_until = end
        elif last := self._store.requests.starting_at(end, 1):
            self._position = self._position.moved_to(last[0])

    def page(self) -> pb.WatchFeedResponse:
        start, requests = self._position, self._store.requests
        run = requests.starting_at(start.place, PAGE_REQUESTS)
        start.require_in(requests.generation(), run[0] if run else None)
        page = pb.WatchFeedResponse()
        if self._fill(page, run[1:] if start.place and start.step == DONE else run):
            self._position = start.moved_to(run[-1]) if run else start
            page.caught_up = len(run) < PAGE_REQUESTS
        page.position = str(self._position)
        return page

    def _fill(self, page: pb.WatchFeedResponse, run: list[Logged]) -> bool:
        """Whether all of them went in. If not, the position is where the page is full."""
        start, steps, size = self._position, 0, 0
        wanted = [each for each in run if self._scope.has(each)]
        holdings = self._store.requests.holdings({x.game_id for x in wanted}, self._caller.digest)
        sights: dict[str, Sight | None] = {}
        for request in wanted:
            game_id, here = request.game_id, None
            begun = start.step if request.place == start.place else BEGUN
            for step, field, value in self._tell(request, begun, holdings.get(game_id), sights):
                here = here or start.moved_to(request)
                if field:
                    position = here.written_at(step)
                    item = page.items.add(position=position, game_id=game_id, **{field: value})
                    size += item.ByteSize()
                if (steps := steps + 1) >= PAGE_STEPS or size >= PAGE_BYTES:
                    self._position = here._replace(step=step)
                    return False
        return True

    def _tell(
        self, request: Logged, step: Step, holding: Holding | None, sights: dict[str, Sight | None]
    ) -> Iterator[Told]:
        """A game that cannot be read must not stop the others. It is named once in a page."""
        game_id = request.game_id
        try:
            if game_id not in sights:
                if holding is None:
                    raise damaged(game_id, "it has no head")
                since = request.first - 1 or request.last
                sights[game_id] = self._sights.of(game_id, self._caller, holding, since)
            if (sight := sights[game_id]) is None:
                return
            if request.last > sight.head.commits:
                raise damaged(game_id, "it goes on past its signed head")
            telling = Telling(self._store, game_id, sight, self._scope.passes, step)
            yield from telling.of(request, is_news=request.place > self._old_until)
        except Exception as error:  # noqa: BLE001
            cause, sights[game_id] = _cause_of(game_id, error), None
            if self._may_know_of(game_id, holding):
                yield Told(DONE, "unreadable", cause)

    def _may_know_of(self, game_id: str, holding: Holding | None) -> bool:
        """The game cannot say whether it is private, but the game list knows how it last was."""
        if self._caller.has_operator_key or (holding and holding.unlocked):
            return True
        return self._store.listing.is_public(game_id)


def _cause_of(game_id: str, error: Exception) -> str:
    if isinstance(error, BrokenChain | DecodeError):
        error = damaged(game_id, "its chain is broken")
    if not isinstance(error, Refusal):
        log.error("Game %s cannot be read for the feed.", game_id, exc_info=error)
        return "The server failed. Its log says why."
    if error.reason == pb.REASON_STORE_UNAVAILABLE:
        raise error
    return error.message

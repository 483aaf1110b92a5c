"""One stream's way through the log, a page at a time."""

import logging

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.feed.page import Page, PageFull
from starledger.app.feed.positions import BEGUN, DONE, NOW, Anchor, Position
from starledger.app.feed.scope import Scope
from starledger.app.feed.sights import Sights
from starledger.app.feed.telling import Telling
from starledger.app.reading.games import damaged
from starledger.app.reading.leagues import Leagues
from starledger.common.refusal import Refusal
from starledger.domain.game.record.chain import BrokenChain
from starledger.store.request_log import Holding, Logged

PAGE_REQUESTS = 500

log = logging.getLogger(__name__)


class Reader:
    """It holds only its position. Each page checks that, and the caller's access, afresh."""

    def __init__(
        self, leagues: Leagues, sights: Sights, caller: Caller, request: pb.WatchFeedRequest
    ) -> None:
        self._store, self._sights, self._caller = leagues.store, sights, caller
        self._scope = Scope(leagues, caller, request)
        self._old_until = 0
        """A reader that starts with nothing has no copy for what was logged before to correct."""
        if request.after not in ("", NOW):
            self._position = Position.read(request.after)
            return
        self._position, end = Position(self._store.requests.generation()), self._store.log.end()
        if request.after != NOW:
            self._old_until = end
        elif last := self._store.requests.starting_at(end, 1):
            self._position = self._position._replace(at=Anchor.of(last[0]))

    def page(self) -> pb.WatchFeedResponse:
        start = self._position
        run, page = start.read_on(self._store.requests, PAGE_REQUESTS), Page(start)
        try:
            self._fill(page, run[1:] if start.at.place and start.step == DONE else run)
        except PageFull as full:
            self._position = full.position
        else:
            if run:
                page.begin(run[-1])
            self._position = page.position()
            page.reply.caught_up = len(run) < PAGE_REQUESTS
        page.reply.position = str(self._position)
        return page.reply

    def _fill(self, page: Page, run: list[Logged]) -> None:
        """A game that cannot be read must not stop the others. It is named once in a page."""
        start = self._position
        wanted = self._scope.among(run, run[0].place if run else start.at.place + 1)
        holdings = self._store.requests.holdings({x.game_id for x in wanted}, self._caller.digest)
        tellings: dict[str, Telling] = {}
        unreadable: set[str] = set()
        for request, game_id in wanted:
            if game_id in unreadable:
                continue
            page.begin(request, game_id)
            try:
                is_own, last = request.game_id == game_id, request.last
                if not is_own:
                    last = self._store.requests.commits_before(game_id, request.place)
                if (telling := tellings.get(game_id)) is None:
                    since = request.first - 1 if is_own and request.first > 1 else last
                    telling = self._telling(page, game_id, holdings.get(game_id), since)
                    tellings[game_id] = telling
                if last > telling.sight.head.commits:
                    raise damaged(game_id, "it goes on past its signed head")
                done = start.step if request.place == start.at.place else BEGUN
                if is_own:
                    telling.request(request, done, is_news=request.place > self._old_until)
                else:
                    telling.admission(last, done)
            except PageFull:
                raise
            except Exception as error:  # noqa: BLE001
                cause = _cause_of(game_id, error)
                unreadable.add(game_id)
                page.drop_draft()
                if self._may_know_of(game_id, holdings.get(game_id)):
                    page.draft().unreadable = cause
                    page.keep(DONE)

    def _telling(self, page: Page, game_id: str, holding: Holding | None, since: int) -> Telling:
        if holding is None:
            raise damaged(game_id, "it has no head")
        sight = self._sights.of(game_id, self._caller, holding, since)
        return Telling(self._store, sight, self._scope.passes, page)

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

"""The calls that read across games: the game list and the player records."""

import heapq
import re
from collections.abc import Iterable, Iterator

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import bad_token, page_after, page_size, resume_at
from starledger.app.projections.projector import Projector
from starledger.app.reading import views
from starledger.app.reading.games import Games
from starledger.common.messages import changed
from starledger.common.refusal import Refusal
from starledger.scenarios import find_scenario

_GAME_TOKEN = re.compile(r"([0-9]{1,18}):([a-z0-9]{1,32})")


def _place(game: pb.GameSummary) -> tuple[int, str]:
    return game.create_time.ToMicroseconds(), game.game_id


class Listings:
    def __init__(self, games: Games, projector: Projector) -> None:
        self._games, self._listing, self._projector = games, games.store.listing, projector

    def rebuild_projections(
        self, caller: Caller, request: pb.RebuildProjectionsRequest
    ) -> pb.RebuildProjectionsResponse:
        caller.require_operator("rebuilding the projections")
        return pb.RebuildProjectionsResponse(games=self._projector.rebuild())

    def list_games(self, caller: Caller, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        token = _GAME_TOKEN.fullmatch(request.page_token)
        if request.page_token and not token:
            raise bad_token()
        self._projector.catch_up()
        before = (int(token[1]), token[2]) if token else None
        mine, stage = request.mine, request.stage
        listed = self._listing.games(
            caller.digest, mine=mine, stage=stage, before=before, limit=page_size(request) + 1
        )
        left = (x for x in self._listing.left_by(caller.digest, before) if mine or x.setup.private)
        played = (x for x in self._played(caller, left) if not stage or x.stage == stage)
        rest = heapq.merge(listed, played, key=_place, reverse=True)
        page, next_token = page_after(request, rest, lambda game: "{}:{}".format(*_place(game)))
        return pb.ListGamesResponse(games=page, next_page_token=next_token)

    def _played(self, caller: Caller, left: Iterable[pb.GameSummary]) -> Iterator[pb.GameSummary]:
        """Those in which the caller took part, as far as they may see each."""
        for listed in left:
            try:
                game = self._games.view(listed.game_id, caller)
            except Refusal as refusal:
                if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
                    raise
                continue
            if self._games.places(game, caller).took_part:
                yield changed(
                    views.summary(game), as_it_was=not self._games.is_let_in(game, caller)
                )

    def list_player_records(
        self, caller: Caller, request: pb.ListPlayerRecordsRequest
    ) -> pb.ListPlayerRecordsResponse:
        scenario = request.scenario and find_scenario(request.scenario).name
        offset, size = resume_at(request), page_size(request)
        self._projector.catch_up()
        rest = self._listing.records(scenario, offset=offset, limit=size + 1)
        page, token = page_after(request, rest, lambda _: offset + size)
        return pb.ListPlayerRecordsResponse(records=page, next_page_token=token)

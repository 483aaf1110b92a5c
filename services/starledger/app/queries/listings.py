"""The calls that read across games: the game list and the player records."""

import re

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import bad_token, page_after, page_size, resume_at
from starledger.app.projections.projector import Projector
from starledger.scenarios import find_scenario
from starledger.store.listing import Listing

_GAME_TOKEN = re.compile(r"([0-9]{1,18}):([a-z0-9]{1,32})")


class Listings:
    def __init__(self, listing: Listing, projector: Projector) -> None:
        self._listing, self._projector = listing, projector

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
        rest = self._listing.games(
            caller.digest,
            mine=request.mine,
            stage=request.stage,
            before=(int(token[1]), token[2]) if token else None,
            limit=page_size(request) + 1,
        )
        page, next_token = page_after(
            request, rest, lambda game: f"{game.create_time.ToMicroseconds()}:{game.game_id}"
        )
        return pb.ListGamesResponse(games=page, next_page_token=next_token)

    def list_player_records(
        self, caller: Caller, request: pb.ListPlayerRecordsRequest
    ) -> pb.ListPlayerRecordsResponse:
        scenario = request.scenario and find_scenario(request.scenario).name
        offset, size = resume_at(request), page_size(request)
        self._projector.catch_up()
        rest = self._listing.records(scenario, offset=offset, limit=size + 1)
        page, token = page_after(request, rest, lambda _: offset + size)
        return pb.ListPlayerRecordsResponse(records=page, next_page_token=token)

"""The games and the kinds of event that a reader of the feed asked for."""

from starledger import v1 as pb
from starledger.app.reading.history import history_filter
from starledger.common.refusal import bad_value, over_limit
from starledger.formats.export import GAME_ID
from starledger.scenarios import SCENARIOS
from starledger.store.request_log import Logged

MAX_GAMES = MAX_KINDS = 100


class Scope:
    def __init__(self, request: pb.WatchFeedRequest) -> None:
        if len(request.game_ids) > MAX_GAMES:
            raise over_limit("games in a filter", MAX_GAMES)
        if len(request.kinds) > MAX_KINDS:
            raise over_limit("kinds in a filter", MAX_KINDS)
        for game_id in request.game_ids:
            if not GAME_ID.fullmatch(game_id):
                raise bad_value("game_ids", f'"{game_id[:40]}" is not the id of a game.')
        self._game_ids = set(request.game_ids)
        forms = (form for scenario in SCENARIOS.values() for form in scenario.forms)
        self.passes = history_filter(pb.ListEventsRequest(kinds=request.kinds), forms)

    def has(self, request: Logged) -> bool:
        if self._game_ids:
            return request.game_id in self._game_ids
        return not request.game_id.startswith("league_")

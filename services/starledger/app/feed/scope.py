"""The games and the kinds of event that a reader of the feed asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.history import history_filter
from starledger.app.reading.leagues import Leagues
from starledger.common.league_ids import is_league
from starledger.common.refusal import bad_value, over_limit
from starledger.formats.export import GAME_ID
from starledger.scenarios import SCENARIOS
from starledger.store.request_log import Logged

MAX_GAMES = MAX_KINDS = 100


class Wanted(NamedTuple):
    """A game's own request, or the league's request that admits it."""

    request: Logged
    game_id: str


def _admitted_by(commit: pb.Commit) -> Iterator[str]:
    events = pb.LeagueCommitBody.FromString(commit.body).events
    return (each.game_admitted.game_id for each in events if each.HasField("game_admitted"))


class Scope:
    def __init__(self, leagues: Leagues, caller: Caller, request: pb.WatchFeedRequest) -> None:
        if len(request.game_ids) > MAX_GAMES:
            raise over_limit("games in a filter", MAX_GAMES)
        if len(request.kinds) > MAX_KINDS:
            raise over_limit("kinds in a filter", MAX_KINDS)
        for game_id in request.game_ids:
            if not GAME_ID.fullmatch(game_id):
                raise bad_value("game_ids", f'"{game_id[:40]}" is not the id of a game.')
        if request.link and not request.league_id:
            raise bad_value("league_id", "Say which league that link is for.")
        forms = (form for scenario in SCENARIOS.values() for form in scenario.forms)
        self.passes = history_filter(pb.ListEventsRequest(kinds=request.kinds), forms)
        self._leagues, self._caller, self._game_ids = leagues, caller, set(request.game_ids)
        self._league_id, self._link = request.league_id, request.link
        self._admitted: dict[str, int] | None = None
        """Each of the league's games so far, with a place in the log after which it is in."""

    def among(self, run: list[Logged], place: int) -> list[Wanted]:
        """`run` is the log from that place. Whoever has lost sight of the league is refused."""
        if self._league_id:
            self._leagues.shown(self._league_id, self._caller, self._link)
            wanted = list(self._of_the_league(run, place))
        else:
            wanted = [Wanted(each, each.game_id) for each in run if not is_league(each.game_id)]
        return [x for x in wanted if x.game_id in self._game_ids] if self._game_ids else wanted

    def _of_the_league(self, run: list[Logged], place: int) -> Iterator[Wanted]:
        if self._admitted is None:
            store, league_id = self._leagues.store, self._league_id
            earlier = store.commits(league_id, 0, store.requests.commits_before(league_id, place))
            self._admitted = {game_id: 0 for each in earlier for game_id in _admitted_by(each)}
        for request in run:
            if request.game_id == self._league_id:
                for game_id in _admitted_by(request.last_commit()):
                    self._admitted[game_id] = request.place
                    yield Wanted(request, game_id)
            elif self._admitted.get(request.game_id, request.place) < request.place:
                yield Wanted(request, request.game_id)

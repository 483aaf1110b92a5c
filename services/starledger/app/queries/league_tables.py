"""Leagues' tables, each worked out from the projection once and kept until something changes."""

from functools import partial
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.projections.league_results import as_matched, follow
from starledger.app.projections.projector import Projector
from starledger.app.reading.games import Games, unless_damaged
from starledger.app.reading.league_views import table_view
from starledger.app.reading.recent import Recent
from starledger.domain.league.league import League
from starledger.domain.league.table import Table
from starledger.store.league_results import Progress

KEPT_GAMES = 10_000


class Worked(NamedTuple):
    table: Table
    view: pb.LeagueTable
    basis: tuple[bytes, Progress]


class LeagueTables:
    def __init__(self, games: Games, projector: Projector) -> None:
        self._games, self._projector, self._rows = games, projector, games.store.league_results
        self._kept = Recent[tuple[str, int], Worked](KEPT_GAMES, _weight)

    def of(self, league: League, season: int) -> Worked:
        self._projector.catch_up()
        # It is read before the rows, so a table is never older than the basis that it is kept by.
        basis, key = (league.hash, self._rows.progress(league.id)), (league.id, season)
        if (kept := self._kept.get(key)) and kept.basis == basis:
            return kept
        table = Table(league, self._results(league, season), season, kept.table if kept else None)
        worked = Worked(table, table_view(table), basis)
        if basis[1].games == len(league.games):
            self._kept.put(key, worked)
        return worked

    def _results(self, league: League, season: int) -> dict[str, pb.GameResult]:
        """A row can be missing, as during another server's rebuild. The game is then read."""
        rows, results = self._rows.results(league.id), {}
        for game_id, admission in league.games.items():
            if result := rows.get((game_id, admission.matched)):
                results[game_id] = result
            elif season in (0, admission.season):
                start, grants = as_matched(league.id, admission), admission.sighting.grants
                if row := unless_damaged(game_id, partial(follow, self._games, start, grants)):
                    results[game_id] = row.result
        return results


def _weight(worked: Worked) -> int:
    """In games. Even an empty table has its members."""
    return 150 + len(worked.table.games)

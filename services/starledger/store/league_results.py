"""The projection of how each game stands, for each league that has admitted it."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from starledger import v1 as pb
from starledger.store.database import Database, Sql

TABLE = "league_results"

_WRITE = (
    f"INSERT INTO {TABLE} VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (league_id, game_id) DO UPDATE SET "
    "matched = excluded.matched, commits = excluded.commits, names = excluded.names, "
    "result = excluded.result"
)


class Followed(NamedTuple):
    """One game, as far as one league has followed it."""

    league_id: str
    game_id: str
    matched: int
    """The league's event from which it has been followed."""
    commits: int
    """How much of the game has been looked at. The result is older, if it has been hidden."""
    names: Mapping[str, str]
    """By each player's folded name in the result, their name when they were matched."""
    result: pb.GameResult


class Progress(NamedTuple):
    """Of all a league's rows. While none is missing, any change to one changes this."""

    games: int
    matched: int
    commits: int


class LeagueResults:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_games(self, game_ids: Collection[str]) -> list[Followed]:
        select = f"SELECT * FROM {TABLE} WHERE game_id IN ({', '.join('?' * len(game_ids))})"
        return list(map(_followed, self._database.query(select, *game_ids))) if game_ids else []

    def matched(self, league_id: str) -> dict[str, int]:
        select = f"SELECT game_id, matched FROM {TABLE} WHERE league_id = ?"
        return {row["game_id"]: row["matched"] for row in self._database.query(select, league_id)}

    def progress(self, league_id: str) -> Progress:
        sums = "COUNT(*) AS games, SUM(matched) AS matched, SUM(commits) AS commits"
        (row,) = self._database.query(f"SELECT {sums} FROM {TABLE} WHERE league_id = ?", league_id)
        return Progress(*(int(row[name] or 0) for name in Progress._fields))

    def results(self, league_id: str) -> dict[tuple[str, int], pb.GameResult]:
        """By each game's id and `matched`."""
        select = f"SELECT game_id, matched, result FROM {TABLE} WHERE league_id = ?"
        return {
            (row["game_id"], row["matched"]): pb.GameResult.FromString(row["result"])
            for row in self._database.query(select, league_id)
        }


def _followed(row: Any) -> Followed:
    names, result = json.loads(row["names"]), pb.GameResult.FromString(row["result"])
    return Followed(row["league_id"], row["game_id"], row["matched"], row["commits"], names, result)


def write(sql: Sql, games: Sequence[Followed]) -> None:
    rows = ((*x[:4], json.dumps(x.names), x.result.SerializeToString()) for x in games)
    sql.run_each(_WRITE, rows)

"""Writing the projections across games, and reading two: the game list and the player records."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from eventsourcing.persistence import Tracking, TrackingRecorder

from starledger import v1 as pb
from starledger.common.points import written
from starledger.store import league_results, outbox, timers
from starledger.store.database import Database, Sql

TABLES = ("game_list", "game_grants", "player_results", *timers.TABLES)

_POSITION = "SELECT notification_id FROM tracking WHERE application_name = ?"
_HOLDS_A_GRANT = """EXISTS (
    SELECT 1 FROM credentials c JOIN game_grants g
        ON g.game_id = c.game_id AND g.grant_id = c.unlocks
    WHERE c.digest = ? AND c.game_id = game_list.game_id)"""
# Anybody can play under any id. So an id's first game names it, and only a game with the same
# host, or the same token in its seat, can rename it. An imported game's dates prove nothing.
_NAME = """
    SELECT n.name FROM player_results n JOIN player_results f ON f.player_id = n.player_id
    WHERE n.player_id = r.player_id
        AND f.game_id = (SELECT game_id FROM player_results WHERE player_id = r.player_id
                         ORDER BY imported, named, game_id LIMIT 1)
        AND (n.game_id = f.game_id OR EXISTS (
            SELECT 1 FROM credentials a JOIN credentials b ON b.digest = a.digest
            WHERE a.game_id = f.game_id AND b.game_id = n.game_id
                AND a.unlocks IN (f.host_grant, f.seat_grant)
                AND b.unlocks = CASE a.unlocks WHEN f.host_grant THEN n.host_grant
                                ELSE n.seat_grant END))
    ORDER BY n.created DESC LIMIT 1"""
_RECORDS = f"""
    SELECT r.*, ({_NAME}) AS name FROM (
        SELECT scenario, player_id, COUNT(*) AS games, SUM(won) AS wins,
            SUM(hundredths) AS hundredths
        FROM player_results WHERE ? IN ('', scenario) GROUP BY scenario, player_id
        ORDER BY scenario, wins DESC, hundredths DESC, player_id LIMIT ? OFFSET ?) r
    ORDER BY scenario, wins DESC, hundredths DESC, player_id"""


class Result(NamedTuple):
    player_id: str
    name: str
    won: bool
    points: Decimal
    named: int
    """Since when the game has had this name and id, in microseconds since 1970."""
    imported: bool
    host_grant: int
    seat_grant: int


@dataclass(frozen=True)
class ListedGame:
    summary: pb.GameSummary
    grants: Sequence[int]
    results: Sequence[Result]
    due: int | None
    notices: Sequence[timers.Addressed]


class Listing(TrackingRecorder):
    """The tables of the projections, with a record of how far into the log they have followed."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def max_tracking_id(self, application_name: str) -> int | None:
        with self._database.guarded():
            return self._database.recorder.max_tracking_id(application_name)

    def insert_tracking(self, tracking: Tracking) -> None:
        with self._database.transaction() as sql:
            _track(sql, tracking)

    def replace_games(
        self,
        games: Sequence[ListedGame],
        start: int,
        tracking: Tracking,
        followed: Sequence[league_results.Followed] = (),
    ) -> None:
        """Write a stretch of the log, unless another server has moved on from `start`."""
        with self._database.transaction() as sql:
            sql.take_turns()
            rows = sql.rows(_POSITION, tracking.application_name)
            if start == (rows[0]["notification_id"] if rows else 0):
                _write(sql, games)
                league_results.write(sql, followed)
                _track(sql, tracking)

    def clear(self) -> None:
        with self._database.transaction() as sql:
            sql.take_turns()
            for table in (*TABLES, league_results.TABLE, "tracking"):
                sql.run(f"DELETE FROM {table}")

    def count(self) -> int:
        return int(self._database.query("SELECT COUNT(*) AS games FROM game_list")[0]["games"])

    def is_public(self, game_id: str) -> bool:
        select = "SELECT 1 FROM game_list WHERE game_id = ? AND private = 0"
        return bool(self._database.query(select, game_id))

    def games(
        self, digest: str, *, mine: bool, stage: int, before: tuple[int, str] | None, limit: int
    ) -> list[pb.GameSummary]:
        """Newest first: the games that the holder of a token may see."""
        conditions = [_HOLDS_A_GRANT if mine else f"(private = 0 OR {_HOLDS_A_GRANT})"]
        values: list[object] = [digest]
        if stage:
            conditions.append("stage = ?")
            values.append(stage)
        if before:
            conditions.append("(created, game_id) < (?, ?)")
            values += before
        select = f"SELECT summary FROM game_list WHERE {' AND '.join(conditions)}"
        order = "ORDER BY created DESC, game_id DESC LIMIT ?"
        rows = self._database.query(f"{select} {order}", *values, limit)
        return [pb.GameSummary.FromString(row["summary"]) for row in rows]

    def left_by(self, digest: str, before: tuple[int, str] | None) -> list[pb.GameSummary]:
        """Newest first: the games in which a token has held a grant, and holds none now."""
        select = (
            f"SELECT summary FROM game_list WHERE NOT {_HOLDS_A_GRANT} "
            "AND game_id IN (SELECT game_id FROM credentials WHERE digest = ?)"
        )
        earlier = "AND (created, game_id) < (?, ?)" if before else ""
        order = "ORDER BY created DESC, game_id DESC"
        rows = self._database.query(f"{select} {earlier} {order}", digest, digest, *(before or ()))
        return [pb.GameSummary.FromString(row["summary"]) for row in rows]

    def records(self, scenario: str, *, offset: int, limit: int) -> list[pb.PlayerRecord]:
        rows = self._database.query(_RECORDS, scenario, limit, offset)
        return [
            pb.PlayerRecord(
                scenario=row["scenario"],
                player_id=row["player_id"],
                name=row["name"],
                games=row["games"],
                wins=row["wins"],
                points=written(Decimal(row["hundredths"]) / 100),
            )
            for row in rows
        ]


def _track(sql: Sql, tracking: Tracking) -> None:
    """The library's statement needs SQLite 3.35."""
    sql.run(
        "INSERT INTO tracking VALUES (?, ?) ON CONFLICT (application_name) "
        "DO UPDATE SET notification_id = excluded.notification_id",
        *(tracking.application_name, tracking.notification_id),
    )


def _write(sql: Sql, games: Sequence[ListedGame]) -> None:
    """A table at a time, since a trip to the database costs more than a row."""
    if not (ids := [game.summary.game_id for game in games]):
        return
    for table in TABLES:
        sql.run(f"DELETE FROM {table} WHERE game_id IN ({', '.join('?' * len(ids))})", *ids)
    listed, grants, results = [], [], []
    for game in games:
        summary, setup = game.summary, game.summary.setup
        game_id, created = summary.game_id, summary.create_time.ToMicroseconds()
        encoded = summary.SerializeToString()
        listed.append((game_id, created, summary.stage, int(setup.private), encoded))
        grants += [(game_id, each) for each in game.grants]
        for player_id, name, won, points, *naming in game.results:
            score = int(won), int(points * 100)
            row = game_id, setup.scenario, player_id, name, created, *score, *map(int, naming)
            results.append(row)
        timers.write(sql, game_id, game.due, game.notices)
    sql.run_each("INSERT INTO game_list VALUES (?, ?, ?, ?, ?)", listed)
    sql.run_each("INSERT INTO game_grants VALUES (?, ?)", grants)
    sql.run_each(f"INSERT INTO player_results VALUES ({', '.join('?' * 11)})", results)
    outbox.follow(sql, ids)

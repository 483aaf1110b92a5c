"""The projection of what games are waiting for: when to look at each, and whom to tell."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from starledger import v1 as pb
from starledger.store.database import Database, Sql

TABLES = ("timers", "notices")


class Audience(IntEnum):
    """Which of a grant holder's streams and webhooks a notice is for. These numbers are stored."""

    ALL_SEATS = 0
    OWN = 1
    ANY_CHANNEL = 2
    GAMES_OWN_CHANNEL = 3
    """One whose webhook names the game."""


_OPEN_PROMPTS = f"""
    SELECT DISTINCT n.notice_id, n.happened, n.notice
    FROM credentials c JOIN notices n ON n.game_id = c.game_id AND n.grant_id = c.unlocks
    WHERE c.digest = ? AND n.is_news = 0 AND (n.audience = {Audience.OWN} OR ? = 1)
    ORDER BY n.happened, n.notice_id"""


class Addressed(NamedTuple):
    """A notice, and one grant whose holder may have it."""

    notice: pb.Notice
    grant: int
    audience: Audience = Audience.OWN

    @property
    def is_news(self) -> bool:
        """It asks for nothing, so whoever begins to listen later is not told."""
        is_for_a_channel = self.audience in (Audience.ANY_CHANNEL, Audience.GAMES_OWN_CHANNEL)
        return is_for_a_channel or self.notice.kind == pb.NOTICE_KIND_GAME_ENDED


class Timer(NamedTuple):
    """Times are in microseconds since 1970, here and in the outbox."""

    game_id: str
    due: int
    tries: int


class TimerTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def next_timers(self, limit: int) -> list[Timer]:
        select = "SELECT game_id, due, tries FROM timers ORDER BY due LIMIT ?"
        rows = self._database.query(select, limit)
        return [Timer(row["game_id"], row["due"], row["tries"]) for row in rows]

    def games_due_by(self, time: int) -> list[str]:
        rows = self._database.query("SELECT game_id FROM timers WHERE due <= ? ORDER BY due", time)
        return [row["game_id"] for row in rows]

    def last_running(self) -> int:
        """When a server last noted that it was. 0 if none has."""
        rows = self._database.query("SELECT value FROM settings WHERE name = 'running'")
        return int(rows[0]["value"]) if rows else 0

    def note_running(self, now: int) -> None:
        upsert = "INSERT INTO settings VALUES ('running', ?) ON CONFLICT (name) DO UPDATE"
        with self._database.transaction() as sql:
            sql.run(f"{upsert} SET value = excluded.value", str(now))

    def put_off(self, timer: Timer, until: int) -> None:
        """Unless it has been set anew, or another server has put it off."""
        update = "UPDATE timers SET due = ?, tries = tries + 1 WHERE game_id = ? AND due = ?"
        with self._database.transaction() as sql:
            sql.run(update, until, timer.game_id, timer.due)

    def open_prompts(self, digest: str, *, all_seats: bool) -> list[pb.Notice]:
        """Oldest first: those of a token's games."""
        rows = self._database.query(_OPEN_PROMPTS, digest, int(all_seats))
        return [pb.Notice.FromString(row["notice"]) for row in rows]


def write(sql: Sql, game_id: str, due: int | None, notices: Sequence[Addressed]) -> None:
    """For a game whose old rows are gone."""
    if due is not None:
        sql.run("INSERT INTO timers VALUES (?, ?, 0)", game_id, due)
    for each in notices:
        notice, flags = each.notice, (int(each.audience), int(each.is_news))
        contents = notice.time.ToMicroseconds(), notice.SerializeToString()
        row = game_id, each.grant, notice.id, *flags, *contents
        sql.run("INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?, ?)", *row)

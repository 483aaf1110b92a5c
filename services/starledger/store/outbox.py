"""Webhooks, and what each has yet to deliver. These are no projection: a rebuild leaves them be.

A delivery's row outlasts its sending, with no `due`, for as long as its notice stands. That is
what keeps a notice from being queued twice.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import over_limit
from starledger.store.database import Database, Sql
from starledger.store.timers import Audience

MAX_WEBHOOKS = 100_000
MAX_WEBHOOKS_OF_A_TOKEN = 100

_OWED = f"""
    FROM notices n
        JOIN credentials c ON c.game_id = n.game_id AND c.unlocks = n.grant_id
        JOIN webhooks w ON w.digest = c.digest
    WHERE w.game_id IN ('', n.game_id) AND (n.is_news = 0 OR n.happened >= w.created)
        AND CASE n.audience
            WHEN {Audience.ALL_SEATS} THEN w.all_seats = 1
            WHEN {Audience.OWN} THEN w.channel = 0
            WHEN {Audience.ANY_CHANNEL} THEN w.channel = 1
            ELSE w.channel = 1 AND w.game_id = n.game_id END"""
_QUEUE = f"""
    INSERT INTO deliveries SELECT DISTINCT w.id, n.notice_id, n.game_id, n.happened, 0
    {_OWED} AND {{chosen}} = ? ON CONFLICT DO NOTHING"""
_DROP_NEEDLESS = f"""
    DELETE FROM deliveries WHERE game_id = ?
    AND (webhook_id, notice_id) NOT IN (SELECT w.id, n.notice_id {_OWED} AND n.game_id = ?)"""
_WITH_PENDING = """
    SELECT w.*, (SELECT COUNT(*) FROM deliveries WHERE webhook_id = w.id AND due IS NOT NULL)
    AS pending FROM webhooks w WHERE digest = ? ORDER BY created, id"""
_NOT_PAUSED = "NOT EXISTS (SELECT 1 FROM pauses p WHERE p.url = w.url AND p.ends > ?)"
_NEXT_DUE = f"""
    SELECT d.* FROM deliveries d JOIN webhooks w ON w.id = d.webhook_id
    WHERE w.id = ? AND d.due <= ? AND {_NOT_PAUSED} ORDER BY d.due, d.notice_id LIMIT 1"""
_PAUSE = """
    INSERT INTO pauses VALUES (?, ?)
    ON CONFLICT (url) DO UPDATE SET ends = excluded.ends WHERE pauses.ends < excluded.ends"""
_ONE_DELIVERY = "webhook_id = ? AND notice_id = ?"


class Hook(NamedTuple):
    webhook: pb.Webhook
    digest: str
    """Of its owner's token."""


class Delivery(NamedTuple):
    webhook_id: str
    notice_id: str
    game_id: str
    due: int
    tries: int


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, hook: Hook) -> pb.Webhook:
        """Returns the webhook with its id, which is an earlier one if there was one."""
        new, digest = hook
        with self._database.transaction() as sql:
            sql.take_turns()
            for row in sql.rows("SELECT * FROM webhooks WHERE id = ?", new.id):
                return _webhook(row)
            count = "SELECT COUNT(*) AS number FROM webhooks"
            own = sql.rows(f"{count} WHERE digest = ?", digest)[0]["number"]
            if own >= MAX_WEBHOOKS_OF_A_TOKEN:
                raise over_limit("webhooks for a token", MAX_WEBHOOKS_OF_A_TOKEN)
            if sql.rows(count)[0]["number"] >= MAX_WEBHOOKS:
                raise over_limit("webhooks in a store", MAX_WEBHOOKS)
            created = new.create_time.ToMicroseconds()
            values = new.id, digest, new.url, new.game_id, int(new.all_seats), created
            insert = "INSERT INTO webhooks VALUES (?, ?, ?, ?, ?, ?, '', ?, ?)"
            sql.run(insert, *values, new.format, int(new.channel))
            sql.run(_QUEUE.format(chosen="w.id"), new.id)
        return new

    def webhooks(self, digest: str) -> list[pb.Webhook]:
        return [
            _webhook(row, row["pending"]) for row in self._database.query(_WITH_PENDING, digest)
        ]

    def remove(self, webhook_id: str, digest: str) -> bool:
        with self._database.transaction() as sql:
            sql.take_turns()
            if not sql.changes(
                "DELETE FROM webhooks WHERE id = ? AND digest = ?", webhook_id, digest
            ):
                return False
            sql.run("DELETE FROM deliveries WHERE webhook_id = ?", webhook_id)
        return True

    def hooks_with_work(self, now: int) -> list[Hook]:
        busy = "SELECT webhook_id FROM deliveries WHERE due <= ?"
        select = f"SELECT * FROM webhooks w WHERE id IN ({busy}) AND {_NOT_PAUSED}"
        rows = self._database.query(select, now, now)
        return [Hook(_webhook(row), row["digest"]) for row in rows]

    def next_due(self, webhook_id: str, now: int) -> Delivery | None:
        rows = self._database.query(_NEXT_DUE, webhook_id, now, now)
        return Delivery(*(rows[0][name] for name in Delivery._fields)) if rows else None

    def claim(self, delivery: Delivery, until: int) -> bool:
        """Keep other servers from it for a while. Says whether this server was the first."""
        update = f"UPDATE deliveries SET due = ? WHERE {_ONE_DELIVERY} AND due = ?"
        with self._database.transaction() as sql:
            return sql.changes(update, until, delivery.webhook_id, delivery.notice_id, delivery.due)

    def pause(self, url: str, now: int, until: int) -> None:
        """Hold back the deliveries of every webhook with this URL. No pause is shortened."""
        with self._database.transaction() as sql:
            sql.take_turns()
            sql.run("DELETE FROM pauses WHERE ends <= ?", now)
            sql.run(_PAUSE, url, until)

    def record(self, delivery: Delivery, failure: str, retry_at: int | None, tries: int) -> None:
        """How an attempt went."""
        webhook_id = delivery.webhook_id
        with self._database.transaction() as sql:
            note = "UPDATE webhooks SET failure = ? WHERE id = ? AND failure <> ?"
            sql.run(note, failure, webhook_id, failure)
            update = f"UPDATE deliveries SET due = ?, tries = ? WHERE {_ONE_DELIVERY}"
            sql.run(
                f"{update} AND due IS NOT NULL", retry_at, tries, webhook_id, delivery.notice_id
            )


def _webhook(row: Any, pending: int = 0) -> pb.Webhook:
    webhook = pb.Webhook(
        id=row["id"],
        url=row["url"],
        game_id=row["game_id"],
        all_seats=bool(row["all_seats"]),
        format=row["format"],
        channel=bool(row["channel"]),
        pending=pending,
        failure=row["failure"],
    )
    webhook.create_time.FromMicroseconds(row["created"])
    return webhook


def follow(sql: Sql, game_ids: Sequence[str]) -> None:
    """Bring games' deliveries into line with their notices, in the transaction that writes them."""
    sql.run_each(_DROP_NEEDLESS, ((each, each) for each in game_ids))
    sql.run_each(_QUEUE.format(chosen="n.game_id"), ((each,) for each in game_ids))

"""The log as a row of requests, each at the place of its last commit.

On PostgreSQL a large import's earlier rows appear out of order. A request's last row never does, so
every reader finds the same requests in the same order, whenever it looks.
"""

import secrets
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.store import talk
from starledger.store.application import Committed
from starledger.store.database import COMMITS, Database

INLINE_BYTES = 2**14
"""A larger commit is read only when it is asked for, so that a run of requests stays small."""

_ENDS_A_REQUEST = (
    "(SELECT request_key IS NOT NULL FROM commit_index "
    "WHERE game_id = originator_id AND number = originator_version - {}) IS NOT FALSE"
)

ReadCommits = Callable[[str, int, int], Iterator[pb.Commit]]


@dataclass(slots=True)
class Logged:
    """One request, with the numbers of its first and last commits."""

    place: int
    game_id: str
    first: int
    last: int
    _stored: bytes | None
    _log: "RequestLog"
    _commit: pb.Commit | None = None

    def last_commit(self) -> pb.Commit:
        """With its talk. It is empty if it cannot be decoded."""
        if self._commit is None:
            self._commit = self._log.commit(self.game_id, self.last, self._stored)
        return self._commit


class Holding(NamedTuple):
    """A game's head, and what one token had unlocked in it at that very moment."""

    signed_head: bytes
    unlocked: tuple[int, ...]


class RequestLog:
    def __init__(self, database: Database, read: ReadCommits) -> None:
        self._database, self._read = database, read

    def generation(self) -> str:
        """Names this numbering of the log. A backup, a restore or a move does not copy it."""
        select = "SELECT value FROM settings WHERE name = 'generation'"
        while not (rows := self._database.query(select)):
            with self._database.transaction() as sql:
                insert = "INSERT INTO settings VALUES ('generation', ?) ON CONFLICT DO NOTHING"
                sql.run(insert, secrets.token_bytes(6).hex())
        return str(rows[0]["value"])

    def starting_at(self, place: int, count: int) -> list[Logged]:
        column = self._database.log_place
        rows = self._database.query(
            f"SELECT {column} AS place, originator_id AS game_id, originator_version AS number, "
            f"{_ENDS_A_REQUEST.format(1)} AS is_alone, "
            f"CASE WHEN length(state) <= {INLINE_BYTES} THEN state END AS state "
            f"FROM {COMMITS} WHERE {column} >= ? AND {_ENDS_A_REQUEST.format(0)} "
            f"ORDER BY {column} LIMIT {count}",
            place,
        )
        return [self._logged(row) for row in rows]

    def with_commit(self, game_id: str, number: int) -> Logged:
        (row,) = self._database.query(
            f"SELECT {self._database.log_place} AS place FROM {COMMITS} "
            f"WHERE originator_id = ? AND originator_version >= ? AND {_ENDS_A_REQUEST.format(0)} "
            "ORDER BY originator_version LIMIT 1",
            *(game_id, number),
        )
        return self.starting_at(row["place"], 1)[0]

    def _logged(self, row: Any) -> Logged:
        game_id, last = row["game_id"], row["number"]
        first = last if row["is_alone"] else self._first_of(game_id, last)
        return Logged(row["place"], game_id, first, last, row["state"], self)

    def _first_of(self, game_id: str, last: int) -> int:
        select = "SELECT number FROM commit_index WHERE game_id = ? AND number < ?"
        before = f"{select} AND request_key IS NOT NULL ORDER BY number DESC LIMIT 1"
        rows = self._database.query(before, game_id, last)
        return int(rows[0]["number"]) + 1 if rows else 1

    def commit(self, game_id: str, number: int, stored: bytes | None) -> pb.Commit:
        if stored is None:
            return next(self._read(game_id, number - 1, number), pb.Commit())
        try:
            commit = pb.Commit.FromString(stored)
        except (DecodeError, TypeError):
            return pb.Commit()
        if commit.envelopes:
            (commit,) = talk.joined(self._database, [Committed(game_id, number, commit)])
        return commit

    def commits_before(self, game_id: str, place: int) -> int:
        select = f"SELECT originator_version AS number FROM {COMMITS} WHERE originator_id = ?"
        last = f"{select} AND {self._database.log_place} + 0 < ? ORDER BY 1 DESC LIMIT 1"
        rows = self._database.query(last, game_id, place)  # The sum keeps it off the log's index.
        return int(rows[0]["number"]) if rows else 0

    def holdings(self, game_ids: Collection[str], digest: str) -> dict[str, Holding]:
        if not game_ids:
            return {}
        rows = self._database.query(
            "SELECT heads.game_id, signed_head, unlocks FROM heads LEFT JOIN credentials "
            "ON digest = ? AND credentials.game_id = heads.game_id "
            f"WHERE heads.game_id IN ({', '.join('?' * len(game_ids))}) ORDER BY unlocks",
            *(digest, *game_ids),
        )
        found: dict[str, Holding] = {}
        for row in rows:
            head, unlocked = found.get(row["game_id"]) or (row["signed_head"], ())
            more = () if row["unlocks"] is None else (row["unlocks"],)
            found[row["game_id"]] = Holding(head, unlocked + more)
        return found

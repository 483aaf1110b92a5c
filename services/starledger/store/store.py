"""Saving commits, and finding them again."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from eventsourcing.application import AggregateNotFoundError
from eventsourcing.persistence import IntegrityError, PersistenceError
from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.league_ids import is_league
from starledger.common.refusal import Refusal, bad_value
from starledger.domain.game.game import Game
from starledger.store import schema, talk
from starledger.store.application import (
    Committed,
    GameApplication,
    Pending,
    Snapshot,
    SpoiledSnapshot,
    project_game,
)
from starledger.store.database import COMMITS, SNAPSHOTS, Database, SideRows
from starledger.store.handovers import EVERY_GAME, HandoverTable, append
from starledger.store.league_results import LeagueResults
from starledger.store.listing import Listing
from starledger.store.log_reader import LogReader
from starledger.store.outbox import Outbox
from starledger.store.request_log import RequestLog
from starledger.store.rows import Batch, Credential
from starledger.store.sqlite import Sqlite
from starledger.store.timers import TimerTable

SQLITE = "sqlite:///"
POSTGRESQL = ("postgresql://", "postgres://")
SNAPSHOTS_PER_WRITE = 8


class Conflict(Exception):
    """Somebody else stored that commit first; or we did, and lost the answer."""


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix(SQLITE)).expanduser() if url.startswith(SQLITE) else None


def require_existing(url: str) -> None:
    """Opening a SQLite file that is not there would make one."""
    if (path := sqlite_path(url)) and not path.exists():
        raise bad_value("store", f"There is no database at {path}.")


def open_database(url: str) -> Database:
    if (path := sqlite_path(url)) and path.name not in ("", ":memory:"):
        return Sqlite(path)
    if url.startswith(POSTGRESQL):
        from starledger.store.postgres import Postgres  # It is slow to import.

        return Postgres(url)
    raise bad_value("store", "A store is sqlite:///FILE or postgresql://USER@HOST/DATABASE.")


def _time_key(time: Time) -> int:
    return time.turn << 16 | time.impulse


def _add_rows(commits: list[Committed], rows: SideRows, batch: Batch) -> None:
    head = batch.signed_head.head
    old_head = batch.follows.SerializeToString() if batch.follows else None
    rows.heads.append((head.game_id, old_head, batch.signed_head.SerializeToString()))
    for number, whole, last_event, time, is_talk, erases, signed_request in batch.commits:
        commit, said = talk.parted(whole) if is_talk else (whole, b"")
        commits.append(Committed(head.game_id, number, commit))
        if said:
            rows.talk.append((head.game_id, number, said))
        if erases and batch.follows:  # An import comes without what it erases.
            rows.talk.append((head.game_id, erases, None))
        request = batch.request if number == head.commits else (None, None)
        key = time and _time_key(time)
        rows.commit_index.append((head.game_id, number, last_event, key, *request, signed_request))
    rows.credentials.extend((x.digest, head.game_id, x.unlocks) for x in batch.credentials)


class Store:
    """Any method may refuse with STORE_UNAVAILABLE."""

    def __init__(self, url: str, *, serving: bool = False) -> None:
        """A server has callers to answer. An operator's command waits as long as it takes."""
        self._database = open_database(url)
        try:
            schema.prepare(self._database)
        except BaseException:
            self._database.close()
            raise
        if serving:
            self._database.limit_waits()
        self._last_write_failed = False
        self._owes_wipe = serving  # The last server may have been killed in the middle of one.
        self.finish_erasing()
        self._application = GameApplication(self._database)
        self.log = LogReader(self._application, self._database)
        self.requests = RequestLog(self._database, self.commits)
        self.listing = Listing(self._database)
        self.league_results = LeagueResults(self._database)
        self.timers = TimerTable(self._database)
        self.outbox = Outbox(self._database)
        self.handovers = HandoverTable(self._database)
        self.name = self._database.name

    def close(self) -> None:
        self._database.close()

    def _number(self, statement: str, *values: object) -> int:
        """The `number` of the first row, or 0."""
        rows = self._database.query(statement, *values)
        return int(rows[0]["number"] or 0) if rows else 0

    def save(self, *batches: Batch) -> None:
        """In one transaction: all of them, or else none. They must be of different games."""
        commits, rows = list[Committed](), SideRows([], [], [], [])
        for batch in batches:
            _add_rows(commits, rows, batch)
        try:
            self._application.save(Pending(commits), side_rows=rows)
        except IntegrityError:
            raise Conflict from None
        except PersistenceError as error:
            self._last_write_failed = True
            raise self._database.unavailable(error) from error
        if any(contents is None for *_, contents in rows.talk):
            self._owes_wipe = True
            self.finish_erasing()

    def finish_erasing(self) -> None:
        """A long read can put this off, so a server calls it again from time to time."""
        if self._owes_wipe:
            self._owes_wipe = False
            if not self._database.wipe():
                self._owes_wipe = True

    def require_writable(self) -> None:
        """After a failed commit, try a write that leaves no trace. Reads outlast a full disk."""
        if self._last_write_failed:
            with self._database.transaction() as sql:
                sql.run("INSERT INTO settings VALUES ('trial', '')")
                sql.run("DELETE FROM settings WHERE name = 'trial'")
            self._last_write_failed = False

    def signed_head(self, game_id: str) -> pb.SignedHead | None:
        rows = self._database.query("SELECT signed_head FROM heads WHERE game_id = ?", game_id)
        try:
            return pb.SignedHead.FromString(rows[0]["signed_head"]) if rows else None
        except (DecodeError, TypeError):
            return pb.SignedHead()  # No key has signed this.

    def load(
        self, game_id: str, commits: int, follow: Callable[[Game, pb.Commit], None] = Game.follow
    ) -> Game:
        """The game after so many commits: the nearest snapshot, and `follow` for each since."""
        repository, projector = self._application.repository, partial(project_game, follow=follow)
        with self._database.guarded():
            try:
                game: Game = repository.get(game_id, version=commits, projector_func=projector)
                return game
            except AggregateNotFoundError:
                return Game(game_id)
            except SpoiledSnapshot:
                self.drop_snapshots(game_id)
                return self.load(game_id, commits, follow)

    def commits(self, game_id: str, after: int = 0, upto: int | None = None) -> Iterator[pb.Commit]:
        """With their talk, which `load` has no need of."""
        events: Iterator[Any] = self._application.events.get(game_id, gt=after, lte=upto)
        with self._database.guarded():
            yield from talk.joined(self._database, events)

    def last_commit(self, game_id: str) -> int:
        select = f"SELECT MAX(originator_version) AS number FROM {COMMITS} WHERE originator_id = ?"
        return self._number(select, game_id)

    def commit_holding(self, game_id: str, event: int) -> int:
        select = "SELECT number FROM commit_index WHERE game_id = ? AND last_event >= ?"
        return self._number(f"{select} ORDER BY last_event, number LIMIT 1", game_id, event)

    def commits_around(self, game_id: str, time: Time) -> tuple[int, int]:
        """Of the commits that have a game time: the last no later than this, and the next or 0."""
        where = "AS number FROM commit_index WHERE game_id = ? AND"
        last = self._number(f"SELECT MAX(number) {where} game_time <= ?", game_id, _time_key(time))
        following = f"SELECT number {where} number > ? AND game_time IS NOT NULL ORDER BY 1 LIMIT 1"
        return last, self._number(following, game_id, last)

    def has_signed_request(self, game_id: str, signed_request: str) -> bool:
        select = "SELECT number FROM commit_index WHERE game_id = ? AND signed_request = ?"
        return bool(self._number(select, game_id, signed_request))

    def earlier_request(self, game_id: str, key: str) -> tuple[str, range] | None:
        """The digest of the request with this key, and the numbers of its commits."""
        select = "SELECT number, request_digest FROM commit_index WHERE game_id = ?"
        if not (rows := self._database.query(f"{select} AND request_key = ?", game_id, key)):
            return None
        last = rows[0]["number"]
        previous = "AND number < ? AND request_key IS NOT NULL ORDER BY number DESC LIMIT 1"
        first = self._number(f"{select} {previous}", game_id, last) + 1
        return rows[0]["request_digest"], range(first, last + 1)

    def unlocked_by(self, digest: str, game_id: str) -> list[int]:
        select = "SELECT unlocks FROM credentials WHERE digest = ? AND game_id = ?"
        return [row["unlocks"] for row in self._database.query(select, digest, game_id)]

    def credentials_in(self, game_ids: Collection[str]) -> list[tuple[str, str]]:
        """Each digest that has ever unlocked anything in one of these games, with that game."""
        among = ", ".join("?" * len(game_ids))
        select = f"SELECT DISTINCT digest, game_id FROM credentials WHERE game_id IN ({among})"
        return [(row["digest"], row["game_id"]) for row in self._database.query(select, *game_ids)]

    def invitation(self, digest: str) -> tuple[str, int] | None:
        rows = self._database.query(
            "SELECT game_id, unlocks FROM credentials WHERE digest = ?", digest
        )
        return (rows[0]["game_id"], rows[0]["unlocks"]) if rows else None

    def add_credentials(self, game_id: str, credentials: Iterable[Credential]) -> None:
        """For grants that exist already. One that is there stays."""
        rows = [(digest, game_id, unlocks) for digest, unlocks in credentials]
        with self._database.transaction() as sql:
            sql.run_each("INSERT INTO credentials VALUES (?, ?, ?) ON CONFLICT DO NOTHING", rows)

    def game_ids(self) -> list[str]:
        return [each for each in self.record_ids() if not is_league(each)]

    def league_ids(self) -> list[str]:
        return list(filter(is_league, self.record_ids()))

    def leagues_of(self, digest: str) -> list[str]:
        """Those in which a token has ever been an organiser."""
        select = "SELECT DISTINCT game_id FROM credentials WHERE digest = ?"
        return list(filter(is_league, (x["game_id"] for x in self._database.query(select, digest))))

    def record_ids(self) -> list[str]:
        """Every game and league of which any trace is left."""
        rows = self._database.query(
            f"SELECT game_id FROM heads UNION SELECT originator_id FROM {COMMITS} "
            "UNION SELECT game_id FROM commit_index ORDER BY 1"
        )
        return [row["game_id"] for row in rows]

    def save_snapshots(self, snapshots: Sequence[pb.Snapshot]) -> None:
        """Snapshots only save time, so failing to store them is no error."""
        events = [Snapshot(each.head.game_id, each.head.commits, each) for each in snapshots]
        for start in range(0, len(events), SNAPSHOTS_PER_WRITE):
            with suppress(PersistenceError, Refusal):
                self._application.snapshots.put(events[start : start + SNAPSHOTS_PER_WRITE])

    def drop_snapshots(self, game_id: str) -> None:
        with self._database.transaction() as sql:
            sql.run(f"DELETE FROM {SNAPSHOTS} WHERE originator_id = ?", game_id)

    def public_key(self) -> str | None:
        """The key that this database's heads are signed with."""
        rows = self._database.query("SELECT value FROM settings WHERE name = 'public_key'")
        return rows[0]["value"] if rows else None

    def is_backup(self) -> bool:
        return bool(self._database.query("SELECT value FROM settings WHERE name = 'backup'"))

    def set_backup(self, is_backup: bool) -> None:
        with self._database.transaction() as sql:
            sql.run("DELETE FROM settings WHERE name = 'backup'")
            if is_backup:
                sql.run("INSERT INTO settings VALUES ('backup', '')")

    def claim_key(self, public_key: str) -> None:
        """Name the key, unless another server has named one first."""
        with self._database.transaction() as sql:
            sql.run(
                "INSERT INTO settings VALUES ('public_key', ?) ON CONFLICT DO NOTHING", public_key
            )

    def change_key(
        self,
        public_key: str,
        heads: Iterable[tuple[pb.SignedHead, pb.SignedHead]],
        handovers: Iterable[pb.KeyHandover] = (),
    ) -> None:
        """Each head as it was, and signed anew. If one has moved since, nothing changes."""
        update = "UPDATE heads SET signed_head = ? WHERE game_id = ? AND signed_head = ?"
        with self._database.transaction() as sql:
            sql.run("UPDATE settings SET value = ? WHERE name = 'public_key'", public_key)
            append(sql, EVERY_GAME, handovers)
            for old, new in heads:
                game_id = old.head.game_id
                if not sql.changes(
                    update, new.SerializeToString(), game_id, old.SerializeToString()
                ):
                    raise bad_value("store", f"Game {game_id} is being played. Stop its server.")

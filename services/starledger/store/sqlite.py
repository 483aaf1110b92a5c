"""One file, for a club."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, OperationalError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
    SQLiteProcessRecorder,
)
from filelock import FileLock

from starledger.store import schema
from starledger.store.database import (
    COMMITS,
    OVER_OLD_TALK,
    REFUSAL,
    SNAPSHOTS,
    Database,
    SideRows,
    Sql,
)
from starledger.store.sqlite_file import PATIENCE_SECONDS, open_file, require_recent_sqlite

WIPE_PATIENCE_SECONDS = 0.25
"""Writers wait for as long as wiping waits for a reader, which may be a whole backup."""


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        """The library's own leaves durability to the build's default, and caches one statement."""
        try:
            connection = open_file(self.db_name)
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.Error as error:
            raise OperationalError(error) from error
        return SQLiteConnection(connection, max_age=None)


class _Recorder(SQLiteProcessRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        side_rows: SideRows = kwargs["side_rows"]
        commits = ((x.originator_id, x.originator_version, x.topic, x.state) for x in stored_events)
        with self.datastore.transaction(commit=True) as cursor:
            sql = Sql(cursor.sqlite_cursor, "?")
            for head in side_rows.heads:
                _move_head(sql, *head)
            sql.run_each(self.insert_events_statement, commits)
            sql.run_each(
                "INSERT INTO commit_index VALUES (?, ?, ?, ?, ?, ?, ?)", side_rows.commit_index
            )
            sql.run_each("INSERT INTO credentials VALUES (?, ?, ?)", side_rows.credentials)
            sql.run_each(f"INSERT INTO talk VALUES (?, ?, ?) {OVER_OLD_TALK}", side_rows.talk)


def _move_head(sql: Sql, game_id: str, old: bytes | None, new: bytes) -> None:
    update = "UPDATE heads SET signed_head = ? WHERE game_id = ? AND signed_head = ?"
    if old is None:
        sql.run("INSERT INTO heads VALUES (?, ?)", game_id, new)
    elif not sql.changes(update, new, game_id, old):
        raise IntegrityError


class Sqlite(Database):
    is_postgresql = False
    bytes_type = "BLOB"
    log_place = "rowid"
    recorder: _Recorder
    snapshots: SQLiteAggregateRecorder

    def __init__(self, path: Path) -> None:
        require_recent_sqlite()
        self.name = str(path)
        self._datastore = SQLiteDatastore(self.name, originator_id_type="text")
        self._datastore.pool = _Pool(
            db_name=self.name, pool_size=16, max_overflow=32, pool_timeout=PATIENCE_SECONDS
        )
        self.recorder = _Recorder(self._datastore, events_table_name=COMMITS)
        self.snapshots = SQLiteAggregateRecorder(self._datastore, SNAPSHOTS)

    @contextmanager
    def setting_up(self) -> Iterator[Sql]:
        path = Path(self.name)
        try:
            if path.exists():
                self._require_ours()
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.name}.lock", timeout=PATIENCE_SECONDS):
                # It holds seeds and sealed orders. SQLite gives its -wal and -shm the same mode.
                with suppress(FileExistsError):
                    Path(os.path.realpath(path)).touch(0o600, exist_ok=False)
                with self.transaction() as sql:
                    yield sql
        except OSError as error:
            raise self.unavailable(error.strerror or error) from error

    def _require_ours(self) -> None:
        """Not through the pool, whose connections change a file's journal mode."""
        try:
            with closing(open_file(self.name)) as file:
                sql = Sql(file.execute("BEGIN"), "?")
                schema.version_of(sql, self.tables(sql), self.name)
        except sqlite3.Error as error:
            raise self.unavailable(error) from error

    def tables(self, sql: Sql) -> set[str]:
        select = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
        return {row["name"] for row in sql.rows(select)}

    def create_log(self, sql: Sql) -> None:
        for recorder in (self.recorder, self.snapshots):
            for statement in recorder.create_table_statements:
                sql.run(statement)

    def wipe(self) -> bool:
        """Until a checkpoint, the file and its write-ahead log both have pages as they were."""
        with suppress(sqlite3.Error), closing(open_file(self.name, WIPE_PATIENCE_SECONDS)) as file:
            return not file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
        return False

    def make_append_only(self, sql: Sql, table: str) -> None:
        # REPLACE deletes without firing a delete trigger, so it is caught as an insert.
        key = sql.rows(f"SELECT name FROM pragma_table_info('{table}') WHERE pk")
        same_key = " AND ".join(f"{row['name']} = NEW.{row['name']}" for row in key)
        for verb, condition in [
            ("update", "1"),
            ("delete", "1"),
            ("insert", f"EXISTS (SELECT 1 FROM {table} WHERE {same_key})"),
        ]:
            sql.run(
                f"CREATE TRIGGER IF NOT EXISTS {table}_refuses_{verb} BEFORE {verb} ON {table} "
                f"WHEN {condition} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
            )

    def query(self, statement: str, *values: object) -> list[Any]:
        with self.guarded(), self._datastore.transaction(commit=False) as cursor:
            return Sql(cursor.sqlite_cursor, "?").rows(statement, *values)

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self.guarded(), self._datastore.transaction(commit=True) as cursor:
            yield Sql(cursor.sqlite_cursor, "?")

    def await_commit(self, seconds: float) -> None:
        time.sleep(seconds)

    def close(self) -> None:
        self._datastore.close()

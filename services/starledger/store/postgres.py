"""One database that any number of servers share."""

import re
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError, Tracking
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresDatastore,
    PostgresProcessRecorder,
)
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Format
from psycopg.rows import DictRow, dict_row
from psycopg_pool import PoolTimeout

from starledger.domain.game.refusal import bad_value
from starledger.store.database import COMMITS, REFUSAL, SNAPSHOTS, Database, Insertion, Sql
from starledger.store.direct_line import DirectLine
from starledger.store.postgres_insert import CALL, CREATE_FUNCTION, as_json
from starledger.store.postgres_listener import Listener

PATIENCE_SECONDS = 4
SET_UP_LOCK = 0x5354_4152


class _Datastore(PostgresDatastore):
    def __init__(self, database: "Postgres", settings: dict[str, Any]) -> None:
        # The library takes no URL, so the pool is given the real settings before it opens.
        super().__init__(
            dbname="",
            host="",
            port="",
            user="",
            password="",
            connect_timeout=PATIENCE_SECONDS,
            pool_size=2,
            max_overflow=14,
            originator_id_type="text",
        )
        self.pool.kwargs = {**settings, "row_factory": dict_row}
        self.pool.reconnect_timeout = PATIENCE_SECONDS  # Its back-off would grow to minutes.
        self._database = database
        self._is_away, self._knocking = False, threading.Lock()

    def _require_return(self) -> None:
        """One caller tries the door, and none waits. Or each in a queue would wait in its turn."""
        if not self._knocking.acquire(blocking=False):
            raise self._database.unavailable("it does not answer")
        try:
            if not self.pool.get_stats()["pool_available"]:
                self._database.connect().close()
            self._is_away = False
        finally:
            self._knocking.release()

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        if self._is_away:
            self._require_return()
        try:
            with super().get_connection() as connection:
                yield connection
        except OperationalError as error:
            if isinstance(error.__cause__, PoolTimeout):
                self._is_away = True
                # Not the library's error, which it would try ten more times.
                raise self._database.unavailable("it does not answer") from error
            self.pool.check()  # One dead connection usually means that they all are.
            raise


class _Log(PostgresProcessRecorder):
    def _create_table(self, curs: psycopg.Cursor[DictRow]) -> None:
        super()._create_table(curs)
        curs.execute(CREATE_FUNCTION)

    def insert_group(self, group: Sequence[Insertion], sender: str) -> list[bool]:
        with self.datastore.cursor() as cursor:
            cursor.execute(CALL.format("%s", "%s"), [as_json(group), sender], prepare=True)
            return [row["stored"] for row in cursor.fetchall()]


def _parsed(url: str) -> dict[str, Any]:
    """With an @ or a / in a password, the rest of it would be taken for a name, and be shown."""
    with suppress(psycopg.Error):
        given = conninfo_to_dict(url)
        if not re.search(r"[@/].*@", url.partition("://")[2].partition("?")[0]):
            return given
    form = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for an @ and %2F for a /"
    raise bad_value("store", f"That PostgreSQL URL cannot be read. Write {form}.")


class Postgres(Database):
    bytes_type = "BYTEA"
    log_place = "notification_id"
    log: _Log
    snapshots: PostgresAggregateRecorder

    def __init__(self, url: str) -> None:
        given = _parsed(url)
        self._settings: dict[str, Any] = {"connect_timeout": PATIENCE_SECONDS, **given}
        self.name = f"{given.get('dbname', '')} on {given.get('host', 'this machine')}".strip()
        self._sender = secrets.token_hex(8)
        self.line = DirectLine(self._settings, self._sender)
        self._listener = Listener(self.connect, self._sender)
        with self.connect() as trial:  # The pool would say only that it timed out.
            encoding = trial.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise self.unavailable(f"its encoding is {encoding}, and must be UTF8")
        self._datastore = _Datastore(self, self._settings)
        with self.guarded():
            self.log = _Log(
                self._datastore, events_table_name=COMMITS, tracking_table_name="tracking"
            )
            self.snapshots = PostgresAggregateRecorder(self._datastore, events_table_name=SNAPSHOTS)

    def connect(self) -> psycopg.Connection[Any]:
        try:
            return psycopg.connect(autocommit=True, **self._settings)
        except psycopg.Error as error:
            raise self.unavailable(error) from error

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        with self.connect() as connection:
            connection.execute("SELECT pg_advisory_lock(%s)", [SET_UP_LOCK])
            yield
        self._datastore.register_type_adapters()  # Another server may have just made the types.

    def create_log(self) -> None:
        self.log.create_table()
        self.snapshots.create_table()

    def insert(self, group: Sequence[Insertion]) -> Sequence[bool]:
        try:
            return self.log.insert_group(group, self._sender)
        except OperationalError:  # If only the answer was lost, each is now refused as a repeat.
            return self.log.insert_group(group, self._sender)

    def append_only(self, table: str) -> list[str]:
        return [
            "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$",
            "CREATE OR REPLACE TRIGGER refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE "
            f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()",
        ]

    def query(self, statement: str, *values: object) -> list[Any]:
        def attempt() -> list[Any]:
            with self._datastore.cursor() as cursor:
                cursor.format = Format.BINARY  # Or each commit would travel in hex.
                return Sql(cursor, "%s").rows(statement, *values)

        with self.guarded():
            try:
                return attempt()
            except OperationalError:  # The connection may have died while it was idle.
                return attempt()

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self.guarded(), self._datastore.transaction(commit=True) as cursor:
            yield Sql(cursor, "%s")

    def track(self, sql: Sql, tracking: Tracking) -> None:
        self.log._insert_tracking(sql.cursor, tracking)

    def await_commit(self, seconds: float) -> None:
        self._listener.wait(seconds)

    def close(self) -> None:
        self._listener.close()
        self._datastore.close()

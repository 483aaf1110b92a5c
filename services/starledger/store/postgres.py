"""One database that any number of servers share."""

import json
import re
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError, StoredEvent, Tracking
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresDatastore,
    PostgresProcessRecorder,
)
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg_pool import PoolTimeout

from starledger.domain.game.refusal import bad_value
from starledger.store.database import COMMITS, REFUSAL, SNAPSHOTS, Database, Insertion, Sql

PATIENCE_SECONDS = 4
OWN_NEWS_SECONDS = 0.05
SET_UP_LOCK = 0x5354_4152
LOG_LOCK = SET_UP_LOCK + 1

# The lock is held until the commit is visible, so ids appear in order. The library's own insert
# holds its lock across round trips.
_INSERT_GROUP = f"""
CREATE OR REPLACE FUNCTION insert_group(batches json, sender text)
RETURNS SETOF boolean LANGUAGE plpgsql AS $$
DECLARE
    batch record;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN  -- A crash would lose what was answered.
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    PERFORM pg_advisory_xact_lock({LOG_LOCK});
    FOR batch IN SELECT * FROM json_to_recordset(batches) AS (
        game_id text, old_head bytea, new_head bytea,
        commits json, commit_index json, credentials json)
    LOOP
        BEGIN
            IF batch.old_head IS NULL THEN
                INSERT INTO heads VALUES (batch.game_id, batch.new_head);
            ELSE
                UPDATE heads SET signed_head = batch.new_head
                WHERE game_id = batch.game_id AND signed_head = batch.old_head;
                IF NOT FOUND THEN RAISE unique_violation; END IF;
            END IF;
            INSERT INTO {COMMITS} (originator_id, originator_version, topic, state)
            SELECT r->>0, (r->>1)::bigint, r->>2, (r->>3)::bytea
            FROM json_array_elements(batch.commits) r;
            INSERT INTO commit_index
            SELECT r->>0, (r->>1)::int, (r->>2)::int, (r->>3)::bigint, r->>4, r->>5
            FROM json_array_elements(batch.commit_index) r;
            INSERT INTO credentials
            SELECT r->>0, r->>1, (r->>2)::int FROM json_array_elements(batch.credentials) r;
            RETURN NEXT true;
        EXCEPTION WHEN unique_violation THEN
            RETURN NEXT false;
        END;
    END LOOP;
    PERFORM pg_notify('{COMMITS}', sender);
END $$
"""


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
        curs.execute(_INSERT_GROUP)

    def insert_group(self, group: Sequence[Insertion], sender: str) -> list[bool]:
        """One round trip. The rows go as JSON, which psycopg sends much faster than arrays."""
        batches = json.dumps([each._asdict() for each in group], default=_as_json)
        with self.datastore.cursor() as cursor:
            cursor.execute("SELECT insert_group(%s, %s) AS stored", [batches, sender], prepare=True)
            return [row["stored"] for row in cursor.fetchall()]


def _as_json(value: bytes | StoredEvent) -> object:
    if isinstance(value, bytes):
        return f"\\x{value.hex()}"
    return value.originator_id, value.originator_version, value.topic, value.state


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
    log: _Log
    snapshots: PostgresAggregateRecorder

    def __init__(self, url: str) -> None:
        given = _parsed(url)
        self._settings: dict[str, Any] = {"connect_timeout": PATIENCE_SECONDS, **given}
        self.name = f"{given.get('dbname', '')} on {given.get('host', 'this machine')}".strip()
        self._sender = secrets.token_hex(8)
        self._listener: psycopg.Connection[Any] | None = None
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

    def guard(self, table: str) -> list[str]:
        return [
            "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$",
            "CREATE OR REPLACE TRIGGER refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE "
            f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()",
        ]

    def query(self, statement: str, *values: object) -> list[Any]:
        def attempt() -> list[Any]:
            with self._datastore.cursor() as cursor:
                return Sql(cursor, "%s").rows(statement, *values)

        try:
            return attempt()
        except OperationalError:  # The connection may have died while it was idle.
            return attempt()

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self._datastore.transaction(commit=True) as cursor:
            yield Sql(cursor, "%s")

    def track(self, sql: Sql, tracking: Tracking) -> None:
        self.log._insert_tracking(sql.cursor, tracking)

    def await_commit(self, seconds: float) -> None:
        try:
            if self._listener is None or self._listener.closed:
                self._listener = self.connect()
                self._listener.execute(f"LISTEN {COMMITS}")
            elif heard := list(self._listener.notifies(timeout=seconds, stop_after=1)):
                # This server's watchers have its own commits already, so those can pile up.
                if all(each.payload == self._sender for each in heard):
                    self._await_others(self._listener)
                list(self._listener.notifies(timeout=0))  # One read of the log answers them all.
        except psycopg.Error:
            time.sleep(seconds)

    def _await_others(self, listener: psycopg.Connection[Any]) -> None:
        with closing(listener.notifies(timeout=OWN_NEWS_SECONDS)) as notices:
            any(each.payload != self._sender for each in notices)

    def close(self) -> None:
        if self._listener is not None:
            self._listener.close()
        self._datastore.close()

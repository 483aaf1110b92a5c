"""One schema of a database, which any number of servers share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError
from eventsourcing.postgres import PostgresAggregateRecorder
from psycopg.pq import Format
from psycopg.rows import dict_row

from starledger.store import postgres_pool
from starledger.store.database import (
    LIBRARY_TABLES,
    REFUSAL,
    SNAPSHOTS,
    Database,
    Sql,
)
from starledger.store.postgres_connection import Connection, Silence
from starledger.store.postgres_listener import Listener
from starledger.store.postgres_place import PUBLIC, Place, contents, find_place, parsed
from starledger.store.postgres_poller import LIVE_LEASES, Poller
from starledger.store.postgres_pool import CONNECT_SECONDS, NO_ANSWER, Pool
from starledger.store.postgres_recorder import Recorder

APPLICATION = "starledger"
SET_UP_LOCK = 0x5354_4152


class Postgres(Database):
    is_postgresql = True
    bytes_type = "BYTEA"
    log_place = "notification_id"
    recorder: Recorder
    snapshots: PostgresAggregateRecorder

    def __init__(self, url: str) -> None:
        given = parsed(url)
        self.name = f"{given.get('dbname', '')} on {given.get('host', 'this machine')}".strip()
        self._sender = secrets.token_hex(8)
        self._settings: dict[str, Any] = {
            "connect_timeout": CONNECT_SECONDS,
            **given,
            "application_name": APPLICATION,
            "autocommit": True,
            "row_factory": dict_row,
        }
        self._place = self._find_place()
        if self._place.schema != PUBLIC:
            self.name += f" (schema {self._place.schema})"
        self._news: Listener | Poller
        if self._place.is_pooled:
            self._settings["prepare_threshold"] = None
            self._news = Poller(self, self._sender)
        else:
            self._settings["application_name"] = self._session_name(self._sender)
            self._news = Listener(self.connect, self._sender)
        self._datastore = Pool(
            self._settings, self._place.log_schema, self.connect, self.unavailable
        )
        with self.guarded():
            self.recorder = Recorder(self._datastore, self._sender)
            self.snapshots = PostgresAggregateRecorder(self._datastore, events_table_name=SNAPSHOTS)

    def connect(self) -> Connection:
        try:
            return Connection.connect(**self._settings)
        except psycopg.Error as error:
            raise self.unavailable(error) from error

    def _find_place(self) -> Place:
        """Not through the pool, which would say only that it timed out."""
        with self.connect() as trial:
            if (encoding := trial.info.parameter_status("server_encoding")) != "UTF8":
                raise self.unavailable(f"its encoding is {encoding}, and must be UTF8")
            trial.patience = postgres_pool.STATEMENT_SECONDS
            try:
                return find_place(trial, self.name)
            except psycopg.Error as error:
                raise self.unavailable(NO_ANSWER if isinstance(error, Silence) else error) from None

    def _session_name(self, sender: str) -> str:
        store = "" if self._place.log_schema == PUBLIC else f" in {self._place.schema_id}"
        return f"{APPLICATION} {sender}{store}"

    @contextmanager
    def setting_up(self) -> Iterator[Sql]:
        with self.transaction() as sql:
            lock = SET_UP_LOCK, self._place.schema_id
            sql.run("SELECT pg_advisory_xact_lock(?, ?::oid::int)", *lock)
            yield sql
        with self.guarded():
            self._datastore.register_type_adapters()

    def tables(self, sql: Sql) -> set[str]:
        connection, place = sql.cursor.connection, self._place
        of_the_log = contents(connection, place.log_schema) & LIBRARY_TABLES
        return contents(connection, place.schema) | of_the_log

    def create_log(self, sql: Sql) -> None:
        """The library would use several transactions. Its type has no IF NOT EXISTS."""
        for statement in (
            *self.recorder.sql_create_statements,
            *self.snapshots.sql_create_statements,
        ):
            with suppress(psycopg.errors.DuplicateObject), sql.cursor.connection.transaction():
                sql.cursor.execute(statement)

    def limit_waits(self) -> None:
        self._datastore.limits_waits = True

    def has_other_users(self) -> bool:
        """Those who connect directly are known by their sessions, and the rest by their leases."""
        sessions = (
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE ? AND application_name <> ?"
        )
        anybody, own = map(self._session_name, ("_" * len(self._sender), self._sender))
        with self.transaction() as sql:
            has_leases = "leases" in self.tables(sql)
            return bool(sql.rows(sessions, anybody, own) or (has_leases and sql.rows(LIVE_LEASES)))

    def make_append_only(self, sql: Sql, table: str) -> None:
        sql.run(
            "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$"
        )
        sql.run(
            "CREATE OR REPLACE TRIGGER refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE "
            f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )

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

    def await_commit(self, seconds: float) -> None:
        self._news.wait(seconds)

    def close(self) -> None:
        self._news.close()
        self._datastore.close()

"""One database that any number of servers share."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError, Tracking
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresProcessRecorder
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Format
from psycopg.rows import DictRow

from starledger.domain.game.refusal import bad_value
from starledger.store.database import COMMITS, REFUSAL, SNAPSHOTS, Database, Insertion, Sql
from starledger.store.direct_line import DirectLine
from starledger.store.postgres_insert import CALL, CREATE_FUNCTION, as_json, is_heavy, pieces
from starledger.store.postgres_listener import Listener
from starledger.store.postgres_pool import CONNECT_SECONDS, Pool

APPLICATION = "starledger"
SET_UP_LOCK = 0x5354_4152


class _Log(PostgresProcessRecorder):
    def _create_table(self, curs: psycopg.Cursor[DictRow]) -> None:
        super()._create_table(curs)
        curs.execute(CREATE_FUNCTION)

    def insert_group(self, group: Sequence[Insertion], sender: str) -> list[bool]:
        with self.datastore.cursor() as cursor:
            if not is_heavy(group):
                return _insert(cursor, group, sender)
            with cursor.connection.transaction():
                return [_insert_in_pieces(cursor, each, sender) for each in group]


def _insert(cursor: psycopg.Cursor[DictRow], group: Sequence[Insertion], sender: str) -> list[bool]:
    cursor.execute(CALL.format("%s", "%s"), [as_json(group), sender], prepare=True)
    return [row["stored"] for row in cursor.fetchall()]


def _insert_in_pieces(cursor: psycopg.Cursor[DictRow], rows: Insertion, sender: str) -> bool:
    with cursor.connection.transaction():
        if not (stored := all(_insert(cursor, [piece], sender)[0] for piece in pieces(rows))):
            raise psycopg.Rollback
    return stored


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
        self._settings: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, **given}
        self.name = f"{given.get('dbname', '')} on {given.get('host', 'this machine')}".strip()
        self._sender = secrets.token_hex(8)
        self._settings["application_name"] = f"{APPLICATION} {self._sender}"
        self.line = DirectLine(self._settings, self._sender)
        self._listener = Listener(self.connect, self._sender)
        with self.connect() as trial:  # The pool would say only that it timed out.
            encoding = trial.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise self.unavailable(f"its encoding is {encoding}, and must be UTF8")
        self._datastore = Pool(self._settings, self.connect, self.unavailable)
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

    def limit_waits(self) -> None:
        self._datastore.limits_waits = True

    def has_other_users(self) -> bool:
        select = (
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND starts_with(application_name, ?) AND application_name <> ?"
        )
        return bool(self.query(select, f"{APPLICATION} ", self._settings["application_name"]))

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

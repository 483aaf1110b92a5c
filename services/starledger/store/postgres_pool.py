"""Connections to PostgreSQL, which give up on one that is away or silent."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError
from eventsourcing.postgres import PostgresDatastore
from psycopg.rows import DictRow
from psycopg.sql import Identifier
from psycopg.types.composite import CompositeInfo, register_composite
from psycopg_pool import PoolTimeout

from starledger.common.refusal import Refusal
from starledger.store.postgres_connection import Connection, Silence

CONNECT_SECONDS = 4
STATEMENT_SECONDS = 15
"""A server's wait for one answer."""
IDLE_TRANSACTION_SECONDS = 10
"""Then PostgreSQL ends the session, so that a frozen server's locks do not stop the others."""

NO_ANSWER = "it does not answer, or has no connection free"


def _configure(connection: psycopg.Connection[Any]) -> None:
    assert isinstance(connection, Connection)
    connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
    connection.patience, connection.reports_delays = STATEMENT_SECONDS, False
    # A pooler with no session free lets a client in, and holds its first statement back.
    # Until that is answered, callers are better off with the connections that we have.
    connection.execute("SELECT 1")


class Pool(PostgresDatastore):
    def __init__(
        self,
        settings: dict[str, Any],
        schema: str,
        connect: Callable[[], Connection],
        unavailable: Callable[[str], Refusal],
    ) -> None:
        # The library takes no URL, so the pool is given the real settings before it opens.
        super().__init__(
            dbname="",
            host="",
            port="",
            user="",
            password="",
            connect_timeout=CONNECT_SECONDS,
            pool_size=2,
            max_overflow=14,
            originator_id_type="text",
        )
        self.schema = schema
        self.pool.connection_class = Connection
        self.pool.kwargs = settings
        self.pool.reconnect_timeout = CONNECT_SECONDS  # Its back-off would grow to minutes.
        self.limits_waits = False
        self._connect, self._unavailable = connect, unavailable
        self._is_away, self._knocking = False, threading.Lock()

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        """The library's changes a setting of the session, which a pooler would pass on."""
        return _configure

    def register_type_adapters(self) -> None:
        """The library's does not quote the schema's name."""
        for name in self.db_type_names - set(self.psycopg_type_adapters):
            with self.get_connection() as connection:
                if info := CompositeInfo.fetch(connection, Identifier(self.schema, name)):
                    register_composite(info, connection)
                    self.psycopg_type_adapters[name] = info
                    self.psycopg_python_types[name] = info.python_type

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[psycopg.Cursor[DictRow]]:
        with super().transaction(commit=commit) as cursor:
            limit = f"{IDLE_TRANSACTION_SECONDS}s"
            cursor.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{limit}'")
            yield cursor

    def _require_return(self) -> None:
        """One caller tries the door, and none waits. Or each in a queue would wait in its turn."""
        if not self._knocking.acquire(blocking=False):
            raise self._unavailable(NO_ANSWER)
        try:
            if not self.pool.get_stats()["pool_available"]:
                self._connect().close()
            self._is_away = False
        finally:
            self._knocking.release()

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        if self._is_away:
            self._require_return()
        try:
            with super().get_connection() as connection:
                assert isinstance(connection, Connection)
                connection.patience = STATEMENT_SECONDS if self.limits_waits else None
                connection.reports_delays = not self.limits_waits
                yield connection
        except OperationalError as error:
            if isinstance(error.__cause__, Silence):
                self.pool.drain()  # The others may be as silent, and each would take as long.
            if isinstance(error.__cause__, PoolTimeout | Silence):
                self._is_away = True
                # Not the library's error, which it would try ten more times.
                raise self._unavailable(NO_ANSWER) from error
            self.pool.check()  # One dead connection usually means that they all are.
            raise

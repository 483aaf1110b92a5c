"""Connections to PostgreSQL, which give up on one that is away or silent."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import OperationalError
from eventsourcing.postgres import PostgresDatastore
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row
from psycopg_pool import PoolTimeout

from starledger.domain.game.refusal import Refusal

CONNECT_SECONDS = 4
STATEMENT_SECONDS = 15
"""A server's wait for one answer. A frozen database or a dead network gives no other sign."""
IDLE_TRANSACTION_SECONDS = 10
"""Then PostgreSQL ends the session, so that a frozen server's locks do not stop the others."""

T = TypeVar("T")


class _Silence(psycopg.OperationalError):
    pass


class _Connection(psycopg.Connection[DictRow]):
    patience: float | None = None

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, self.patience if timeout is None else timeout)
        except psycopg.OperationalError as error:
            if error.sqlstate or self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise _Silence from error


class Pool(PostgresDatastore):
    def __init__(
        self,
        settings: dict[str, Any],
        connect: Callable[[], psycopg.Connection[Any]],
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
            idle_in_transaction_session_timeout=IDLE_TRANSACTION_SECONDS,
            pool_size=2,
            max_overflow=14,
            originator_id_type="text",
        )
        self.pool.connection_class = _Connection
        self.pool.kwargs = {**settings, "row_factory": dict_row}
        self.pool.reconnect_timeout = CONNECT_SECONDS  # Its back-off would grow to minutes.
        self.limits_waits = False
        self._connect, self._unavailable = connect, unavailable
        self._is_away, self._knocking = False, threading.Lock()

    def _require_return(self) -> None:
        """One caller tries the door, and none waits. Or each in a queue would wait in its turn."""
        if not self._knocking.acquire(blocking=False):
            raise self._unavailable("it does not answer")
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
                assert isinstance(connection, _Connection)
                connection.patience = STATEMENT_SECONDS if self.limits_waits else None
                yield connection
        except OperationalError as error:
            if isinstance(error.__cause__, _Silence):
                self.pool.drain()  # The others may be as silent, and each would take as long.
            if isinstance(error.__cause__, PoolTimeout | _Silence):
                self._is_away = True
                # Not the library's error, which it would try ten more times.
                raise self._unavailable("it does not answer") from error
            self.pool.check()  # One dead connection usually means that they all are.
            raise

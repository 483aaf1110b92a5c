"""Hearing from PostgreSQL that another server has committed."""

import time
from collections.abc import Callable

import psycopg
from psycopg.sql import SQL, Identifier

from starledger.store.postgres_connection import Connection
from starledger.store.postgres_recorder import CHANNEL

OWN_NEWS_SECONDS = 0.05
"""This server's watchers have its own commits already, so those can pile up for so long."""
DOZE_SECONDS = 0.004
"""After each of its own notices. Waking for every one costs a busy server a tenth of its rate."""


class Listener:
    def __init__(self, connect: Callable[[], Connection], sender: str) -> None:
        self._connect, self._sender = connect, sender
        self._connection: Connection | None = None

    def wait(self, seconds: float) -> None:
        try:
            if self._connection is None or self._connection.closed:
                self._connection = self._connect()
                [channel] = self._connection.execute(f"SELECT {CHANNEL} AS name")
                self._connection.execute(SQL("LISTEN {}").format(Identifier(channel["name"])))
            else:
                self._listen(self._connection, seconds)
        except psycopg.Error:
            self.close()
            time.sleep(seconds)

    def _listen(self, connection: Connection, seconds: float) -> None:
        def senders(timeout: float) -> set[str]:
            return {each.payload for each in connection.notifies(timeout=timeout, stop_after=1)}

        heard = senders(seconds)
        until = time.monotonic() + OWN_NEWS_SECONDS
        while heard == {self._sender} and (left := until - time.monotonic()) > 0:
            time.sleep(DOZE_SECONDS)
            heard = senders(left)
        list(connection.notifies(timeout=0))  # One read of the log answers them all.

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()

"""Committing to PostgreSQL from the event loop, with no thread in between.

Handing the interpreter to a thread and back costs about as much as deciding a command does.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGconn

from starledger.store import postgres_pool
from starledger.store.committer import LARGEST_GROUP
from starledger.store.database import Insertion
from starledger.store.postgres_insert import CALL, as_json

RECONNECT_SECONDS = 0.5

_CALL = CALL.format("$1", "$2").encode()


class DirectLine:
    """It only ever says yes. After a no, the store must be read to learn what happened."""

    def __init__(self, settings: dict[str, Any], sender: str) -> None:
        self.is_open = False
        self._settings, self._sender = settings, sender.encode()
        self._waiting: list[tuple[Insertion, asyncio.Future[bool]]] = []
        self._news = asyncio.Event()

    def offer(self, rows: Insertion) -> asyncio.Future[bool]:
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((rows, outcome))
        self._news.set()
        return outcome

    async def run(self) -> None:
        while True:
            with suppress(psycopg.Error, TimeoutError):
                await self._run_while_connected()
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _run_while_connected(self) -> None:
        connection = await psycopg.AsyncConnection.connect(**self._settings)
        try:
            async with asyncio.timeout(postgres_pool.STATEMENT_SECONDS):
                await connection.execute("SELECT 1")  # A pooler may have no session for it.
            self.is_open = True
            while await self._news.wait():
                self._news.clear()
                while group := [rows for rows, _ in self._waiting[:LARGEST_GROUP]]:
                    async with asyncio.timeout(postgres_pool.STATEMENT_SECONDS):
                        self._answer(await self._insert(connection.pgconn, group))
        finally:
            self.is_open = False
            self._answer([False] * len(self._waiting))
            await connection.close()

    def _answer(self, stored: Sequence[bool]) -> None:
        for (_, outcome), is_stored in zip(self._waiting, stored, strict=False):
            if not outcome.cancelled():
                outcome.set_result(is_stored)
        del self._waiting[: len(stored)]

    async def _insert(self, libpq: PGconn, group: Sequence[Insertion]) -> list[bool]:
        """Below psycopg's cursors, which would add a tenth to the cost of a command."""
        loop, results = asyncio.get_running_loop(), []
        libpq.send_query_params(_CALL, [as_json(group).encode(), self._sender])
        while libpq.flush():
            await _ready(libpq.socket, loop.add_writer, loop.remove_writer)
        while True:
            while libpq.is_busy():
                await _ready(libpq.socket, loop.add_reader, loop.remove_reader)
                libpq.consume_input()
            if (result := libpq.get_result()) is None:
                break
            results.append(result)
        # The rows come before the commit. If that fails, an error follows them.
        if [each.status for each in results] != [ExecStatus.TUPLES_OK]:
            raise psycopg.OperationalError
        return [results[0].get_value(row, 0) == b"t" for row in range(len(group))]


async def _ready(
    socket: int, watch: Callable[..., object], unwatch: Callable[[int], object]
) -> None:
    ready = asyncio.Event()
    watch(socket, ready.set)
    try:
        await ready.wait()
    finally:
        unwatch(socket)

"""What a method with many results returns, in either client."""

import asyncio
import sys
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Generator
from typing import Any, Self, TypeVar

import grpc

from starledger.client.errors import StarledgerError
from starledger.client.transport.blocking import Stop, Stopped, finish

T = TypeVar("T")


class Stream(Generator[T, None, None]):
    """An iterator that asks the server for nothing until it is read. Use it in a `with`."""

    def __init__(self, source: AsyncGenerator[T, None]) -> None:
        self._source = source
        self._stop = Stop()
        self._reading = threading.Lock()

    def __next__(self) -> T:
        # Or an event loop in this thread would adopt the generators, and close them when it ends.
        hooks = sys.get_asyncgen_hooks()
        sys.set_asyncgen_hooks(None, None)
        try:
            with self._reading:
                if not self._stop.is_set:
                    return finish(anext(self._source), self._stop)
        except (Stopped, StopAsyncIteration):
            pass
        finally:
            sys.set_asyncgen_hooks(*hooks)
        self.close()
        raise StopIteration

    def close(self) -> None:
        """From any thread. A loop that is waiting for the next item ends at once."""
        self._stop.set()
        if self._reading.acquire(blocking=False):
            try:
                finish(self._source.aclose())
            finally:
                self._reading.release()

    def send(self, value: None, /) -> T:
        return next(self)

    def throw(self, kind: Any, value: Any = None, traceback: Any = None, /) -> T:
        self.close()
        raise value or kind

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncStream(AsyncIterator[T]):
    """As `Stream`, for `async for` and `async with`. Cancelling a task that waits on it ends it."""

    def __init__(self, source: AsyncGenerator[T, None]) -> None:
        self._source = source
        self._is_closed = self._was_cancelled = False
        self._reading = asyncio.Lock()
        self._wait: asyncio.Timeout | None = None

    async def __anext__(self) -> T:
        async with self._reading:
            if self._is_closed:
                raise StopAsyncIteration
            if self._was_cancelled:  # Or after a `wait_for` it would seem to have no more.
                message = "A wait on this stream was cancelled, which ended it."
                raise StarledgerError(message, grpc.StatusCode.CANCELLED)
            try:
                # A timeout that only `aclose` sets cancels this wait, and not the reader's task.
                async with asyncio.timeout(None) as self._wait:
                    return await anext(self._source)
            except TimeoutError:
                if self._is_closed:
                    raise StopAsyncIteration from None
                raise
            except asyncio.CancelledError:
                self._was_cancelled = True
                raise
            finally:
                self._wait = None

    async def aclose(self) -> None:
        """From any task. A loop that is waiting for the next item ends at once."""
        if self._wait and not self._is_closed:
            self._wait.reschedule(0)
        self._is_closed = True
        async with self._reading:
            await self._source.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

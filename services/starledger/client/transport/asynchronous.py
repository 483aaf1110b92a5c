"""Waiting on an event loop, by grpc.aio."""

import asyncio
import inspect
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

import grpc

from starledger.client.transport.base import CALL_SECONDS, Conversation, T, Transport

log = logging.getLogger("starledger.client")


class AsyncTransport(Transport):
    """It joins a loop when it is first used, so it can be made before there is one."""

    def __init__(self, address: str, token: str, operator_key: str, roots: bytes | None) -> None:
        super().__init__(address, token, operator_key, roots)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._opened: grpc.aio.Channel | None = None
        self._closing = asyncio.Event()
        self._callbacks: set[asyncio.Task[None]] = set()

    def _join_loop(self) -> None:
        running = asyncio.get_running_loop()
        self._loop = self._loop or running
        if running is not self._loop:
            raise RuntimeError("An AsyncClient works only on the event loop that first used it.")

    def _channel(self) -> grpc.aio.Channel:
        self._join_loop()
        self._opened = self._opened or self._open(grpc.aio)
        return self._opened

    def _comes_of_closing(self, failure: BaseException) -> bool:
        """gRPC raises CancelledError in the tasks that it cuts off, though none was cancelled."""
        if isinstance(failure, asyncio.CancelledError):
            return not ((task := asyncio.current_task()) and task.cancelling())
        return isinstance(failure, grpc.RpcError | grpc.aio.UsageError)

    async def attempt(self, method: Any, request: Any) -> Any:
        with self._translating():
            return await method(request, metadata=self._metadata, timeout=CALL_SECONDS)

    async def stream(self, method: Any, request: Any) -> AsyncGenerator[Any, None]:
        with self._translating():
            call = method(request, metadata=self._metadata)
            try:
                async for reply in call:
                    yield reply
            finally:
                call.cancel()

    def converse(self, method: Any) -> Conversation:
        with self._translating():
            return _Conversation(self, method)

    async def pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._closing.wait()

    async def aside(self, work: Callable[..., T], *arguments: Any) -> T:
        self._join_loop()
        return await asyncio.to_thread(work, *arguments)

    def relaying(self, callback: Callable[[T], object]) -> Callable[[T], object]:
        """It is called in a task of its own, which outlives a caller that is cancelled."""

        async def tell(news: T) -> None:
            try:
                if inspect.isawaitable(outcome := callback(news)):
                    await outcome
            except Exception:
                log.exception("This could not be passed on: %s", news)

        def start(news: T) -> None:
            self._callbacks.add(task := asyncio.create_task(tell(news)))
            task.add_done_callback(self._callbacks.discard)

        def relay(news: T) -> None:
            (self._loop or asyncio.get_running_loop()).call_soon_threadsafe(start, news)

        return relay

    async def close(self) -> None:
        self._closed = True
        self._closing.set()
        if self._opened:
            await self._opened.close(None)
        if self._callbacks and asyncio.current_task() not in self._callbacks:
            await asyncio.wait(self._callbacks)


class _Conversation:
    def __init__(self, transport: AsyncTransport, method: Any) -> None:
        self._transport = transport
        self._call = method(metadata=transport._metadata)

    async def ask(self, request: Any) -> Any:
        with self._transport._translating():
            try:
                await self._call.write(request)
            except asyncio.InvalidStateError:
                pass  # It has ended, and reading tells why.
            except grpc.aio.AioRpcError as failure:
                if failure.code() == grpc.StatusCode.INTERNAL:  # It ended during the write.
                    return None
                raise
            answer = await self._call.read()
        return None if answer is grpc.aio.EOF else answer

    def close(self) -> None:
        self._call.cancel()

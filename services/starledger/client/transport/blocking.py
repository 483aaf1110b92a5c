"""Waiting in the caller's thread. These coroutines never suspend, so they need no event loop."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import Any

import grpc

from starledger.client.transport.base import CALL_SECONDS, Conversation, T, Transport


class Stopped(BaseException):
    """As asyncio's CancelledError, it is no failure, and nothing on its way should catch it."""


class Stop:
    """Ends waits from another thread. It takes no lock, so a signal's handler can set it too."""

    def __init__(self) -> None:
        self.is_set = False
        self._cancels: set[Callable[[], object]] = set()

    def set(self) -> None:
        self.is_set = True
        for cancel in self._cancels.copy():
            cancel()

    @contextmanager
    def calling(self, cancel: Callable[[], object]) -> Iterator[None]:
        self._cancels.add(cancel)
        try:
            if self.is_set:
                cancel()
            yield
        finally:
            self._cancels.discard(cancel)


_STOP: ContextVar[Stop | None] = ContextVar("stop", default=None)
"""That of the stream which this thread is reading, if it is."""


def finish(work: Awaitable[T], stop: Stop | None = None) -> T:
    """Run what awaits only a `BlockingTransport`. Once `stop` is set, its waits raise `Stopped`."""
    outer = _STOP.set(stop)
    try:
        next(work.__await__())
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        _STOP.reset(outer)
    raise RuntimeError("A client's method awaited something other than its transport.")


@contextmanager
def _until(stop: Stop, cancel: Callable[[], object]) -> Iterator[None]:
    with stop.calling(cancel), suppress(grpc.FutureCancelledError):
        try:
            yield
        except grpc.RpcError:
            if not stop.is_set:
                raise
    if stop.is_set:
        raise Stopped


def _stoppable(cancel: Callable[[], object]) -> AbstractContextManager[None]:
    return _until(stop, cancel) if (stop := _STOP.get()) else nullcontext()


class BlockingTransport(Transport):
    def __init__(self, address: str, token: str, operator_key: str, roots: bytes | None) -> None:
        super().__init__(address, token, operator_key, roots)
        self._opened: grpc.Channel = self._open(grpc)
        self._closing = Stop()

    def _channel(self) -> grpc.Channel:
        return self._opened

    def _comes_of_closing(self, failure: BaseException) -> bool:
        return isinstance(failure, grpc.RpcError | ValueError)

    async def attempt(self, method: Any, request: Any) -> Any:
        with self._translating():
            if _STOP.get() is None:  # Only a future can be cancelled, but that costs a thread.
                return method(request, metadata=self._metadata, timeout=CALL_SECONDS)
            call = method.future(request, metadata=self._metadata, timeout=CALL_SECONDS)
            with _stoppable(call.cancel):
                return call.result()

    async def stream(self, method: Any, request: Any) -> AsyncGenerator[Any, None]:
        with self._translating():
            call = method(request, metadata=self._metadata)
            try:
                with _stoppable(call.cancel):
                    for reply in call:
                        yield reply
            finally:
                call.cancel()

    def converse(self, method: Any) -> Conversation:
        with self._translating():
            return _Conversation(self, method)

    async def pause(self, seconds: float) -> None:
        bell = SimpleQueue[None]()

        def ring() -> None:
            bell.put(None)

        with self._closing.calling(ring), _stoppable(ring), suppress(Empty):
            bell.get(timeout=seconds)

    async def aside(self, work: Callable[..., T], *arguments: Any) -> T:
        return work(*arguments)

    def relaying(self, callback: Callable[[T], object]) -> Callable[[T], object]:
        return callback

    async def close(self) -> None:
        self._closed = True
        self._closing.set()
        self._opened.close()


class _Conversation:
    def __init__(self, transport: BlockingTransport, method: Any) -> None:
        self._transport = transport
        self._requests = SimpleQueue[Any]()
        self._answers = method(iter(self._requests.get, None), metadata=transport._metadata)

    async def ask(self, request: Any) -> Any:
        with self._transport._translating():
            self._requests.put(request)
            return next(self._answers, None)

    def close(self) -> None:
        self._requests.put(None)

"""Answering gRPC calls: admit, parse, run off the event loop, and report refusals."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from inspect import isasyncgenfunction
from typing import Any

import grpc
from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.domain.game.refusal import Refusal
from starledger.rpc.errors import status_of
from starledger.rpc.gate import Gate
from starledger.rpc.routes import Route

QUICK_THREADS = 24
SLOW_THREADS = 4
SLOW_CALL_COST = 25

log = logging.getLogger(__name__)

Context = grpc.aio.ServicerContext[bytes, Message]


class Handlers:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        # Slow calls have threads of their own, so that they cannot crowd out commands.
        self._quick = ThreadPoolExecutor(QUICK_THREADS, "quick")
        self._slow = ThreadPoolExecutor(SLOW_THREADS, "slow")

    def close(self) -> None:
        for pool in (self._quick, self._slow):
            pool.shutdown(cancel_futures=True)

    def handler(self, route: Route) -> "grpc.RpcMethodHandler[bytes, Message]":
        async def once(data: bytes, context: Context) -> Any:
            async with self._call(route, data, context) as (caller, request):
                return await self._run(route.is_slow(request), route.answer, caller, request)

        async def stream(data: bytes, context: Context) -> None:
            async with self._call(route, data, context) as (caller, request):
                replies = route.answer(caller, request)
                if not isasyncgenfunction(route.answer):
                    replies = self._off_loop(replies)
                try:
                    async for reply in replies:
                        await context.write(reply)
                finally:
                    await replies.aclose()

        if route.method.server_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, response_serializer=_serialize)
        return grpc.unary_unary_rpc_method_handler(once, response_serializer=_serialize)

    async def _run(self, slow: bool, work: Callable[..., Any], *arguments: object) -> Any:
        pool = self._slow if slow else self._quick
        return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)

    async def _off_loop(self, replies: Iterator[Message]) -> AsyncIterator[Message]:
        while (reply := await self._run(True, next, replies, None)) is not None:
            yield reply

    @asynccontextmanager
    async def _call(
        self, route: Route, data: bytes, context: Context
    ) -> AsyncIterator[tuple[Caller, Message]]:
        try:
            pairs: Any = context.invocation_metadata() or ()
            address = context.peer().rpartition(":")[0]
            request = route.parse(data)
            cost = SLOW_CALL_COST if route.is_slow(request) else 1
            yield self._gate.admit(address, dict(pairs), cost), request
            return
        except Refusal as error:
            refusal = error
            if refusal.reason in (pb.REASON_STORE_UNAVAILABLE, pb.REASON_RECORD_DAMAGED):
                log.warning("%s failed. %s", route.method.name, refusal)
        except grpc.aio.InternalError:
            return  # The caller hung up in the middle of a stream.
        except Exception:
            log.exception("%s failed.", route.method.name)
            refusal = Refusal(pb.REASON_INTERNAL, "The server failed. Its log says why.")
        status = status_of(refusal)
        await context.abort(status.code, status.details, status.trailing_metadata)


def _serialize(message: Message) -> bytes:
    return message.SerializeToString()

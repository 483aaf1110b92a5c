"""Answering a call, however it came: admit it, run it, and name any refusal."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import lru_cache
from inspect import isasyncgenfunction, iscoroutinefunction
from typing import Any

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.common.package_fault import PackageFault
from starledger.common.refusal import Refusal
from starledger.rpc.gate import Gate
from starledger.rpc.routes import Route
from starledger.rpc.traffic import Traffic

QUICK_THREADS = 24
SLOW_THREADS = 4
SLOW_CALL_COST = 25
REPEAT_SECONDS = 10

log = logging.getLogger(__name__)


class Calls:
    """`address` is the caller's IP address, with no port."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self.traffic = Traffic()
        # Slow calls have threads of their own, so that they cannot crowd out commands.
        self._quick = ThreadPoolExecutor(QUICK_THREADS, "quick")
        self._slow = ThreadPoolExecutor(SLOW_THREADS, "slow")

    def close(self) -> None:
        for pool in (self._quick, self._slow):
            pool.shutdown(cancel_futures=True)

    def admit(self, route: Route, address: str, size: int) -> None:
        """Before the request is parsed."""
        self.traffic.require_open()
        self._gate.charge(address, 1)
        route.check_size(size)

    def _weigh(
        self, route: Route, address: str, metadata: Mapping[str, str], request: Message
    ) -> tuple[Caller, bool]:
        """Who calls, and whether it is slow."""
        if is_slow := route.is_slow(request):
            self._gate.charge(address, min(SLOW_CALL_COST, self._gate.rate) - 1)
        return self._gate.caller(address, metadata), is_slow

    async def once(
        self, route: Route, address: str, metadata: Mapping[str, str], request: Message
    ) -> Any:
        caller, is_slow = self._weigh(route, address, metadata, request)
        if iscoroutinefunction(route.answer):
            return await route.answer(caller, request)
        if is_slow:
            return await _run(self._slow, route.answer_slowly, caller, request)
        return await _run(self._quick, route.answer, caller, request)

    async def stream(
        self, route: Route, address: str, metadata: Mapping[str, str], request: Message
    ) -> AsyncGenerator[Message, None]:
        caller, is_slow = self._weigh(route, address, metadata, request)
        replies = route.answer(caller, request)
        if isasyncgenfunction(route.answer):
            async with aclosing(replies):
                async for reply in replies:
                    yield reply
        else:
            pool = self._slow if is_slow else self._quick
            while (reply := await _run(pool, next, replies, None)) is not None:
                yield reply


async def _run(pool: ThreadPoolExecutor, work: Callable[..., Any], *arguments: object) -> Any:
    return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)


def refusal_for(route: Route, error: Exception) -> Refusal:
    """What to tell the caller. Whatever is the operator's business is logged."""
    if not isinstance(error, Refusal):
        log.error("%s failed.", route.method.name, exc_info=error)
        if isinstance(error, PackageFault):
            return Refusal(pb.REASON_INTERNAL, f"{error} The server's log says where.")
        return Refusal(pb.REASON_INTERNAL, "The server failed. Its log says why.")
    if error.reason in (pb.REASON_STORE_UNAVAILABLE, pb.REASON_RECORD_DAMAGED):
        _warn(route.method.name, str(error), int(time.monotonic() / REPEAT_SECONDS))
    return error


@lru_cache
def _warn(method: str, cause: str, _period: int) -> None:
    """Once in a period, since an outage fails every call and every retry alike."""
    log.warning("%s failed. %s", method, cause)

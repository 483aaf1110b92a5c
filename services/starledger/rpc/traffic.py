"""The calls that are under way: counting them, and seeing them out when the server stops."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import cache

from prometheus_client import Counter, Histogram

from starledger.app import metrics
from starledger.common.refusal import stopping
from starledger.rpc.routes import Route

log = logging.getLogger(__name__)


class Traffic:
    """Used from the event loop alone. Every `begin` is followed by an `end`."""

    def __init__(self) -> None:
        self._under_way = 0
        self._closed = False
        self._drained = asyncio.Event()

    def require_open(self) -> None:
        if self._closed:
            raise stopping()

    def begin(self, route: Route) -> float:
        self._under_way += 1
        if route.method.server_streaming:
            metrics.STREAMS.labels(route.method.name).inc()
        return time.perf_counter()

    def end(self, route: Route, began: float, code: str) -> None:
        name, seconds = route.method.name, time.perf_counter() - began
        calls, latency = _meters(name, code, route.method.server_streaming)
        calls.inc()
        if latency:
            latency.observe(seconds)
        else:
            metrics.STREAMS.labels(name).dec()
        if log.isEnabledFor(logging.DEBUG):
            fields = {"method": name, "code": code, "seconds": round(seconds, 4)}
            log.debug("A call ended.", extra={"fields": fields})
        self._under_way -= 1
        if self._closed and not self._under_way:
            self._drained.set()

    async def drain(self, seconds: float) -> None:
        """Take no more calls, and wait for those under way."""
        self._closed = True
        if self._under_way:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._drained.wait(), seconds)
        if not self._drained.is_set() and self._under_way:
            log.warning("Calls were cut short.", extra={"fields": {"calls": self._under_way}})


@cache
def _meters(name: str, code: str, is_stream: bool) -> tuple[Counter, Histogram | None]:
    """Looking up labels costs more than counting does."""
    latency = None if is_stream else metrics.CALL_SECONDS.labels(name)
    return metrics.CALLS.labels(name, code), latency

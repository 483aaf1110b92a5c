"""The HTTP server. It shares the event loop with gRPC."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from starledger.app.streams.subscriptions import is_set_within
from starledger.rpc.listening import Listening
from starledger.rpc.site import HEADERS

GRACE_SECONDS = 2
IDLE_SECONDS = 75


class _Server(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config) -> None:
        super().__init__(settings)
        self.stopping = asyncio.Event()

    async def main_loop(self) -> None:
        """Its own would wake ten times a second, to see whether it should stop."""
        while not self.stopping.is_set():
            await self.on_tick(0)  # For the Date header.
            await is_set_within(self.stopping, 1)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Whoever runs it decides when it stops."""
        yield


def _settings(app: ASGIApp, listening: Listening) -> uvicorn.Config:
    listening.check_tls()
    key, certificate = listening.tls or (None, None)
    settings = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        headers=HEADERS,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
        ssl_keyfile=key,
        ssl_certfile=certificate,
    )
    settings.load()
    return settings


@asynccontextmanager
async def serving_http(app: ASGIApp, listening: Listening) -> AsyncIterator[int]:
    """Serve while the block runs. Gives the port."""
    server = _Server(_settings(app, listening))
    with listening.open(listening.http_port, "http-port") as listener:
        port, running = listener.getsockname()[1], asyncio.create_task(server.serve([listener]))
        while not (server.started or running.done()):
            await asyncio.sleep(0)
        try:
            yield port
        finally:
            server.stopping.set()
            await running

"""One service, over gRPC and over HTTP."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import NamedTuple

from starledger.app.service import Service
from starledger.rpc.calls import Calls
from starledger.rpc.connect import Procedure
from starledger.rpc.gate import Gate
from starledger.rpc.grpc_server import serving_grpc
from starledger.rpc.http_server import serving_http
from starledger.rpc.listening import Listening
from starledger.rpc.monitoring import Monitoring
from starledger.rpc.routes import routes
from starledger.rpc.site import site

if sys.platform == "win32":
    from asyncio import new_event_loop as new_event_loop
else:
    from uvloop import new_event_loop as new_event_loop


class Ports(NamedTuple):
    grpc: int
    http: int


def _gate(service: Service, listening: Listening) -> Gate:
    key = listening.operator_key or service.key.operator_key
    return Gate(key, listening.calls_per_second, trust_loopback=listening.trusts_this_machine)


@asynccontextmanager
async def serving(service: Service, listening: Listening) -> AsyncIterator[Ports]:
    """Serve while the block runs."""
    gate = _gate(service, listening)
    monitoring = Monitoring(service, gate, public_metrics=listening.public_metrics)
    with closing(Calls(gate)) as calls:
        procedures = [Procedure(calls, route) for route in routes(service)]
        origins = [*listening.origins, *filter(None, [listening.public_url])]
        async with (
            serving_http(
                site(procedures, monitoring.paths, origins, listening.names), listening
            ) as http,
            serving_grpc(service, calls, monitoring, listening) as grpc,
        ):
            service.server_info.public_url = listening.shared_url(http)
            if not service.server_info.public_url:
                service.server_info.local_url = listening.local_url(http)
            try:
                yield Ports(grpc, http)
            finally:
                monitoring.is_stopping = True
                await asyncio.sleep(listening.drain_seconds)
                service.subscriptions.close()
                await calls.traffic.drain(listening.grace_seconds)

"""The gRPC server, with health and reflection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from starledger.app.service import Service
from starledger.common.refusal import bad_value
from starledger.rpc.calls import Calls
from starledger.rpc.command_stream import STREAM_SERVICE, CommandStreams
from starledger.rpc.grpc_handlers import handler
from starledger.rpc.listening import Listening
from starledger.rpc.monitoring import Monitoring
from starledger.rpc.reflection import add_reflection
from starledger.rpc.routes import MAX_FILE_REQUEST_BYTES, SERVICES, routes

SERVICE_NAMES = [each.full_name for each in (*SERVICES, STREAM_SERVICE)]
GRACE_SECONDS = 1.0
HEALTH_EVERY_SECONDS = 0.25


def _bind(server: grpc.aio.Server, listening: Listening) -> int:
    address = listening.address(listening.port)
    try:
        if listening.tls:
            key, chain = (each.read_bytes() for each in listening.tls)
            return server.add_secure_port(address, grpc.ssl_server_credentials([(key, chain)]))
        return server.add_insecure_port(address)
    except RuntimeError:
        cause = "the TLS key and certificate cannot be used" if listening.tls else "it is in use"
        raise bad_value("grpc-port", f"Cannot listen on {address}: {cause}.") from None


async def _report_health(monitoring: Monitoring, reporter: health.aio.HealthServicer) -> None:
    while True:
        answers = health_pb2.HealthCheckResponse
        status = answers.SERVING if monitoring.is_serving else answers.NOT_SERVING
        for name in ("", *SERVICE_NAMES):
            await reporter.set(name, status)
        while monitoring.is_serving == (status == answers.SERVING):
            await asyncio.sleep(HEALTH_EVERY_SECONDS)


@asynccontextmanager
async def serving_grpc(
    service: Service, calls: Calls, monitoring: Monitoring, listening: Listening
) -> AsyncIterator[int]:
    """Serve while the block runs. Gives the port."""
    server = grpc.aio.server(
        options=[
            ("grpc.max_receive_message_length", MAX_FILE_REQUEST_BYTES),
            ("grpc.so_reuseport", 0),  # Or two servers would silently share a port.
            # Clients ping to see that we live. Or gRPC would hang up on an idle one's third ping.
            ("grpc.http2.max_ping_strikes", 0),
        ]
    )
    every = list(routes(service))
    for owner in SERVICES:  # gRPC tries each of these in turn, for every call.
        own = (route for route in every if route.method.containing_service == owner)
        handlers = {route.method.name: handler(calls, route) for route in own}
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(owner.full_name, handlers)]
        )
    (submit,) = (route for route in every if route.method.name == "SubmitCommand")
    streams = CommandStreams(calls, submit, service.subscriptions)
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(STREAM_SERVICE.full_name, streams.handlers)]
    )
    reporter = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(reporter, server)
    add_reflection(server, [*SERVICE_NAMES, health.SERVICE_NAME])

    port = _bind(server, listening)
    reporting = asyncio.create_task(_report_health(monitoring, reporter))
    await server.start()
    try:
        yield port
    finally:
        reporting.cancel()
        await reporter.enter_graceful_shutdown()
        await server.stop(GRACE_SECONDS)

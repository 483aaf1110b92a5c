"""The API over gRPC."""

from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message
from grpc_status import rpc_status

from starledger.rpc.calls import Calls, refusal_for
from starledger.rpc.errors import status_of
from starledger.rpc.routes import Route

Context = grpc.aio.ServicerContext[bytes, Message]


def handler(calls: Calls, route: Route) -> "grpc.RpcMethodHandler[bytes, Message]":
    @asynccontextmanager
    async def admitted(
        data: bytes, context: Context
    ) -> AsyncIterator[tuple[str, Mapping[str, str], Message]]:
        began, code = calls.traffic.begin(route), "CANCELLED"
        try:
            pairs: Any = context.invocation_metadata() or ()
            address = _address(context.peer())
            calls.admit(route, address, len(data))
            yield address, dict(pairs), route.parse(data)
            code = "OK"
            return
        except grpc.aio.InternalError:
            return  # The caller hung up in the middle of a stream.
        except Exception as error:  # noqa: BLE001
            status = rpc_status.to_status(status_of(refusal_for(route, error)))
            code = status.code.name
        finally:
            calls.traffic.end(route, began, code)
        await context.abort(status.code, status.details, status.trailing_metadata)

    async def once(data: bytes, context: Context) -> Any:
        async with admitted(data, context) as call:
            return await calls.once(route, *call)

    async def stream(data: bytes, context: Context) -> None:
        async with admitted(data, context) as call, aclosing(calls.stream(route, *call)) as replies:
            async for reply in replies:
                await context.write(reply)

    if route.method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream, response_serializer=_serialize)
    return grpc.unary_unary_rpc_method_handler(once, response_serializer=_serialize)


def _address(peer: str) -> str:
    """From "ipv4:10.0.0.1:5000" or "ipv6:%5B::1%5D:5000"."""
    return unquote(peer.partition(":")[2].rpartition(":")[0]).strip("[]")


def _serialize(message: Message) -> bytes:
    return message.SerializeToString()

"""The API over gRPC."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status
from grpc_status import rpc_status

from starledger.rpc.abridging import ABRIDGED, abridged, limit_of
from starledger.rpc.calls import Calls, refusal_for
from starledger.rpc.errors import code_name, status_of
from starledger.rpc.routes import Route

Context = grpc.aio.ServicerContext[bytes, bytes]
Metadata = Mapping[str, str]


def handler(calls: Calls, route: Route) -> "grpc.RpcMethodHandler[bytes, bytes]":
    async def once(address: str, metadata: Metadata, request: Message, context: Context) -> bytes:
        reply = await calls.once(route, address, metadata, request)
        return await serialized(reply, metadata, context)

    async def stream(address: str, metadata: Metadata, request: Message, context: Context) -> None:
        async with aclosing(calls.stream(route, address, metadata, request)) as replies:
            async for reply in replies:
                await context.write(await serialized(reply, metadata, context))

    answer = stream if route.method.server_streaming else once

    async def admitted(data: bytes, context: Context) -> Any:
        began, code = calls.traffic.begin(route), "CANCELLED"
        try:
            address, metadata = sender(context)
            calls.admit(route, address, len(data))
            reply = await answer(address, metadata, route.parse(data), context)
            code = "OK"
            return reply
        except grpc.aio.InternalError:
            return None  # The caller hung up in the middle of a stream.
        except Exception as error:  # noqa: BLE001
            status = status_of(refusal_for(route, error))
            code = code_name(status)
        finally:
            calls.traffic.end(route, began, code)
        return await abort(context, status)

    if route.method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(admitted)
    return grpc.unary_unary_rpc_method_handler(admitted)


def sender(context: Context) -> tuple[str, Metadata]:
    """A call's IP address, from "ipv4:10.0.0.1:5000" or "ipv6:%5B::1%5D:5000", and its metadata."""
    pairs: Any = context.invocation_metadata() or ()
    return unquote(context.peer().partition(":")[2].rpartition(":")[0]).strip("[]"), dict(pairs)


async def abort(context: Context, status: Status) -> NoReturn:
    ending = rpc_status.to_status(status)
    await context.abort(ending.code, ending.details, ending.trailing_metadata)


async def serialized(reply: Message, metadata: Metadata, context: Context) -> bytes:
    data, limit = reply.SerializeToString(), limit_of(metadata)
    if len(data) <= limit:
        return data
    reply, fields = await asyncio.to_thread(abridged, reply, limit)
    context.set_trailing_metadata([(ABRIDGED, field) for field in fields])
    return reply.SerializeToString()

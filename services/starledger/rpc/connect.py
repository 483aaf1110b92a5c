"""The API over HTTP: Connect, gRPC-Web and plain JSON."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import aclosing, contextmanager
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf import json_format
from google.protobuf.message import Message
from protobuf import wkt

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.rpc.calls import Calls, refusal_for
from starledger.rpc.errors import code_name, status_of
from starledger.rpc.routes import Route

Context = RequestContext[Any, Any]

LARGE_REPLY_BYTES = 2**13


@contextmanager
def _refusing(route: Route) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001
        status = status_of(refusal_for(route, error))
        details = [wkt.Any(type_url=each.type_url, value=each.value) for each in status.details]
        code = Code(code_name(status).lower())
        raise ConnectError(code, status.message, details) from None


def _code_of(error: Exception | None) -> str:
    """As gRPC spells it."""
    if not isinstance(error, ConnectError):
        return "UNKNOWN" if error else "OK"
    return "CANCELLED" if error.code is Code.CANCELED else error.code.name


def _address(context: Context) -> str:
    return (context.client_address or "").rpartition(":")[0]


def _metadata(context: Context) -> Mapping[str, str]:
    return dict(context.request_headers.items())


def _as_json(message: Message) -> bytes:
    return json_format.MessageToJson(message, indent=None, ensure_ascii=False).encode()


async def _prepared(reply: Message, context: Context) -> Message | bytes:
    """The library encodes on the event loop, where much JSON would hold up every call."""
    is_json = "json" in context.request_headers.get("content-type", "")
    if is_json and reply.ByteSize() > LARGE_REPLY_BYTES:
        return await asyncio.to_thread(_as_json, reply)
    return reply


class _Binary:
    def __init__(self, route: Route) -> None:
        self._route = route

    def name(self) -> str:
        return "proto"

    def encode(self, message: Message) -> bytes:
        return message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        with _refusing(self._route):
            return self._route.parse(bytes(data))


class _Json(_Binary):
    """A misspelled field is refused, or a command would lose it without a word."""

    def name(self) -> str:
        return "json"

    def encode(self, message: Message | bytes) -> bytes:
        return message if isinstance(message, bytes) else _as_json(message)

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        with _refusing(self._route):
            try:
                return json_format.Parse(bytes(data) or b"{}", message_class())
            except (json_format.ParseError, ValueError) as error:
                cause = " ".join(str(error).split())[:300]
                raise bad_value("request", f"The JSON cannot be read. {cause}") from None


class Procedure(ConnectASGIApplication[Route]):
    """One call of the API. Each is an application, since each has its own limit of size."""

    def __init__(self, calls: Calls, route: Route) -> None:
        self._calls, self._route = calls, route
        super().__init__(
            service=route,
            endpoints=lambda _: {self.path: self._endpoint()},
            interceptors=[self],
            read_max_bytes=route.size_limit,
            codecs=[_Binary(route), _Json(route)],
        )

    @property
    def path(self) -> str:
        method = self._route.method
        return f"/{method.containing_service.full_name}/{method.name}"

    async def on_start(self, ctx: Context) -> float:
        """Before the body is read."""
        size = ctx.request_headers.get("content-length", "")
        began = self._calls.traffic.begin(self._route)
        try:
            with _refusing(self._route):
                self._calls.admit(self._route, _address(ctx), int(size) if size.isdigit() else 0)
        except ConnectError as error:
            await self.on_end(began, ctx, error)
            raise
        return began

    async def on_end(self, token: float, ctx: Context, error: Exception | None, /) -> None:
        self._calls.traffic.end(self._route, token, _code_of(error))

    def _endpoint(self) -> Any:
        method = self._route.method
        info: MethodInfo[Any, Any] = MethodInfo(
            name=method.name,
            service_name=method.containing_service.full_name,
            input=getattr(pb, method.input_type.name),
            output=getattr(pb, method.output_type.name),
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.SERVER_STREAM if method.server_streaming else StreamType.UNARY,
        )
        if method.server_streaming:
            return Endpoint.server_stream(info, self._stream)
        return Endpoint.unary(info, self._once)

    async def _once(self, request: Message, context: Context) -> Any:
        with _refusing(self._route):
            reply = await self._calls.once(
                self._route, _address(context), _metadata(context), request
            )
            return await _prepared(reply, context)

    async def _stream(self, request: Message, context: Context) -> AsyncIterator[Any]:
        replies = self._calls.stream(self._route, _address(context), _metadata(context), request)
        with _refusing(self._route):
            async with aclosing(replies):
                async for reply in replies:
                    yield await _prepared(reply, context)

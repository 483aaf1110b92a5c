"""The stream of commands. Each is admitted, counted and answered as a call of SubmitCommand is."""

import asyncio
from collections.abc import AsyncIterable

import grpc

from starledger import v1 as pb
from starledger.app.streams.subscriptions import Subscriptions
from starledger.common.refusal import Refusal
from starledger.rpc.calls import Calls, refusal_for
from starledger.rpc.errors import code_name, status_of
from starledger.rpc.grpc_handlers import Context, Metadata, abort, sender, serialized
from starledger.rpc.routes import Route, parse
from starledger.v1 import command_stream_service_pb2

STREAM_SERVICE = command_stream_service_pb2.DESCRIPTOR.services_by_name["CommandStreamService"]
MOST_IN_FLIGHT = 32
"""A stream is not read while so many of its commands wait for their answers."""

_Answers = asyncio.Queue[asyncio.Task[pb.SubmitCommandsResponse] | None]


class CommandStreams:
    def __init__(self, calls: Calls, submit_command: Route, subscriptions: Subscriptions) -> None:
        self._calls, self._route, self._subscriptions = calls, submit_command, subscriptions

    @property
    def handlers(self) -> "dict[str, grpc.RpcMethodHandler[bytes, bytes]]":
        return {"SubmitCommands": grpc.stream_stream_rpc_method_handler(self._serve)}

    async def _serve(self, requests: AsyncIterable[bytes], context: Context) -> None:
        address, metadata = sender(context)
        answers: _Answers = asyncio.Queue(MOST_IN_FLIGHT)
        reading = asyncio.create_task(self._read(requests, address, metadata, answers))
        try:
            with self._subscriptions.stream():
                while answer := await answers.get():
                    # Or hanging up would drop this command, and let those behind it go ahead.
                    reply = await asyncio.shield(answer)
                    await context.write(await serialized(reply, metadata, context))
        except grpc.aio.InternalError:
            pass  # The caller hung up.
        except Refusal as refusal:
            await abort(context, status_of(refusal))
        finally:
            reading.cancel()

    async def _read(
        self, requests: AsyncIterable[bytes], address: str, metadata: Metadata, answers: _Answers
    ) -> None:
        """Tasks start in the order in which they are made, so commands join their queues in it."""
        async for data in requests:
            await answers.put(asyncio.create_task(self._answer(data, address, metadata)))
        await answers.put(None)

    async def _answer(
        self, data: bytes, address: str, metadata: Metadata
    ) -> pb.SubmitCommandsResponse:
        calls, route = self._calls, self._route
        began, code = calls.traffic.begin(route), "CANCELLED"
        try:
            calls.admit(route, address, len(data))
            request = parse(pb.SubmitCommandsRequest, data).request
            response, code = await calls.once(route, address, metadata, request), "OK"
            return pb.SubmitCommandsResponse(response=response)
        except Exception as error:  # noqa: BLE001
            status = status_of(refusal_for(route, error))
            code = code_name(status)
            refusal = pb.CallStatus.FromString(status.SerializeToString())
            return pb.SubmitCommandsResponse(refusal=refusal)
        finally:
            calls.traffic.end(route, began, code)

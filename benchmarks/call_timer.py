"""Sending any request to a server, and noting what it cost there."""

from collections import defaultdict
from typing import Any

import grpc
from google.protobuf.message import Message

from benchmarks.club_night import OPERATOR_KEY, Server
from benchmarks.load import bearing
from starledger import v1 as pb
from starledger.client import Client
from starledger.client.connection import new_request_id
from starledger.common.signed_commands import SignedRequest

_MESSAGES = (x for x in vars(pb).values() if isinstance(x, type) and issubclass(x, Message))
METHODS = {
    method.input_type.name: method
    for file in {message.DESCRIPTOR.file for message in _MESSAGES}
    for service in file.services_by_name.values()
    for method in service.methods
}
"""Every call of the API, by the name of its request."""
TIMES = 3

Costs = dict[tuple[str, str], list[float]]
"""In milliseconds, by a call or a kind of command, and a note."""


class CallTimer:
    """A row is named after the request that was sent: its call, or its kind of command."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.costs: Costs = defaultdict(list)
        self._channel = grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)])
        grpc.channel_ready_future(self._channel).result(60)

    def call(self, sender: Client, request: Any, note: str = "") -> Any:
        """A command is signed. A stream is read to its end, or until it has caught up."""
        method = METHODS[request.DESCRIPTOR.name]
        if "request_id" in request.DESCRIPTOR.fields_by_name:
            request.request_id = new_request_id()
        if isinstance(request, SignedRequest):
            sender.witness.sign(request)
        sending, receiving = (
            "stream" if each else "unary"
            for each in (method.client_streaming, method.server_streaming)
        )
        send = getattr(self._channel, f"{sending}_{receiving}")(
            f"/{method.containing_service.full_name}/{method.name}",
            type(request).SerializeToString,
            getattr(pb, method.output_type.name).FromString,
        )
        metadata = *bearing(sender.token), ("x-operator-key", OPERATOR_KEY)
        replies = []

        def work() -> None:
            sent = iter([request]) if method.client_streaming else request
            reply = send(sent, metadata=metadata, timeout=600)
            replies.append(_caught_up(reply) if method.server_streaming else reply)

        name = request.command.WhichOneof("kind") if method.name == "SubmitCommand" else method.name
        self.costs[name, note].append(self.server.milliseconds(work))
        return replies[0]

    def command(self, sender: Client, game_id: str, note: str = "", **kind: Any) -> Any:
        command = pb.Command(**kind)
        request = pb.SubmitCommandRequest(game_id=game_id, command=command, confirmed=True)
        return self.call(sender, request, note)

    def close(self) -> None:
        self._channel.close()


def _caught_up(stream: Any) -> list[Message]:
    replies = []
    for reply in stream:
        replies.append(reply)
        if any(field.name == "caught_up" for field, _ in reply.ListFields()):
            stream.cancel()
            break
    return replies

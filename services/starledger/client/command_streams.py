"""Sending commands on streams that stay open, in place of a call for each."""

from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any

import grpc

from starledger import v1 as pb
from starledger.client.errors import StarledgerError
from starledger.v1.command_stream_service_pb2_grpc import CommandStreamServiceStub

_Stream = tuple[SimpleQueue[pb.SubmitCommandsRequest | None], Iterator[pb.SubmitCommandsResponse]]


class CommandStreams:
    """It is called as a stub's SubmitCommand is. Threads that call at once get a stream each."""

    def __init__(self, channel: grpc.Channel) -> None:
        self._stub = CommandStreamServiceStub(channel)
        self._idle: list[_Stream] = []

    def __call__(
        self, request: pb.SubmitCommandRequest, *, metadata: Any, timeout: float
    ) -> pb.SubmitCommandResponse:
        """A stream has no deadline. The channel's pings notice a server that has gone."""
        try:
            requests, answers = self._idle.pop()
        except IndexError:
            requests = SimpleQueue()
            sent: Iterator[Any] = iter(requests.get, None)
            answers = self._stub.SubmitCommands(sent, metadata=metadata)
        try:
            requests.put(pb.SubmitCommandsRequest(request=request))
            answer = next(answers)
        except BaseException:
            requests.put(None)
            self.close()  # The others are likely to be as broken.
            raise
        self._idle.append((requests, answers))
        if answer.HasField("refusal"):
            raise StarledgerError._of_status(answer.refusal)
        return answer.response

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for requests, _ in idle:
            requests.put(None)

"""Sending commands on streams that stay open, in place of a call for each."""

import grpc

from starledger import v1 as pb
from starledger.client.errors import StarledgerError
from starledger.client.transport.base import Conversation, Transport
from starledger.v1.command_stream_service_pb2_grpc import CommandStreamServiceStub


class CommandStreams:
    """Threads or tasks that send at once get a stream each."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._idle: list[Conversation] = []

    async def submit(self, request: pb.SubmitCommandRequest) -> pb.SubmitCommandResponse:
        """A stream has no deadline. The channel's pings notice a server that has gone."""
        transport = self._transport
        try:
            stream = self._idle.pop()
        except IndexError:
            stream = transport.converse(transport.stub(CommandStreamServiceStub).SubmitCommands)
        try:
            if (answer := await stream.ask(pb.SubmitCommandsRequest(request=request))) is None:
                raise StarledgerError("The server ended the stream.", grpc.StatusCode.UNAVAILABLE)
        except BaseException:
            stream.close()
            self.close()  # The others are likely to be as broken.
            raise
        self._idle.append(stream)
        if answer.HasField("refusal"):
            raise StarledgerError._of_status(answer.refusal)
        response: pb.SubmitCommandResponse = answer.response
        return response

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for stream in idle:
            stream.close()

"""A connection that shows a witness every head that comes over it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import grpc

from starledger import v1 as pb
from starledger.client.connection import Connection, Reply, Request
from starledger.client.errors import StarledgerError
from starledger.client.reader import GameReader
from starledger.client.witness import Witness


def _head_in(reply: object) -> pb.Head:
    """Empty if it has none."""
    match reply:
        case pb.GetHeadResponse():
            return reply.signed_head.head
        case pb.ImportGameResponse():
            return reply.head
        case pb.WatchGameResponse():
            return reply.caught_up if reply.HasField("caught_up") else reply.heartbeat
    receipt: pb.Receipt = getattr(reply, "receipt", pb.Receipt())
    return receipt.head


class WitnessedConnection(Connection):
    witness: Witness | None = None

    def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        with self._missing_game_explained(request):
            reply = super().call(method, request)
        self._show(reply)
        return reply

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Reply]", request: Request
    ) -> Iterator[Reply]:
        with self._missing_game_explained(request):
            for reply in super().stream(method, request):
                self._show(reply)
                yield reply

    def _show(self, reply: object) -> None:
        if self.witness and re.fullmatch("[0-9a-f]{64}", (head := _head_in(reply)).hash):
            self.witness.see(GameReader(self, head.game_id, ""), head)

    @contextmanager
    def _missing_game_explained(self, request: object) -> Iterator[None]:
        try:
            yield
        except StarledgerError as error:
            is_missing, game_id = error.reason == "GAME_NOT_FOUND", getattr(request, "game_id", "")
            if self.witness and is_missing and (events := self.witness.recall(game_id).events):
                error.message += (
                    f" You saw it here up to event {events}, so either the server has lost it or "
                    "you are no longer let in."
                )
            raise

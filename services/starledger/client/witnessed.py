"""A connection that signs each command, and shows a witness every head that comes back."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import grpc

from starledger import v1 as pb
from starledger.client.connection import Connection, Reply, Request
from starledger.client.errors import StarledgerError
from starledger.client.witness.dossier import LINES
from starledger.client.witness.history import Inquiry, Outcome
from starledger.client.witness.witness import Witness
from starledger.common.signed_commands import SignedRequest

SELF_CONTAINED = ("report", "transcribe", "set_clock", "talk", "invite", "fetch_dice", "draw_lots")
"""Commands that mean the same after a rollback. An undo, a vote or an order might not."""


class WitnessedConnection(Connection):
    witness: Witness

    def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        with self._explaining(request):
            # A dry run is not signed, or the server could store it as if it had been meant.
            if isinstance(request, SignedRequest) and not request.validate_only:
                return self._send(partial(super().call, method, request), request)
            reply = super().call(method, request)
        match request, reply:
            case _, pb.GetHeadResponse(signed_head=signed):
                extension = pb.Extension(signed_head=signed)
                self._run(self.witness.see(signed.head, extension, is_latest=True))
            case _, pb.ImportGameResponse(head=head, extension=extension):
                self._run(self.witness.see(head, extension))
            case pb.ListEventsRequest(game_id=game_id), pb.ListEventsResponse(entries=entries):
                self.witness.hear(game_id, entries[-LINES:])
        return reply

    def _send(self, send: Callable[[], Reply], request: SignedRequest) -> Reply:
        sent = self.witness.sign(request)
        try:
            reply = send()
        except StarledgerError as error:
            if error.reason != "HEAD_UNKNOWN":
                raise
            self.inquire(self.witness.look(sent.game_id))
            if sent.command.WhichOneof("kind") not in SELF_CONTAINED:
                error.message = (
                    "Nothing was stored, since the game is no longer as you last saw it. "
                    "Look at it, and send this again if you still mean it."
                )
                raise
            sent = self.witness.sign(request)
            reply = send()
        receipt: pb.Receipt = getattr(reply, "receipt")  # noqa: B009  Each such reply has one.
        head = pb.Head()
        head.CopyFrom(receipt.head)
        head.game_id = sent.game_id or head.game_id
        self._run(self.witness.see(head, receipt.extension, receipt.entries, sent=sent))
        return reply

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Reply]", request: Request
    ) -> Iterator[Reply]:
        entries: deque[pb.Entry] = deque(maxlen=LINES)
        with self._explaining(request):
            for reply in super().stream(method, request):
                if isinstance(reply, pb.WatchGameResponse):
                    self._watch(reply, entries)
                yield reply

    def _watch(self, reply: pb.WatchGameResponse, entries: deque[pb.Entry]) -> None:
        if is_entry := reply.HasField("entry"):
            entries.append(reply.entry)
            head = reply.extension.signed_head.head
        else:
            head = reply.caught_up if reply.HasField("caught_up") else reply.heartbeat
        if head.commits:
            self._run(self.witness.see(head, reply.extension, [*entries], is_latest=not is_entry))
            entries.clear()

    def inquire(self, inquiry: Inquiry[object]) -> None:
        """With the patience of any other call."""
        self._run(inquiry, partial(self.call, self.audit.ListLinks))

    def _run(
        self,
        inquiry: Inquiry[Outcome],
        ask: Callable[[pb.ListLinksRequest], pb.ListLinksResponse] | None = None,
    ) -> Outcome:
        """By default each call is tried once, since somebody is waiting for another's answer."""
        ask = ask or partial(self.attempt, self.audit.ListLinks)
        try:
            request = next(inquiry)
            while True:
                try:
                    reply = ask(request)
                except StarledgerError as error:
                    request = inquiry.throw(error)
                else:
                    request = inquiry.send(reply)
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome

    @contextmanager
    def _explaining(self, request: object) -> Iterator[None]:
        """Some refusals are the first sign of a loss."""
        try:
            yield
        except StarledgerError as error:
            game_id = getattr(request, "game_id", "")
            if game_id and error.reason == "GAME_NOT_FOUND":
                if more := self._run(self.witness.miss(game_id)):
                    error.add_note(more)
            elif isinstance(request, pb.WatchGameRequest) and error.field == "after":
                with suppress(StarledgerError):
                    self._run(self.witness.look(game_id))
            raise

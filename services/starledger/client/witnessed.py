"""A connection that signs each command, and shows a witness every head that comes back."""

from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import Any

import grpc

from starledger import v1 as pb
from starledger.client.connection import Connection, Reply, Request
from starledger.client.errors import StarledgerError
from starledger.client.styles import Items
from starledger.client.transport.base import Transport
from starledger.client.witness.dossier import LINES
from starledger.client.witness.history import Inquiry, Outcome
from starledger.client.witness.witness import Witness
from starledger.common.signed_commands import SignedRequest

SELF_CONTAINED = ("report", "transcribe", "set_clock", "talk", "invite", "fetch_dice", "draw_lots")
"""Commands that mean the same after a rollback. An undo, a vote or an order might not."""


def _advance(inquiry: Inquiry[object], answer: Any) -> pb.ListLinksRequest | StopIteration:
    """To its next request or its end, which a future could not raise."""
    try:
        return inquiry.throw(answer) if isinstance(answer, Exception) else inquiry.send(answer)
    except StopIteration as end:
        return end


class WitnessedConnection(Connection):
    """The witness keeps its notes on disk, so all its work is done aside."""

    def __init__(
        self, transport: Transport, witness: Witness, retry_seconds: float, stream_commands: bool
    ) -> None:
        super().__init__(transport, retry_seconds, stream_commands)
        self.witness = witness

    async def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        """A command that has no request id is given one."""
        async with self._explaining(request):
            with self.request_ids.naming(request):
                # A dry run is not signed, or the server could store it as if it had been meant.
                if isinstance(request, SignedRequest) and not request.validate_only:
                    return await self._send(partial(super().call, method, request), request)
                reply = await super().call(method, request)
        match request, reply:
            case _, pb.GetHeadResponse(signed_head=signed):
                extension = pb.Extension(signed_head=signed)
                await self._run(self.witness.see(signed.head, extension, is_latest=True))
            case _, pb.ImportGameResponse(head=head, extension=extension):
                await self._run(self.witness.see(head, extension))
            case pb.ListEventsRequest(game_id=game_id), pb.ListEventsResponse(entries=entries):
                await self.transport.aside(self.witness.hear, game_id, entries[-LINES:])
        return reply

    async def _send(self, send: Callable[[], Awaitable[Reply]], request: SignedRequest) -> Reply:
        sent = await self.transport.aside(self.witness.sign, request)
        try:
            reply = await send()
        except StarledgerError as error:
            if error.reason != "HEAD_UNKNOWN":
                raise
            await self.inquire(self.witness.look(sent.game_id))
            if sent.command.WhichOneof("kind") not in SELF_CONTAINED:
                error.message = (
                    "Nothing was stored, since the game is no longer as you last saw it. "
                    "Look at it, and send this again if you still mean it."
                )
                raise
            sent = await self.transport.aside(self.witness.sign, request)
            reply = await send()
        receipt: pb.Receipt = getattr(reply, "receipt")  # noqa: B009  Each such reply has one.
        head = pb.Head()
        head.CopyFrom(receipt.head)
        head.game_id = sent.game_id or head.game_id
        await self._run(self.witness.see(head, receipt.extension, receipt.entries, sent=sent))
        return reply

    async def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Reply]", request: Request
    ) -> Items[Reply]:
        entries: deque[pb.Entry] = deque(maxlen=LINES)
        async with self._explaining(request), aclosing(super().stream(method, request)) as replies:
            async for reply in replies:
                if isinstance(reply, pb.WatchGameResponse):
                    await self._watch(reply, entries)
                yield reply

    async def _watch(self, reply: pb.WatchGameResponse, entries: deque[pb.Entry]) -> None:
        if is_entry := reply.HasField("entry"):
            entries.append(reply.entry)
            head = reply.extension.signed_head.head
        else:
            head = reply.caught_up if reply.HasField("caught_up") else reply.heartbeat
        if head.commits:
            await self._run(
                self.witness.see(head, reply.extension, [*entries], is_latest=not is_entry)
            )
            entries.clear()

    async def inquire(self, inquiry: Inquiry[object]) -> None:
        """With the patience of any other call."""
        await self._run(inquiry, partial(self.call, self.audit.ListLinks))

    async def _run(
        self,
        inquiry: Inquiry[Outcome],
        ask: Callable[[pb.ListLinksRequest], Awaitable[pb.ListLinksResponse]] | None = None,
    ) -> Outcome:
        """By default each call is tried once, since somebody is waiting for another's answer."""
        ask = ask or partial(self.attempt, self.audit.ListLinks)
        answer: pb.ListLinksResponse | StarledgerError | None = None
        while True:
            step = await self.transport.aside(_advance, inquiry, answer)
            if isinstance(step, StopIteration):
                outcome: Outcome = step.value
                return outcome
            try:
                answer = await ask(step)
            except StarledgerError as error:
                answer = error

    @asynccontextmanager
    async def _explaining(self, request: object) -> AsyncIterator[None]:
        """Some refusals are the first sign of a loss."""
        try:
            yield
        except StarledgerError as error:
            game_id = getattr(request, "game_id", "")
            if game_id and error.reason == "GAME_NOT_FOUND":
                if more := await self._run(self.witness.miss(game_id)):
                    error.add_note(more)
            elif isinstance(request, pb.WatchGameRequest) and error.field == "after":
                with suppress(StarledgerError):
                    await self._run(self.witness.look(game_id))
            raise

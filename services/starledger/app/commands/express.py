"""Submitting a command from the event loop, which answers the commonest without reading the store.

It only ever says yes. A refusal, a repeat, a stale state or a look at the past all go to
`Commands`, which reads the store and decides again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.commands.convoy import Convoy
from starledger.app.commands.game_commands import submitted
from starledger.app.reading.games import Games
from starledger.app.writing.intake import fit_to_store
from starledger.app.writing.writer import Work, Writer
from starledger.common.refusal import Refusal
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger

QUICK_KINDS = ("report", "set_clock")
QUICK_BYTES = 2048


class _LooksBack(Exception):
    """The command needs the game's history."""


class _NoLedgers(Iterator[Ledger]):
    def __next__(self) -> Ledger:
        raise _LooksBack


class Express:
    """Used from the event loop alone."""

    def __init__(self, games: Games, writer: Writer) -> None:
        self._games = games
        self._writer = writer
        self._convoy = Convoy()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def submit_command(
        self,
        caller: Caller,
        request: pb.SubmitCommandRequest,
        in_thread: Callable[[], Awaitable[pb.SubmitCommandResponse]],
    ) -> pb.SubmitCommandResponse:
        """A game's commands queue here, so however many wait, they hold one thread at most."""
        if request.validate_only:
            return await in_thread()
        queue = self._queues.setdefault(request.game_id, asyncio.Lock())
        await queue.acquire()
        thread = None
        try:
            if receipt := await self._from_memory(caller, request):
                return pb.SubmitCommandResponse(receipt=receipt)
            thread = asyncio.ensure_future(in_thread())
            # A caller who gives up cannot stop the thread, so the next must still wait for it.
            thread.add_done_callback(partial(_make_way, queue))
            return await asyncio.shield(thread)
        finally:
            if thread is None:
                queue.release()

    async def _from_memory(
        self, caller: Caller, request: pb.SubmitCommandRequest
    ) -> pb.Receipt | None:
        base = self._games.at_hand(request.game_id)
        if base and _is_quick(request, base.game):
            await self._convoy.join(request.game_id)
            work = self._decide(base.game, caller, request)
            if work and not work.pending.snapshots:
                return await self._writer.write_unread(base, caller, request, work)
        return None

    def _decide(self, game: Game, caller: Caller, request: pb.SubmitCommandRequest) -> Work | None:
        if not (held := self._games.grant_cache.known(game, caller)):
            return None
        try:
            command = fit_to_store(request.command)
            builder = submitted(game, held, LedgerPast(_NoLedgers()), request, command)
        except (Refusal, _LooksBack):
            return None
        return Work(builder.game, builder.pending)


def _make_way(queue: asyncio.Lock, thread: asyncio.Future[Any]) -> None:
    queue.release()
    if not thread.cancelled():
        thread.exception()  # Or asyncio would log a refusal that nobody stayed to hear.


def _is_quick(request: pb.SubmitCommandRequest, game: Game) -> bool:
    """A deal may read a catalogue from disk."""
    command = request.command
    return (
        game.play is None
        and command.WhichOneof("kind") in QUICK_KINDS
        and not command.report.HasField("deal")
        and request.ByteSize() <= QUICK_BYTES
    )

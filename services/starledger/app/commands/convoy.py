"""Letting commands that arrive together go on together.

gRPC hands over calls one by one, so each would be decided and committed before the next was seen.
In a convoy they share a transaction, and the processor's caches stay warm for each stage. That
raises a busy server's rate by a third.
"""

import asyncio

LARGEST = 16
QUIET_ROUNDS = 10
"""Of the event loop. A call that is already here takes about five to come through."""
LONGEST_SECONDS = 0.004


class Convoy:
    """It waits only while more keep coming, and never sleeps. It belongs to the event loop."""

    def __init__(self) -> None:
        self._waiting: list[asyncio.Future[None]] = []
        self._quiet_rounds = 0
        self._last_game = ""

    async def join(self, game_id: str) -> None:
        is_alone, self._last_game = game_id == self._last_game, game_id
        if is_alone and not self._waiting:
            return
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._look_round, loop, loop.time() + LONGEST_SECONDS)
        self._waiting.append(leaving := loop.create_future())
        self._quiet_rounds = 0
        await leaving

    def _look_round(self, loop: asyncio.AbstractEventLoop, latest: float) -> None:
        self._quiet_rounds += 1
        has_room = len(self._waiting) < LARGEST and loop.time() < latest
        if has_room and self._quiet_rounds < QUIET_ROUNDS:
            loop.call_soon(self._look_round, loop, latest)
            return
        for leaving in self._waiting:
            if not leaving.cancelled():
                leaving.set_result(None)
        self._waiting.clear()

"""Acting on games that nobody is looking at: passing deadlines, closing votes, waking bots."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app import metrics
from starledger.app.jobs.outages import Outages
from starledger.app.projections.due_times import first_closing
from starledger.app.reading.games import Games
from starledger.app.wall_clock import SECOND, now
from starledger.app.writing.own_commands import OwnCommands
from starledger.common.refusal import Refusal
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.closing_times import closing_times
from starledger.scenarios import scenario_of
from starledger.store.timers import Timer

POLL_SECONDS = 1.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 600
TIMERS_PER_READ = 50
FORGET_EVERY_SECONDS = 60

T = TypeVar("T")
log = logging.getLogger(__name__)


class Timers:
    """One thread reads the earliest rows of a table, so a game that is waiting costs nothing.

    A row only says when to look. The game says what to do, and every server sends the same
    request for a deadline, so it passes once.
    """

    def __init__(
        self, games: Games, own: OwnCommands, outages: Outages, wake_bots: Callable[[Game], None]
    ) -> None:
        self._games, self._own, self._outages, self._wake_bots = games, own, outages, wake_bots
        self._table = games.store.timers
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="timers", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        forgot_at = time.monotonic()
        while not self._stopping.is_set():
            if time.monotonic() >= forgot_at + FORGET_EVERY_SECONDS:
                self._games.forget_unused()
                forgot_at = time.monotonic()
            rest = POLL_SECONDS
            try:
                rest = self._attend_to_earliest()
            except Refusal:
                pass  # The database is away, and the follower has said so.
            except Exception:
                log.exception("The timers could not be read.")
                rest *= 10
            self._stopping.wait(rest)

    def _attend_to_earliest(self) -> float:
        """Returns how long there is nothing more to do, in seconds."""
        self._outages.check(now(), _surviving)
        timers = self._table.next_timers(TIMERS_PER_READ)
        self._outages.note_running(now(), has_timers=bool(timers))
        for timer in timers:
            if (left := timer.due - now()) > 0 or self._stopping.is_set():
                return min(left / SECOND, POLL_SECONDS)
            self._outages.check(now(), _surviving)
            self._attend_to(timer)
            self._outages.note_running(now(), has_timers=True)
        return 0 if timers else POLL_SECONDS

    def _attend_to(self, timer: Timer) -> None:
        """If that moves the game on, the projection replaces the row before it is due again."""
        pause = min(FIRST_RETRY_SECONDS * 2 ** min(timer.tries, 20), LONGEST_RETRY_SECONDS)
        again = now() + pause * SECOND
        closing = _surviving(timer.game_id, partial(self._look_at, timer.game_id))
        self._table.put_off(timer, min(again, closing or again))

    def _look_at(self, game_id: str) -> int | None:
        """Returns when something next closes, if that is still to come."""
        if (current := self._games.current(game_id)) is None:
            return None
        scenario_of(current.game).require_package()
        closing = first_closing(current.game)
        if closing is None or closing > now():
            self._wake_bots(current.game)
            return closing
        self._outages.after_import(current, now())
        self._outages.after_missing_package(current.game, closing, now())
        for number, closes, command in closing_times(current.game):
            if closes.ToMicroseconds() <= now():
                self._close(game_id, (number, closes, command))
        return None

    def _close(self, game_id: str, due: tuple[int, Timestamp, pb.Command]) -> None:
        number, closes, command = due
        request_id = f"deadline {number} {closes.seconds}"
        receipt = self._own.send(
            game_id, request_id, lambda game: command if due in closing_times(game) else None
        )
        if receipt and command.HasField("time_out"):
            metrics.DEADLINES.inc()


def _surviving(game_id: str, job: Callable[[], T]) -> T | None:
    """One game's trouble must not hold up the others."""
    try:
        return job()
    except Refusal as refusal:
        if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
            raise
        log.warning("Game %s cannot be played on. %s", game_id, refusal)
    except Exception:
        log.exception("Game %s cannot be played on.", game_id)
    return None

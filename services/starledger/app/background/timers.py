"""Acting on games that nobody is looking at: passing deadlines, and waking bots."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from starledger import v1 as pb
from starledger.app import metrics
from starledger.app.background.bot_seats import awaited_bot
from starledger.app.caller import Caller
from starledger.app.reading.games import Current, Games
from starledger.app.writing.scribe import Scribe, wall_clock
from starledger.app.writing.writer import Overtaken, Work, Writer
from starledger.domain.game.game import Game
from starledger.domain.game.refusal import Refusal
from starledger.domain.scenarios import scenario_of
from starledger.store.agenda import Timer

SECOND = 10**6
POLL_SECONDS = 1.0
BOT_GRACE_SECONDS = 2
"""The server that asked a bot has so long to play it, before the others are set to."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 600
TIMERS_PER_READ = 50
FORGET_EVERY_SECONDS = 60

log = logging.getLogger(__name__)


def now() -> int:
    """In microseconds since 1970."""
    return wall_clock().ToMicroseconds()


def _deadline(game: Game) -> int | None:
    play = game.play
    if play and play.prompts and play.wait.HasField("deadline") and not game.incomplete:
        return -(-play.wait.deadline.ToNanoseconds() // 1000)
    return None


def due_time(game: Game) -> int | None:
    """When a server must look at a game, if nothing else happens in it."""
    for_bots = awaited_bot(game) and game.update_time.ToMicroseconds() + BOT_GRACE_SECONDS * SECOND
    return min(filter(None, (_deadline(game), for_bots)), default=None)


class Timers:
    """One thread reads the earliest rows of a table, so a game that is waiting costs nothing.

    A row only says when to look. The game says what to do, and every server sends the same
    request for a deadline, so it passes once.
    """

    def __init__(self, games: Games, writer: Writer, wake_bots: Callable[[Game], None]) -> None:
        self._games, self._writer, self._wake_bots = games, writer, wake_bots
        self._agenda = games.store.agenda
        self._caller = Caller(games.key.secret_for("deadlines"))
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
        timers = self._agenda.next_timers(TIMERS_PER_READ)
        for timer in timers:
            if (left := timer.due - now()) > 0 or self._stopping.is_set():
                return min(left / SECOND, POLL_SECONDS)
            self._attend_to(timer)
        return 0 if timers else POLL_SECONDS

    def _attend_to(self, timer: Timer) -> None:
        """If that moves the game on, the projection replaces the row before it is due again."""
        pause = min(FIRST_RETRY_SECONDS * 2 ** min(timer.tries, 20), LONGEST_RETRY_SECONDS)
        again, deadline = now() + pause * SECOND, None
        try:
            deadline = self._look_at(timer.game_id)
        except Refusal as refusal:
            if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
                raise
            log.warning("Game %s cannot be played on. %s", timer.game_id, refusal)
        except Exception:
            log.exception("Game %s cannot be played on.", timer.game_id)
        self._agenda.put_off(timer, min(again, deadline or again))

    def _look_at(self, game_id: str) -> int | None:
        """Returns its deadline, if that is still to come."""
        if (current := self._games.current(game_id)) is None:
            return None
        game, deadline = current.game, _deadline(current.game)
        if game.play and deadline and deadline <= now():
            self._time_out(game_id, game.play.wait)
            return None
        self._wake_bots(game)
        return deadline

    def _time_out(self, game_id: str, wait: pb.Wait) -> None:
        request = pb.SubmitCommandRequest(game_id=game_id, request_id=f"deadline {wait.prompt}")

        def plan(current: Current | None) -> Work:
            assert current, "Games are never deleted."
            game = current.game
            if not game.play or not game.play.prompts or game.play.wait != wait:
                raise Overtaken
            past = self._games.past(game)
            scribe = Scribe(game, scenario_of(game), past, pb.Actor(), request.request_id)
            scribe.write(pb.Command(time_out=pb.TimeOut(prompt=wait.prompt)))
            return Work(scribe.game, scribe.pages)

        with suppress(Overtaken):
            self._writer.write(game_id, self._caller, request, plan)
            metrics.DEADLINES.inc()

"""Noticing time in which nobody could reach a game, and giving it back."""

from collections.abc import Callable
from functools import partial

from starledger import v1 as pb
from starledger.app.projections.due_times import first_closing
from starledger.app.reading.games import Current, Games
from starledger.app.wall_clock import SECOND
from starledger.app.writing.own_commands import OwnCommands
from starledger.common.clock import DAY, MINUTE
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.closing_times import closing_times

NOTE_EVERY, SHORTEST_OUTAGE = SECOND * 9 // 10, 2 * SECOND
NEGLIGIBLE = 20
"""A game with so many times an outage still to go can spare it, so a restart writes little."""


class Outages:
    """Times are in microseconds since 1970.

    While any game has a timer, every server notes in the store each second that it is running. A
    gap is an outage, whether the servers were stopped, killed, asleep or cut off from the store.
    """

    def __init__(self, games: Games, own: OwnCommands, catch_up: Callable[[], None]) -> None:
        self._games, self._own, self._catch_up = games, own, catch_up
        self._table = games.store.timers
        self._last_ran = self._last_noted = 0

    def check(self, now: int, for_game: Callable[[str, Callable[[], None]], object]) -> None:
        """Call this before acting on any timer. `for_game` runs a job, and survives its failure."""
        if now - self._last_ran <= SHORTEST_OUTAGE:
            return
        began = max(self._last_ran, self._table.last_running())
        if now - began > SHORTEST_OUTAGE:
            self._catch_up()
            for game_id in self._table.games_due_by(now + NEGLIGIBLE * (now - began)):
                for_game(game_id, partial(self._give_back, game_id, began, now))

    def note_running(self, now: int, *, has_timers: bool) -> None:
        if has_timers and now - self._last_noted >= NOTE_EVERY:
            self._table.note_running(now)
            self._last_noted = now
        self._last_ran = now

    def _give_back(self, game_id: str, began: int, ended: int) -> None:
        if (current := self._games.current(game_id)) is None:
            return
        number = current.game.commits
        while number > 1 and self._body(game_id, number).time.ToMicroseconds() >= ended:
            number -= 1
        last = self._body(game_id, number)
        # A store from 0.1.0, or a copy, has no note of running. Its game's last commit is one.
        lost = ended - max(began, last.time.ToMicroseconds())
        closing = (time.ToMicroseconds() for _, time, _ in closing_times(current.game))
        if any(time <= ended + NEGLIGIBLE * lost for time in closing):
            self._put_off(last, began, ended)

    def after_import(self, current: Current, now: int) -> None:
        """Nobody could answer while a game was in a file. Call this when something falls due."""
        if imported := current.signed_head.imported_commits:
            self._put_off(self._body(current.game.id, imported), 0, now, "import")

    def after_missing_package(self, game: Game, closing: int, now: int) -> None:
        """Nothing closes while a game's package is missing, and nobody can answer. They get a day.

        Any other outage has been given back by now, so only this leaves a closing long overdue.
        """
        overdue = (now - closing) // SECOND
        if game.created.HasField("package") and overdue > MINUTE:
            command = pb.Command(
                give_back_time=pb.GiveBackTime(seconds=overdue + DAY, after=game.events)
            )
            self._own.send(
                game.id,
                f"package {closing}",
                lambda x: command if first_closing(x) == closing else None,
            )

    def _put_off(self, last: pb.CommitBody, began: int, ended: int, cause: str = "outage") -> None:
        """`last` is the game's last commit before the time ended."""
        began = max(began, last.time.ToMicroseconds())
        after = last.first_event + len(last.events) - 1
        outage = pb.GiveBackTime(seconds=-((began - ended) // SECOND), after=after)

        def command_for(game: Game) -> pb.Command | None:
            closing = (x for number, x, _ in closing_times(game) if number <= after)
            was_waiting = any(time.ToMicroseconds() >= began for time in closing)
            return pb.Command(give_back_time=outage) if was_waiting else None

        if ended - began > SHORTEST_OUTAGE:
            self._own.send(last.game_id, f"{cause} {began}", command_for)

    def _body(self, game_id: str, number: int) -> pb.CommitBody:
        return pb.CommitBody.FromString(self._games.commit(game_id, number).body)

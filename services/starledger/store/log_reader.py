"""The application's notification log: the commits of all games, in the order of their storing."""

from typing import NamedTuple

from eventsourcing.persistence import Tracking

from starledger.store.application import GameApplication
from starledger.store.database import Database

STRETCH_GAMES, STRETCH_COMMITS = 256, 2048


class Stretch(NamedTuple):
    """A run of the log. Its followers want a game's latest state, and not each step to it."""

    start: int
    """The position that it follows."""
    last_commits: dict[str, int]
    """Of each game that it touches."""
    tracking: Tracking
    """Where it ends."""
    is_last: bool


class LogReader:
    """The library's subscriptions do not work on SQLite, and do not reconnect on PostgreSQL."""

    def __init__(self, application: GameApplication, database: Database) -> None:
        self._application, self._database = application, database

    def end(self) -> int:
        with self._database.guarded():
            return self._application.recorder.max_notification_id() or 0

    def after(self, position: int) -> Stretch:
        """It ends at the end of the log, or once it has many games or many commits."""
        log, reached = self._application.notification_log, position
        last_commits: dict[str, int] = {}
        is_last = False
        while (
            not is_last
            and len(last_commits) < STRETCH_GAMES
            and reached - position < STRETCH_COMMITS
        ):
            with self._database.guarded():
                section = log.select(start=reached + 1, limit=log.section_size)
            for each in section:
                last_commits[str(each.originator_id)], reached = each.originator_version, each.id
            is_last = len(section) < log.section_size
        return Stretch(position, last_commits, Tracking(self._application.name, reached), is_last)

    def await_commit(self, seconds: float) -> None:
        self._database.await_commit(seconds)

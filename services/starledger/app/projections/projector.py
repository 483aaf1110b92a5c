"""The projections across games: the game list, records, timers, notices and leagues' results."""

import threading
from functools import partial

from eventsourcing.dispatch import singledispatchmethod
from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection

from starledger import v1 as pb
from starledger.app.projections.channel_news import for_channels
from starledger.app.projections.due_times import due_time
from starledger.app.projections.league_results import LeagueFollower
from starledger.app.projections.notices import addressed
from starledger.app.projections.player_records import results_of
from starledger.app.reading import views
from starledger.app.reading.games import Current, Games, unless_damaged
from starledger.app.reading.leagues import Leagues
from starledger.store.application import GameApplication
from starledger.store.listing import ListedGame, Listing
from starledger.store.log_reader import Stretch


def _listed(games: Games, current: Current) -> ListedGame:
    game, summary = current.game, views.summary(current.game)
    results = list(results_of(games, current, summary))
    notices = [*addressed(games, game), *for_channels(games, game)]
    return ListedGame(summary, list(game.grants), results, due_time(game), notices)


class Projector(Projection[Listing]):
    def __init__(self, games: Games, leagues: Leagues) -> None:
        super().__init__(games.store.listing)
        self._games = games
        self._store = games.store
        self._league_follower = LeagueFollower(games, leagues)
        self._lock = threading.RLock()
        self._is_backlog = False

    def _position(self) -> int:
        return self.view.max_tracking_id(GameApplication.name) or 0

    def catch_up(self) -> None:
        with self._lock:
            end = self._store.log.end()
            self._is_backlog = not self._position()
            while (position := self._position()) < end:
                stretch = self._store.log.after(position)
                self._is_backlog |= stretch.tracking.notification_id < end
                self.process_event(stretch, stretch.tracking)

    @singledispatchmethod
    def process_event(self, domain_event: Stretch, tracking: Tracking) -> None:
        """Each game that the log touches is listed afresh, so corrections need no special care."""
        keep = not self._is_backlog  # That would push the games in use out of memory.
        touched = domain_event.last_commits
        listed = (unless_damaged(x, partial(self._load, x, keep=keep)) for x in touched)
        games = list(filter(None, listed))
        followed = self._league_follower.after(touched, keep=keep)
        self.view.replace_games(games, domain_event.start, tracking, followed)

    def _load(self, game_id: str, *, keep: bool) -> ListedGame | None:
        current = self._games.current(game_id, keep=keep)
        return _listed(self._games, current) if current else None

    def open_prompts(self, digest: str, all_seats: bool) -> list[pb.Notice]:
        """They are read again if a rebuild was under way."""
        end = self._store.log.end()
        while True:
            self.catch_up()
            notices = self._store.timers.open_prompts(digest, all_seats=all_seats)
            if self._position() >= end:
                return notices

    def rebuild(self) -> int:
        """Returns the number of games."""
        with self._lock:
            self.view.clear()
            self.catch_up()
        return self.view.count()

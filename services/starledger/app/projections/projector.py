"""The projections across games: the game list, the player records, timers and notices."""

import logging
import threading

from starledger import v1 as pb
from starledger.app.projections.due_times import due_time
from starledger.app.projections.notices import addressed
from starledger.app.projections.player_records import results_of
from starledger.app.reading import views
from starledger.app.reading.games import Current, Games
from starledger.common.refusal import Refusal
from starledger.store.listing import ListedGame

log = logging.getLogger(__name__)


def _listed(games: Games, current: Current) -> ListedGame:
    game, summary = current.game, views.summary(current.game)
    results = list(results_of(games, current, summary))
    return ListedGame(
        summary, list(game.grants), results, due_time(game), list(addressed(games, game))
    )


class Projections:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._store = games.store
        self._listing = games.store.listing
        self._lock = threading.RLock()

    def catch_up(self) -> None:
        """Each game that the log touches is listed afresh, so corrections need no special care."""
        with self._lock:
            end = self._store.log.end()
            is_backlog = False
            while (position := self._listing.position()) < end:
                game_ids, reached = self._store.log.changed_games(position)
                is_backlog = is_backlog or reached < end
                games = filter(None, (self._load(each, keep=not is_backlog) for each in game_ids))
                self._listing.advance(position, max(reached, position + 1), list(games))

    def _load(self, game_id: str, *, keep: bool) -> ListedGame | None:
        try:
            current = self._games.current(game_id, keep=keep)
            return _listed(self._games, current) if current else None
        except Refusal as refusal:
            if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
                raise
            log.warning("Game %s cannot be listed. %s", game_id, refusal)
        except Exception:
            log.exception("Game %s cannot be listed.", game_id)
        return None

    def open_prompts(self, digest: str, all_seats: bool) -> list[pb.Notice]:
        """They are read again if a rebuild was under way."""
        end = self._store.log.end()
        while True:
            self.catch_up()
            notices = self._store.timers.open_prompts(digest, all_seats=all_seats)
            if self._listing.position() >= end:
                return notices

    def rebuild(self) -> int:
        """Returns the number of games."""
        with self._lock:
            self._listing.clear()
            self.catch_up()
        return self._listing.count()

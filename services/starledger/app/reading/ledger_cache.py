"""The ledgers that a server keeps in memory, so that reads of a game's past share the work."""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.scoring.ledger_reader import LedgerReader
from starledger.scenarios import scenario_of
from starledger.store.store import Store

MOST_EVENTS = 40_000
"""A ledger takes one or two kilobytes for each event."""


class _Games(Protocol):
    store: Store

    def after_commit(self, game_id: str, commits: int) -> Game: ...


class _StoredCommits(NamedTuple):
    games: _Games
    game_id: str

    def state_by(self, event: int) -> Game:
        commits = event and self.games.store.commit_holding(self.game_id, event) - 1
        return self.games.after_commit(self.game_id, commits)

    def between(self, after: int, until: int) -> Iterable[pb.Commit]:
        return self.games.store.commits(self.game_id, after, until)


class LedgerCache:
    """It keeps the ledger that was last asked for, and the most recent others up to a limit."""

    def __init__(self, games: _Games) -> None:
        self._games = games
        self._readers: OrderedDict[str, LedgerReader] = OrderedDict()
        self._used: set[str] = set()
        self._lock = threading.Lock()

    def reader(self, game: Game) -> LedgerReader:
        with self._lock:
            reader = self._readers.pop(game.id, None) or LedgerReader(
                _StoredCommits(self._games, game.id), scenario_of(game), is_shared=True
            )
            excess = sum(map(_weight, self._readers.values())) - MOST_EVENTS
            while excess > 0:
                excess -= _weight(self._readers.popitem(last=False)[1])
            self._readers[game.id] = reader
            self._used.add(game.id)
        return reader

    def doubt_snapshots(self, game_id: str) -> None:
        """Forget a ledger that began from a snapshot. A whole one rests on the commits alone."""
        with self._lock:
            reader = self._readers.get(game_id)
            if reader and not ((kept := reader.kept) and kept.is_whole):
                del self._readers[game_id]

    def forget_unused(self) -> None:
        """Those that have not been asked for since the last call."""
        with self._lock:
            used, self._used = self._used, set()
            for game_id in self._readers.keys() - used:
                del self._readers[game_id]


def _weight(reader: LedgerReader) -> int:
    """In events. Even the shortest ledger holds a state of the game."""
    kept = reader.kept
    return 100 + (kept.game.events - kept.timeline.after_event if kept else 0)

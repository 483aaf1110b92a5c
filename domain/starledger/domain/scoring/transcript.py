"""A game's commits in memory, with bookmarks so that any part is quick to reach."""

from bisect import bisect_right
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.ledger_reader import LedgerReader

EVENTS_PER_BOOKMARK = 200


class _End(NamedTuple):
    commits: int
    events: int
    hash: bytes


class Transcript:
    def __init__(self, game_id: str, scenario: Scenario) -> None:
        self.scenario = scenario
        self.commits: list[pb.Commit] = []
        self._bookmarks = [Game(game_id)]
        self._end = _End(0, 0, self._bookmarks[0].hash)
        self._reader = LedgerReader(self, scenario, is_shared=False)

    def add(self, commit: pb.Commit, after: Game) -> None:
        self.commits.append(commit)
        self._end = _End(after.commits, after.events, after.hash)
        if after.events >= self._bookmarks[-1].events + EVENTS_PER_BOOKMARK:
            self._bookmarks.append(after.copy())

    def after_commit(self, commits: int) -> Game:
        nearest = bisect_right(self._bookmarks, commits, key=lambda game: game.commits) - 1
        game = self._bookmarks[nearest].copy()
        for commit in self.commits[game.commits : commits]:
            game.follow(commit)
        return game

    def commit_holding(self, event: int) -> pb.CommitBody:
        read = pb.CommitBody.FromString
        after = bisect_right(self.commits, event, key=lambda each: read(each.body).first_event)
        return read(self.commits[after - 1].body)

    def state_by(self, event: int) -> Game:
        nearest = event and bisect_right(self._bookmarks, event, key=lambda game: game.events) - 1
        return self._bookmarks[nearest].copy()

    def between(self, after: int, until: int) -> list[pb.Commit]:
        return self.commits[after:until]

    def ledger(self, until: Game | None = None) -> Ledger:
        """The whole history. It holds only until the next ledger or past is asked for."""
        return self._reader.read(until or self._end)

    def past(self) -> LedgerPast:
        return LedgerPast(self._reader.ever_longer(self._end))

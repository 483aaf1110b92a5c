"""A game's commits in memory, with bookmarks so that any part is quick to reach."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.timeline import OutOfReach

EVENTS_PER_BOOKMARK = 200


class Transcript:
    def __init__(self, game_id: str, scenario: Scenario) -> None:
        self.scenario = scenario
        self.commits: list[pb.Commit] = []
        self._bookmarks = [Game(game_id)]

    def add(self, commit: pb.Commit, after: Game) -> None:
        self.commits.append(commit)
        if after.events >= self._bookmarks[-1].events + EVENTS_PER_BOOKMARK:
            self._bookmarks.append(after.copy())

    def after_commit(self, commits: int) -> Game:
        nearest = bisect_right(self._bookmarks, commits, key=lambda game: game.commits) - 1
        game = self._bookmarks[nearest].copy()
        for commit in self.commits[game.commits : commits]:
            game.follow(commit)
        return game

    def ledger(self, until: Game | None = None, bookmark: int = 0) -> Ledger:
        ledger = Ledger(self._bookmarks[bookmark].copy(), self.scenario)
        for commit in self.commits[ledger.game.commits : until.commits if until else None]:
            ledger.follow(commit, until.events if until else None)
        return ledger

    def _ever_longer_ledgers(self) -> Iterator[Ledger]:
        reach = 1
        while reach < len(self._bookmarks):
            with suppress(OutOfReach):  # A correction in this stretch may reach further back.
                yield self.ledger(bookmark=-reach)
            reach *= 4
        yield self.ledger()

    def past(self) -> LedgerPast:
        return LedgerPast(self._ever_longer_ledgers())

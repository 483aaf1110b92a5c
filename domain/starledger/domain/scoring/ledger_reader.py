"""Reading a game's ledger no further back than a question needs, and reading no commit twice."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Protocol

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import BrokenChain
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.timeline import OutOfReach

FIRST_REACH = 100
"""In events. Each further try goes eight times as far back."""


class Commits(Protocol):
    """Where one game's commits are found."""

    def state_by(self, event: int) -> Game:
        """A fresh state, after a whole commit, that has no more events than this."""

    def between(self, after: int, until: int) -> Iterable[pb.Commit]: ...


class End(Protocol):
    """Where a ledger is to end. A state of the game is one."""

    @property
    def commits(self) -> int: ...

    @property
    def events(self) -> int: ...

    @property
    def hash(self) -> bytes: ...


class LedgerReader:
    """It keeps the latest ledger that it has read, and reads on from there."""

    def __init__(self, source: Commits, scenario: Scenario, *, is_shared: bool) -> None:
        """If it `is_shared` between threads, it never changes a ledger that it has handed out."""
        self._source, self._scenario, self._is_shared = source, scenario, is_shared
        self.kept: Ledger | None = None

    def ever_longer(self, end: End) -> Iterator[Ledger]:
        """For a `LedgerPast`. The last is whole."""
        reach = FIRST_REACH
        while reach < end.events:
            with suppress(OutOfReach):  # A correction among these events may reach further back.
                yield self.read(end, end.events - reach)
            reach *= 8
        yield self.read(end)

    def read(self, end: End, after_event: int = 0) -> Ledger:
        """A ledger that has at least the events after this one."""
        kept = self.kept
        if kept and _is_worth_reading_on(kept, after_event, end):
            if (kept.game.events, kept.game.hash) == (end.events, end.hash):
                return kept
            self.kept = kept if self._is_shared else None
            try:
                return self._read_on(kept.copy() if self._is_shared else kept, end)
            except (OutOfReach, BrokenChain):  # It starts too late, or the game was rolled back.
                self.kept = None
        return self._read_on(Ledger(self._source.state_by(after_event), self._scenario), end)

    def _read_on(self, ledger: Ledger, end: End) -> Ledger:
        for commit in self._source.between(ledger.game.commits, end.commits):
            ledger.follow(commit, until=end.events)
        if ledger.game.hash != end.hash:
            raise BrokenChain("some of it is missing")
        kept = self.kept
        if not ledger.ends_in_mid_commit and not (kept and kept.game.events > end.events):
            self.kept = ledger
        return ledger


def _is_worth_reading_on(kept: Ledger, after_event: int, end: End) -> bool:
    """Not if the unwanted events on the way are more than those that it would save reading."""
    first, last = kept.timeline.after_event, kept.game.events
    return first <= after_event and last <= end.events and after_event - last <= last - first

"""The games that a server keeps in memory, bounded by their weight."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.game.snapshot import take_snapshot

MOST_BYTES = 96 * 2**20
LATEST_COMMITS, LATEST_BYTES = 4, 2**16

# A state takes about this much memory: so much for any, and so much for each byte of its snapshot.
_BASE_BYTES, _SWELLING = 2**16, 12
_WEIGH_AFTER_BYTES = 2**13


class Current(NamedTuple):
    """A committed state. Nobody changes it: a command works on a copy."""

    game: Game
    signed_head: pb.SignedHead
    latest: Sequence[pb.Commit] = ()
    """Its last commits, as far as they are at hand. They spare watchers a read of the store."""

    @property
    def has_talk(self) -> bool:
        bodies = (pb.CommitBody.FromString(each.body) for each in self.latest if each.envelopes)
        return any(body.command.HasField("talk") for body in bodies)

    def hash_after(self, commits: int) -> bytes | None:
        """If that commit is at hand."""
        if (back := self.game.commits - commits) == 0:
            return self.game.hash
        return self.latest[-1 - back].hash if 0 < back < len(self.latest) else None


class _Kept(NamedTuple):
    current: Current
    weighed: int
    """The size of its snapshot. That is too slow to take for each command."""
    since: int
    """The size of its commits since then."""

    @property
    def weight(self) -> int:
        return _BASE_BYTES + _SWELLING * (self.weighed + self.since)


def _kept(current: Current, before: _Kept | None) -> _Kept:
    news = current.latest
    if before and before.current.game.commits + len(news) == current.game.commits:
        earlier = (
            before.current.latest if before.current.game.erasures == current.game.erasures else ()
        )
        current = current._replace(latest=last_few([*earlier, *news]))
        since = before.since + sum(map(pb.Commit.ByteSize, news))
        if since < _WEIGH_AFTER_BYTES:
            return _Kept(current, before.weighed, since)
    else:
        current = current._replace(latest=last_few(news))
    return _Kept(current, take_snapshot(current.game).ByteSize(), 0)


def last_few(commits: Sequence[pb.Commit]) -> Sequence[pb.Commit]:
    few = commits[-LATEST_COMMITS:]
    while sum(map(pb.Commit.ByteSize, few)) > LATEST_BYTES:
        few = few[1:]
    return few


class GameCache:
    """The game that has gone longest unchanged is the first to leave. Readers take no lock."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, _Kept] = OrderedDict()
        self._weight = 0
        self._used: set[str] = set()
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[str]:
        with self._lock:
            return iter(list(self._games))

    def __len__(self) -> int:
        return len(self._games)

    def get(self, game_id: str) -> Current | None:
        if (kept := self._games.get(game_id)) is None:
            return None
        self._used.add(game_id)
        return kept.current

    def put(self, current: Current) -> Current:
        game_id = current.game.id
        before = self._games.get(game_id)
        if before and before.current.signed_head == current.signed_head:
            return before.current  # A reader and the writer may both bring it.
        kept = _kept(current, before)
        with self._lock:
            replaced = self._games.get(game_id)
            self._games[game_id] = kept
            self._games.move_to_end(game_id)
            self._weight += kept.weight - (replaced.weight if replaced else 0)
            self._used.add(game_id)
            while self._weight > MOST_BYTES:
                self._remove(next(iter(self._games)))
        return kept.current

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._remove(game_id)

    def forget_unused(self) -> None:
        """Those that have not been asked for since the last call. Games by post sit for days."""
        with self._lock:
            used, self._used = self._used, set()
            for game_id in self._games.keys() - used:
                self._remove(game_id)

    def _remove(self, game_id: str) -> None:
        self._used.discard(game_id)
        if kept := self._games.pop(game_id, None):
            self._weight -= kept.weight

"""The `eventsourcing` application, in that library's functional style.

Its aggregate is a `Game`, and `project_game` rebuilds one. What the library calls a domain event
is, here, a whole commit: a command and all that came of it, which the hash chain seals as one.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from sys import getsizeof
from typing import Any, NamedTuple

from eventsourcing.application import Application
from eventsourcing.persistence import (
    ApplicationRecorder,
    EventStore,
    JSONTranscoder,
    Mapper,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType
from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.game.snapshot import restore
from starledger.store.database import Database

PAGE_BYTES = 2**20


class Committed(NamedTuple):
    originator_id: str
    originator_version: int
    commit: pb.Commit


@dataclass
class Pending:
    """Commits to save together. The library is slow to tell what each thing that it saves is."""

    commits: list[Committed]
    id: str = ""
    version: int = 0

    def collect_events(self) -> list[Committed]:
        return self.commits


class Snapshot(NamedTuple):
    originator_id: str
    originator_version: int
    state: pb.Snapshot


class SpoiledSnapshot(Exception):
    """A snapshot is not as it was written."""


def project_game(
    game: Game | None,
    events: Iterable[Committed | Snapshot],
    follow: Callable[[Game, pb.Commit], None] = Game.follow,
) -> Game | None:
    for event in events:
        if isinstance(event, Snapshot):
            game = restore(event.state)
        else:
            game = game or Game(event.originator_id)
            follow(game, event.commit)
    return game


class _CommitMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        game_id, number, commit = domain_event
        return StoredEvent(game_id, number, "starledger.v1.Commit", commit.SerializeToString())

    def to_domain_event(self, stored_event: StoredEvent) -> Committed:
        try:
            commit = pb.Commit.FromString(stored_event.state)
        except (DecodeError, TypeError):
            commit = pb.Commit()  # The chain will refuse it, and say where.
        fields = stored_event.originator_id, stored_event.originator_version, commit
        return tuple.__new__(Committed, fields)  # Three times as quick as Committed(...).


class _SnapshotMapper(Mapper[str]):
    """A snapshot is stored behind its own SHA-256, since nothing else would show a flipped bit."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        game_id, number, snapshot = domain_event
        state = snapshot.SerializeToString()
        return StoredEvent(
            game_id, number, "starledger.v1.Snapshot", sha256(state).digest() + state
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Snapshot:
        key = str(stored_event.originator_id), stored_event.originator_version
        state = stored_event.state
        if not isinstance(state, bytes) or sha256(state[32:]).digest() != state[:32]:
            raise SpoiledSnapshot
        snapshot = pb.Snapshot.FromString(state[32:])
        if (snapshot.head.game_id, snapshot.head.commits) != key:
            raise SpoiledSnapshot
        return Snapshot(*key, snapshot)


class _PagedEventStore(EventStore[str]):
    """The library's reads all that is asked for at once, and a game can be hundreds of megabytes.

    The pages grow, since some readers stop after one commit and others want all.
    """

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Any]:
        assert (desc, limit) == (False, None), "Commits are read forward, until the reader stops."
        size = 8
        while lte is None or (gt or 0) < lte:
            page = self.recorder.select_events(originator_id, gt=gt, lte=lte, limit=size)
            yield from map(self.mapper.to_domain_event, page)
            if len(page) < size:
                return
            gt = page[-1].originator_version
            size = min(8 * size, 1 + size * PAGE_BYTES // sum(getsizeof(x.state) for x in page))


class GameApplication(Application[str]):
    name = "games"
    log_section_size = 128
    snapshots: EventStore[str]

    def __init__(self, database: Database) -> None:
        self._database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The library would read the process's environment too, and some settings lose rows."""
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y"})

    def construct_mapper(self) -> Mapper[str]:
        return _CommitMapper(JSONTranscoder())

    def construct_recorder(self) -> ApplicationRecorder:
        return self._database.recorder

    def construct_event_store(self) -> EventStore[str]:
        return _PagedEventStore(self.mapper, self.recorder)

    def construct_snapshot_store(self) -> EventStore[str]:
        return EventStore(_SnapshotMapper(JSONTranscoder()), self._database.snapshots)

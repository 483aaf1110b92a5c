"""The eventsourcing application: one stored row for each commit, in protobuf."""

from dataclasses import dataclass
from hashlib import sha256

from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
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
from starledger.store.database import Database

COMMIT_TOPIC = "starledger.v1.Commit"
SNAPSHOT_TOPIC = "starledger.v1.Snapshot"


@dataclass(frozen=True, slots=True)
class CommitRow:
    originator_id: str
    originator_version: int
    commit: pb.Commit


@dataclass(frozen=True, slots=True)
class SnapshotRow:
    originator_id: str
    originator_version: int
    snapshot: pb.Snapshot


class SpoiledSnapshot(Exception):
    """A snapshot is not as it was written."""


def read_commit(state: bytes) -> pb.Commit:
    try:
        return pb.Commit.FromString(state)
    except (DecodeError, TypeError):
        return pb.Commit()  # The chain will refuse it, and say where.


class _CommitMapper(Mapper[str]):
    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, CommitRow)
        key = domain_event.originator_id, domain_event.originator_version
        return StoredEvent(*key, COMMIT_TOPIC, domain_event.commit.SerializeToString())

    def to_domain_event(self, stored_event: StoredEvent) -> CommitRow:
        key = str(stored_event.originator_id), stored_event.originator_version
        return CommitRow(*key, read_commit(stored_event.state))


class _SnapshotMapper(Mapper[str]):
    """A snapshot is stored behind its own SHA-256, since nothing else would show a flipped bit."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, SnapshotRow)
        key = domain_event.originator_id, domain_event.originator_version
        encoded = domain_event.snapshot.SerializeToString()
        return StoredEvent(*key, SNAPSHOT_TOPIC, sha256(encoded).digest() + encoded)

    def to_domain_event(self, stored_event: StoredEvent) -> SnapshotRow:
        key = str(stored_event.originator_id), stored_event.originator_version
        state = stored_event.state
        if not isinstance(state, bytes) or sha256(state[32:]).digest() != state[:32]:
            raise SpoiledSnapshot
        snapshot = pb.Snapshot.FromString(state[32:])
        if (snapshot.head.game_id, snapshot.head.commits) != key:
            raise SpoiledSnapshot
        return SnapshotRow(*key, snapshot)


class GameApplication(Application[str]):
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
        return self._database.log

    def construct_snapshot_store(self) -> EventStore[str]:
        return EventStore(_SnapshotMapper(JSONTranscoder()), self._database.snapshots)

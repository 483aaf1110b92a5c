"""What the two databases have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from eventsourcing.persistence import (
    AggregateRecorder,
    PersistenceError,
    ProcessRecorder,
)

from starledger import v1 as pb
from starledger.common.refusal import Refusal

COMMITS = "commits"
SNAPSHOTS = "snapshots"
LIBRARY_TABLES = {COMMITS, SNAPSHOTS, "tracking"}
APPEND_ONLY = (COMMITS, "commit_index", "credentials")
REFUSAL = "the Starledger record is append-only"
# An erased row stays. Deleting it would move its neighbours, and SQLite can leave copies of those.
OVER_OLD_TALK = "ON CONFLICT (game_id, number) DO UPDATE SET contents = excluded.contents"


@dataclass(frozen=True)
class Sql:
    """A cursor that takes `?` placeholders on either database."""

    cursor: Any
    placeholder: str

    def run(self, statement: str, *values: object) -> None:
        self.cursor.execute(statement.replace("?", self.placeholder), values)

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        if every := list(rows):
            self.cursor.executemany(statement.replace("?", self.placeholder), every)

    def rows(self, statement: str, *values: object) -> list[Any]:
        self.run(statement, *values)
        return list(self.cursor.fetchall())

    def changes(self, statement: str, *values: object) -> bool:
        """Run it, and say whether any row changed."""
        self.run(statement, *values)
        return bool(self.cursor.rowcount)

    def take_turns(self) -> None:
        """A write that changes nothing, but holds a lock on either database until the commit."""
        self.run("UPDATE settings SET value = value WHERE name = 'schema'")


class SideRows(NamedTuple):
    """What a recorder stores beside a group of commits, in the same transaction."""

    heads: list[tuple[str, bytes | None, bytes]]
    """Each game, with the signed head that it must still have, if it is not new, and its next."""
    commit_index: list[Sequence[object]]
    credentials: list[Sequence[object]]
    talk: list[tuple[str, int, bytes | None]]
    """A game, a commit, and the contents of its envelope of talk. None erases them."""


class Database(ABC):
    name: str
    """For messages. It has no password in it."""
    is_postgresql: bool
    bytes_type: str
    log_place: str
    """The column that numbers the rows of the log."""
    recorder: ProcessRecorder
    """Its `insert_events` also takes `side_rows`, and raises IntegrityError if a head has moved.

    Rows of the log become visible in the order of their ids, so that its readers miss none.
    """
    snapshots: AggregateRecorder

    @abstractmethod
    def setting_up(self) -> AbstractContextManager[Sql]:
        """A transaction under a lock, since servers that start together would trip each other."""

    @abstractmethod
    def tables(self, sql: Sql) -> set[str]:
        """The names of all that are in the store's file or schema, whoever made them."""

    @abstractmethod
    def create_log(self, sql: Sql) -> None:
        """Create those of the library's tables that are missing."""

    def limit_waits(self) -> None:  # noqa: B027  SQLite's are limited already.
        """From now on, refuse rather than wait long for an answer."""

    def wipe(self) -> bool:
        """Remove what the database keeps of overwritten rows. False if that must be tried again."""
        return True  # PostgreSQL's vacuum does it, in its own time.

    @abstractmethod
    def make_append_only(self, sql: Sql, table: str) -> None:
        """Make a table refuse updates and deletes."""

    @abstractmethod
    def query(self, statement: str, *values: object) -> list[Any]:
        """This and `transaction` are `guarded`."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Sql]: ...

    @abstractmethod
    def await_commit(self, seconds: float) -> None:
        """Return within about this time, and sooner if another server may have committed."""

    @abstractmethod
    def close(self) -> None: ...

    def unavailable(self, cause: object) -> Refusal:
        first_line = str(cause).strip().partition("\n")[0]
        message = f"The database {self.name} cannot be used: {first_line.rstrip('.')}."
        return Refusal(pb.REASON_STORE_UNAVAILABLE, message)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """The library's errors become STORE_UNAVAILABLE."""
        try:
            yield
        except PersistenceError as error:
            raise self.unavailable(error) from error

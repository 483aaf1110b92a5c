"""Copying everything that cannot be made again, from a store of either kind to a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from starledger import v1 as pb
from starledger.common.refusal import Refusal, bad_value
from starledger.store import schema
from starledger.store.database import Database, Sql
from starledger.store.postgres import Postgres
from starledger.store.sharing import opened_alone
from starledger.store.sqlite_file import open_file
from starledger.store.store import open_database

ROWS_AT_A_TIME = 200

# The log keeps its order, which is the feed's, but not its numbers.
COPIED = {
    "commits": "SELECT originator_id, originator_version, topic, state FROM commits ORDER BY {}",
    "talk": "SELECT * FROM talk WHERE contents IS NOT NULL",
    **{
        table: f"SELECT * FROM {table}"
        for table in (
            *("commit_index", "heads", "handovers", "credentials"),
            *("webhooks", "deliveries", "pauses"),
        )
    },
}


@dataclass(frozen=True)
class _Side:
    """One transaction, on a connection of its own."""

    database: Database
    connection: Any

    @property
    def name(self) -> str:
        return self.database.name

    @property
    def sql(self) -> Sql:
        return Sql(self.connection.cursor(), "%s" if self.database.is_postgresql else "?")

    def tables(self) -> set[str]:
        return self.database.tables(self.sql)

    def version(self) -> int:
        return schema.version_of(self.sql, self.tables(), self.name)

    def public_key(self) -> str | None:
        rows = self.sql.rows("SELECT value FROM settings WHERE name = 'public_key'")
        return rows[0]["value"] if rows else None

    def read(self, select: str) -> Iterator[tuple[list[str], list[Any]]]:
        """Its columns and some of its rows, until there are no more."""
        # Without a name, PostgreSQL's cursor would fetch the whole table at once.
        named = {"name": "copying", "row_factory": tuple_row} if self.database.is_postgresql else {}
        with (
            _failing_as(f"Nothing was copied, since {self.name} cannot be read"),
            closing(self.connection.cursor(**named)) as cursor,
        ):
            cursor.execute(select)
            while rows := cursor.fetchmany(ROWS_AT_A_TIME):
                yield [column[0] for column in cursor.description], [*map(tuple, rows)]

    def write(self, table: str, columns: list[str], rows: list[Any]) -> None:
        marks = ", ".join("?" * len(columns))
        self.sql.run_each(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


@contextmanager
def _opened(database: Database, *, alone: bool = False) -> Iterator[_Side]:
    """It sees the store as it was at one moment, and commits only if the block succeeds."""
    if isinstance(database, Postgres):
        with database.connect() as server:
            server.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            with server.transaction():
                yield _Side(database, server)
    elif alone:
        with opened_alone(Path(database.name)) as file:
            yield _Side(database, file)
    else:
        with closing(open_file(database.name)) as file, file:
            file.execute("BEGIN")
            yield _Side(database, file)


def copy_store(source_url: str, target_url: str, public_key: str, *, alone: bool = False) -> None:
    """All or nothing, and never into a store that has been used. The source is not changed.

    The copy has the source's version, and is brought up to date when it is next opened.
    With `alone`, a SQLite source is refused while a server has it open.
    """
    with (
        _failing_as("Nothing was copied"),
        closing(open_database(source_url)) as old,
        _opened(old, alone=alone) as source,
    ):
        if not (version := source.version()):
            raise bad_value("store", f"{source.name} holds no store.")
        if source.public_key() != public_key:
            raise bad_value("key", f"{source.name} is not signed with that key.")
        with closing(open_database(target_url)) as new:
            _prepare_unused(new, version)
            with _opened(new) as target:
                # A server names its key before it stores anything, so only one of us can do this.
                target.write("settings", ["name", "value"], [("public_key", public_key)])
                _copy_rows(source, target)


def _prepare_unused(database: Database, version: int) -> None:
    schema.prepare(database, upto=1)  # One that is refused must not be migrated.
    with _opened(database) as target:
        if target.public_key() or target.version() > version:
            raise bad_value("store", f"{target.name} has been used already. Name a new database.")
    schema.prepare(database, upto=version)


def _copy_rows(source: _Side, target: _Side) -> None:
    tables = target.tables()  # An older version has fewer.
    for table, select in COPIED.items():
        if table in tables:
            for columns, rows in source.read(select.format(source.database.log_place)):
                target.write(table, columns, rows)


@contextmanager
def _failing_as(outcome: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, psycopg.Error) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise Refusal(pb.REASON_STORE_UNAVAILABLE, f"{outcome}: {cause}.") from None

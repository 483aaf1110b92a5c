"""Copying everything that cannot be made again, from a store of either kind to a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import psycopg

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal, bad_value
from starledger.store import schema
from starledger.store.postgres import Postgres
from starledger.store.sharing import shut_out_others
from starledger.store.store import Store, sqlite_path

ROWS_AT_A_TIME = 200

# The log is copied a game at a time. Only the order within each game means anything.
COPIED = {
    "commits": "SELECT originator_id, originator_version, topic, state FROM commits ORDER BY 1, 2",
    **{
        table: f"SELECT * FROM {table}"
        for table in ("commit_index", "heads", "credentials", "webhooks", "deliveries")
    },
}


@dataclass(frozen=True)
class _Side:
    """One transaction, on a connection of its own."""

    connection: Any
    name: str

    def setting(self, name: str) -> str:
        return str(dict(self.connection.execute("SELECT * FROM settings").fetchall()).get(name, ""))

    def read(self, select: str) -> Iterator[tuple[list[str], list[Any]]]:
        """Its columns and some of its rows, until there are no more."""
        # Without a name, PostgreSQL's cursor would fetch the whole table at once.
        named = {} if isinstance(self.connection, sqlite3.Connection) else {"name": "copying"}
        with (
            _failing_as(f"Nothing was copied, since {self.name} cannot be read"),
            closing(self.connection.cursor(**named)) as cursor,
        ):
            cursor.execute(select)
            while rows := cursor.fetchmany(ROWS_AT_A_TIME):
                yield [column[0] for column in cursor.description], rows

    def write(self, table: str, columns: list[str], rows: list[Any]) -> None:
        mark = "?" if isinstance(self.connection, sqlite3.Connection) else "%s"
        marks = ", ".join([mark] * len(columns))
        insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        self.connection.cursor().executemany(insert, rows)


@contextmanager
def _opened(url: str, *, alone: bool = False) -> Iterator[_Side]:
    """It sees the store as it was at one moment, and commits only if the block succeeds."""
    if path := sqlite_path(url):
        name = str(path)
        with closing(sqlite3.connect(path, timeout=0 if alone else 20)) as file, file:
            file.execute("PRAGMA synchronous = FULL")
            if alone:
                shut_out_others(file, name)
            else:
                file.execute("BEGIN")
            yield _Side(file, name)
    else:
        with closing(Postgres(url)) as database:  # It says plainly what is wrong with a URL.
            name = database.name
        with psycopg.connect(url) as server:
            server.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            yield _Side(server, name)


def copy_store(source_url: str, target_url: str, public_key: str, *, alone: bool = False) -> None:
    """All or nothing, and never into a store that has been used. The source is not changed.

    With `alone`, a SQLite source is refused while a server has it open.
    """
    with _failing_as("Nothing was copied"), _opened(source_url, alone=alone) as source:
        _check_source(source, public_key)
        Store(target_url).close()
        with _opened(target_url) as target:
            _claim(target, public_key)
            for table, select in COPIED.items():
                for columns, rows in source.read(select):
                    target.write(table, columns, rows)


@contextmanager
def _failing_as(outcome: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, psycopg.Error) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise Refusal(pb.REASON_STORE_UNAVAILABLE, f"{outcome}: {cause}.") from None


def _check_source(source: _Side, public_key: str) -> None:
    if source.setting("schema") != str(schema.latest_version()):
        message = f"{source.name} belongs to another release of Starledger. Copy it with that one."
        raise bad_value("store", message)
    if source.setting("public_key") != public_key:
        raise bad_value("key", f"{source.name} is not signed with that key.")


def _claim(target: _Side, public_key: str) -> None:
    """A server names its key before it stores anything, so only one of us can get here first."""
    if target.setting("public_key"):
        raise bad_value("store", f"{target.name} has been used already. Name a new database.")
    target.write("settings", ["name", "value"], [("public_key", public_key)])

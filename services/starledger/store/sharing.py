"""Making sure that no server is using a store."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from starledger.common.refusal import Refusal, bad_value
from starledger.store.postgres import Postgres
from starledger.store.sqlite_file import open_file
from starledger.store.store import POSTGRESQL, sqlite_path


def _in_use(name: str) -> Refusal:
    return bad_value("store", f"{name} is in use. Stop its server first.")


@contextmanager
def opened_alone(path: Path) -> Iterator[sqlite3.Connection]:
    """In a transaction that shuts everybody else out."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(closing(open_file(path, patience=0)))
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise _in_use(str(path)) from None
        yield file


def require_unused(url: str) -> None:
    """Opening the store says what else may be wrong with it."""
    if path := sqlite_path(url):
        with suppress(sqlite3.Error), opened_alone(path):
            pass
    elif url.startswith(POSTGRESQL):
        with closing(Postgres(url)) as database:
            if database.has_other_users():
                raise _in_use(database.name)

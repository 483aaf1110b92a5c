"""Making sure that no server is using a store."""

import sqlite3
from contextlib import closing, suppress

from starledger.domain.game.refusal import Refusal, bad_value
from starledger.store.postgres import Postgres
from starledger.store.store import POSTGRESQL, sqlite_path


def _in_use(name: str) -> Refusal:
    return bad_value("store", f"{name} is in use. Stop its server first.")


def shut_out_others(file: sqlite3.Connection, name: str) -> None:
    """Until the connection closes."""
    try:
        file.execute("PRAGMA locking_mode = EXCLUSIVE")
        file.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise _in_use(name) from None


def require_unused(url: str) -> None:
    """Opening the store says what else may be wrong with it."""
    if path := sqlite_path(url):
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as file:
            shut_out_others(file, str(path))
    elif url.startswith(POSTGRESQL):
        with closing(Postgres(url)) as database:
            if database.has_other_users():
                raise _in_use(database.name)

"""Who may read a SQLite store, and how it reaches the disk."""

import os
from contextlib import closing

import pytest

from starledger.store.sqlite import Sqlite
from starledger.store.store import Store

FULL = 2


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_a_new_store_is_for_its_owner_alone(usual_umask, sqlite_url, tmp_path):
    with closing(Store(sqlite_url)):
        for ending in ("", "-wal", "-shm"):
            assert (tmp_path / f"games.sqlite{ending}").stat().st_mode & 0o777 == 0o600


def test_a_store_keeps_the_mode_that_its_owner_gave_it(sqlite_url, tmp_path):
    Store(sqlite_url).close()
    (tmp_path / "games.sqlite").chmod(0o640)
    Store(sqlite_url).close()
    assert (tmp_path / "games.sqlite").stat().st_mode & 0o777 == 0o640


def test_each_commit_is_flushed(tmp_path):
    """Only a loss of power would show otherwise."""
    with closing(Sqlite(tmp_path / "games.sqlite")) as database, database.transaction() as sql:
        assert sql.rows("PRAGMA synchronous")[0][0] == FULL
        assert sql.rows("PRAGMA journal_mode")[0][0] == "wal"

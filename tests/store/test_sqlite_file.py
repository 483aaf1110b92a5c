"""Who may read a SQLite store, and how it reaches the disk."""

import os
import sqlite3
from contextlib import closing

import pytest

from starledger.app.admin.backups import back_up, move, restore
from starledger.app.admin.rekeying import rekey
from starledger.store.sqlite import Sqlite
from starledger.store.store import Store
from tests.support.table import refused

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


def test_every_connection_flushes_the_drives_cache_and_needs_no_returning(
    serve, sqlite_url, sample, tmp_path, monkeypatch
):
    connect, traces = sqlite3.connect, []

    def traced(*arguments, **options):
        traces.append(statements := [])
        (connection := connect(*arguments, **options)).set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    server, key = serve(sqlite_url), tmp_path / "server.key"
    server.client().create_game("Club night", sheet=sample)
    assert len(list(server.client().games())) == 1
    server.stop()
    back_up(sqlite_url, key, tmp_path / "copy")
    restore(tmp_path / "copy", f"{sqlite_url}.restored", key)
    move(sqlite_url, key, f"{sqlite_url}.moved", key)
    rekey(sqlite_url, tmp_path / "new.key")
    assert {statements[0] for statements in traces} == {"PRAGMA fullfsync = ON"}
    assert not [each for statements in traces for each in statements if "RETURNING" in each]


def test_too_old_a_sqlite_is_refused_before_a_file_is_made(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with refused("STORE_UNAVAILABLE", "has SQLite 3.22.0, and Starledger needs 3.24 or later"):
        Store(sqlite_url)
    assert list(tmp_path.glob("games.*")) == []

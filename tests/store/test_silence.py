"""A database or a server that is frozen: its connections stay open, and nothing comes."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from starledger.client.facts import join
from starledger.store import postgres_pool
from starledger.store.store import Store
from tests.support.forgery import database
from tests.support.postgres import OTHER_SESSIONS
from tests.support.servers import eventually
from tests.support.table import refused
from tests.support.transports import get


@pytest.fixture
def url(cluster):
    return cluster.new_database()


@contextmanager
def frozen(pids):
    def send(number):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


def players(game):
    return {player.name for player in game.standings().players}


def game_in_memory(client):
    game = client.create_game("Frozen")
    for name in ("Gold", "Red"):
        game.report(join(name))
    return game


def test_a_frozen_database_is_unavailable_until_it_thaws(url, serve, monkeypatch):
    server = serve(url)
    game = game_in_memory(client := server.client())
    with database(url) as sql:
        [(postmaster_file,)] = sql("SELECT current_setting('data_directory') || '/postmaster.pid'")
        sessions = [pid for (pid,) in sql(f"SELECT pid FROM {OTHER_SESSIONS}")]
    postmaster = int(Path(postmaster_file).read_text().split()[0])
    with monkeypatch.context() as patch:
        patch.setattr(postgres_pool, "STATEMENT_SECONDS", 0.5)
        with frozen([postmaster, *sessions]):
            with refused("STORE_UNAVAILABLE"):
                game.report(join("Blue"))
            eventually(lambda: get(server, "/healthz")[0] == 503)
    eventually(lambda: get(server, "/healthz")[0] == 200)
    server.client(client.token, retry_seconds=30).game(game.id).report(join("Green"))
    assert players(game) - {"Blue"} == {"Gold", "Red", "Green"}  # Its caller was not told "no".


def test_a_server_that_freezes_with_the_projections_lock_loses_it(url, serve, monkeypatch):
    client = serve(url).client()
    monkeypatch.setattr(postgres_pool, "IDLE_TRANSACTION_SECONDS", 0.5)
    has_lock, thaw = threading.Event(), threading.Event()

    def freeze():
        with closing(Store(url)) as other, other._database.transaction() as sql:
            sql.take_turns()
            has_lock.set()
            thaw.wait()

    with ThreadPoolExecutor(1) as pool:
        sleeper = pool.submit(freeze)
        try:
            assert has_lock.wait(60)
            game = client.create_game("Listed")
            assert [each.game_id for each in client.games()] == [game.id]
        finally:
            thaw.set()
        with refused("STORE_UNAVAILABLE"):
            sleeper.result()

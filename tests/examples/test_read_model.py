"""The example's copy stays in step, though it and the server are killed."""

import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import pytest

from starledger.app.admin import backups
from starledger.client import Client, facts
from tests.support.feed import set_private
from tests.support.programs import EXAMPLES, output_of
from tests.support.servers import eventually
from tests.support.table import CLUB_NIGHT

EXAMPLE = sys.executable, EXAMPLES / "read_model.py"


def rows(file, select):
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as copy:
        return copy.execute(select).fetchall()
    return []


def events(file):
    return rows(file, "SELECT game_id, event, text FROM events ORDER BY 1, 2")


def history(game):
    return [(game.id, each.number, each.text) for each in game.history()]


@contextmanager
def following(address, file):
    with subprocess.Popen([*EXAMPLE, address, file, "--follow"]) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.long
def test_it_outlives_its_own_death_and_the_servers(spawn, sqlite_url, tmp_path):
    settings, file = ("--store", sqlite_url, "--http-port", 0), tmp_path / "copy.sqlite"
    address, stop = (server := spawn(*settings)).address, threading.Event()

    def await_more():
        count = len(events(file))
        eventually(lambda: len(events(file)) > count)

    def play():
        while not stop.wait(0.02):
            game.report(facts.adjust("Red", 1))

    with Client(address, retry_seconds=60) as host:
        game, shy = host.create_game("Busy"), host.create_game("Shy")
        game.report(facts.join("Red"))
        (playing := threading.Thread(target=play)).start()
        try:
            with following(address, file):
                await_more()
                await_more()
            set_private(shy)
            with following(address, file) as example:
                await_more()
                server.kill()
                assert spawn(*settings, "--grpc-port", address.rpartition(":")[2]).address
                await_more()
                stop.set()
                playing.join()
                eventually(lambda: events(file) == history(game))
                assert example.poll() is None
        finally:
            stop.set()
            playing.join()
        paid = len(list(game.history(kinds=["adjust"])))
    assert rows(file, "SELECT player, total FROM totals") == [("Red", paid)]


def test_it_starts_again_after_a_restore(sqlite_url, server, serve, host, club_night, tmp_path):
    file, key, url = tmp_path / "copy.sqlite", tmp_path / "server.key", f"sqlite:///{tmp_path}/new"
    backups.back_up(sqlite_url, key, tmp_path / "saved")
    lost = host.create_game("Lost")
    output_of(*EXAMPLE, server.address, file)
    assert events(file) == sorted(history(club_night) + history(lost))
    backups.restore(tmp_path / "saved", url, key)
    output_of(*EXAMPLE, (restored := serve(url)).address, file)
    assert events(file) == history(restored.client().game(club_night.id))
    totals = dict(rows(file, "SELECT player, total FROM totals"))
    assert totals == {name: float(total) for name, total in CLUB_NIGHT.items()}

"""The real command, in a process of its own."""

import os
import signal
import socket

from tests.support.forgery import database
from tests.support.lengths import second_store_long
from tests.support.postgres import free_port
from tests.support.table import CLUB_NIGHT


@second_store_long
def test_a_server_that_is_killed_replays_to_the_same_standings(store_url, spawn, cli):
    first = spawn("--store", store_url)
    cli(f"new --server {first.address}")
    cli(f"import examples/club-night.csv --server {first.address}")
    before = cli.json(f"standings --server {first.address}")
    first.kill()
    with database(store_url) as sql:
        sql("DELETE FROM snapshots")

    second = spawn("--store", store_url)
    cli(f"moved {first.address} {second.address}")
    assert cli.json(f"standings --server {second.address}") == before
    assert cli.totals(f"standings --server {second.address}") == CLUB_NIGHT
    assert cli.json(f"verify --server {second.address}")["ok"]


def test_the_demo_is_ready_to_use_loads_once_and_stops_cleanly(spawn, cli, monkeypatch):
    monkeypatch.delenv("STARLEDGER_SERVER")
    for is_first in (True, False):
        server = spawn("--demo")
        assert server.address
        assert "starledger standings\n" in server.output
        assert ("Bots are playing" in server.output) == is_first
        assert (cli.totals("standings"), len(cli.json("games --mine")["games"])) == (CLUB_NIGHT, 10)
        assert "starledger league table\n" in server.output
        assert [each["games"] for each in cli.json("league list")["leagues"]] == [6]
        assert cli.json("league table")["members"][0]["name"] == "Blue"
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait() == 0
        assert "Traceback" not in server.output


def test_a_port_in_use_is_refused_before_anything_is_stored(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in cli.refusal(f"serve --grpc-port {taken.getsockname()[1]}")
    assert not os.access(os.environ["STARLEDGER_HOME"], os.F_OK)


def test_a_busy_http_port_does_not_move_the_server_away_from_its_browsers(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("starledger.cli.commands.local.serve.USUAL_HTTP_PORT", port)
        # Were the port let through, the store would be refused, and no server left running.
        serve = "serve --store nowhere --grpc-port"
        said = cli.refusal(f"{serve} {free_port()}")
        assert f"127.0.0.1:{port}: address already in use. Stop the program" in said
        assert "--http-port" in said
        for any_port in ("0", f"{free_port()} --http-port 0"):
            assert "A store is sqlite:" in cli.refusal(f"{serve} {any_port}")


def test_an_unreachable_database_gets_one_line_and_no_traceback(spawn):
    server = spawn("--store", f"postgresql://club@127.0.0.1:{free_port()}/league")
    assert server.process.wait() == 1
    (line,) = server.output.splitlines()
    assert line.startswith("Error: The database league on 127.0.0.1 cannot be used")


def test_the_operators_key_is_printed_and_changes_with_the_signing_key(spawn, cli):
    server = spawn()
    assert server.address
    server.kill()
    old = cli("admin operator-key")
    cli("admin rekey --key new.key")
    assert cli("admin operator-key --key new.key") != old
    assert "another key" in cli.refusal("serve --grpc-port 0")

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from starledger import v1 as pb
from starledger.app.samples import load_table_games
from starledger.app.service import Service
from starledger.client.facts import hit, launch
from starledger.domain.game.game import Game
from starledger.store import schema
from starledger.store.copying import copy_store
from starledger.store.store import Store
from tests.support.forgery import database
from tests.support.table import refused, totals

pytestmark = pytest.mark.usefixtures("store_url")


def long_sheet(hits):
    return (
        b"turn,event,player,ship,bpv,shields\n1,launch,Red,A,140\n,launch,Blue,B,140\n"
        + b"".join(b"%d,hit,Red,B,,1\n" % (1 + number // 10) for number in range(hits))
    )


@pytest.mark.parametrize("table", ["commits", "commit_index", "credentials"])
def test_the_database_itself_refuses_to_change_the_record(store_url, club_night, table):
    column = "originator_id" if table == "commits" else "game_id"
    on_sqlite = store_url.startswith("sqlite")
    sly = f"REPLACE INTO {table} SELECT * FROM {table}" if on_sqlite else f"TRUNCATE {table}"
    with database(store_url) as sql:
        for statement in (f"UPDATE {table} SET {column} = 'x'", f"DELETE FROM {table}", sly):
            with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
                sql(statement)
    assert club_night.verify().ok


def test_no_token_or_code_is_stored(store_url, host, club_night):
    code = club_night.invite()
    with database(store_url) as sql:
        tables = ("commits", "commit_index", "credentials", "heads")
        stored = repr([sql(f"SELECT * FROM {table}") for table in tables])
    assert "Anvil" in stored
    assert not any(secret in stored for secret in (host.token, code, code.replace("-", "")))


def test_a_game_loads_from_its_last_snapshot_and_only_the_tail(server, host):
    game = host.create_game("Long", sheet=long_sheet(900))
    game.report(hit("B", "Red", shields=1))
    store, followed = server.service.store, []

    def follow(state, commit):
        followed.append(commit)
        state.follow(commit)

    head = game.head().head
    assert store.load(game.id, head.commits, follow).totals == {"Red": 901}
    assert (head.commits, len(followed)) == (7, 2)


@pytest.mark.parametrize("harm", ["DELETE FROM snapshots", "UPDATE snapshots SET state = ?"])
def test_snapshots_can_be_lost_or_spoiled_and_are_taken_again(store_url, serve, server, host, harm):
    game = host.create_game("Long", sheet=long_sheet(900))
    server.stop()
    with database(store_url) as sql:
        before = sql("SELECT originator_version FROM snapshots ORDER BY 1")
        sql(harm, *[b"rubbish" * 9][: harm.count("?")])
        assert totals(serve(store_url).client().game(game.id).standings())["Red"] == 900
        assert sql("SELECT originator_version FROM snapshots ORDER BY 1") == before != []


def test_an_undo_in_a_long_game_reads_only_its_end(server, host, monkeypatch):
    game = host.create_game("Long", sheet=long_sheet(3000))
    game.report(hit("B", "Red", shields=9))
    bystander = server.client().join(game.invite(), "Blue")
    applied, apply = [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *each: applied.append(each) or apply(*each))
    with refused("NOT_FOUND"):
        bystander.undo()
    game.undo()
    assert len(applied) < 1500
    assert totals(game.standings())["Red"] == 3000


def test_servers_that_start_together_on_an_empty_database_all_start(store_url, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        services = list(pool.map(lambda _: Service(store_url, tmp_path / "key"), range(4)))
    for service in services:
        with closing(service):
            load_table_games(service, f"{id(service):032}")
    assert len({service.key.public_key for service in services}) == 1


def test_racing_reports_through_two_servers_are_each_stored_once(store_url, serve, server, host):
    game = host.create_game("Race")
    game.report(launch("Red", "A", 140))
    game.report(launch("Blue", "B", 140))
    doors = [
        each.client(host.token, retry_seconds=30).game(game.id)
        for each in (server, serve(store_url))
    ]

    def send(number):
        command = pb.Command(report=hit("B", "Red", shields=1))
        return doors[number % 2].submit(command, request_id=f"hit {number // 2}").receipt

    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(send, range(60)))
    assert receipts[::2] == receipts[1::2]
    assert totals(game.standings())["Red"] == 30
    assert game.verify().ok


def test_a_used_store_of_an_older_version_is_not_migrated_by_a_refused_copy(
    store_url, tmp_path, monkeypatch
):
    with closing(Store(store_url)) as used:
        used.claim_key("theirs")
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, lambda *_: None])
    with closing(Store(source_url := f"sqlite:///{tmp_path / 'source.sqlite'}")) as source:
        source.claim_key("ours")
    with refused("BAD_VALUE", "has been used already"):
        copy_store(source_url, store_url, "ours")
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    with closing(Store(store_url)) as used:
        assert used.public_key() == "theirs"


def test_a_database_from_a_newer_release_is_refused(store_url):
    Store(store_url).close()
    with database(store_url) as sql:
        sql("UPDATE settings SET value = '1000' WHERE name = 'schema'")
    with refused("TOO_NEW", "newer Starledger"):
        Store(store_url)

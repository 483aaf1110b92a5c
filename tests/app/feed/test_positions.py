"""A position holds for as long as the log does, and is refused after that."""

import shutil
from contextlib import closing

import pytest

from starledger.app.admin import backups
from starledger.app.streams import watching
from starledger.client import Device, facts
from tests.support.feed import Copy, end_of, items, set_private
from tests.support.forgery import database
from tests.support.table import refused


def test_it_holds_after_a_restart_but_not_in_another_store(store_url, server, serve, tmp_path):
    game, copy = server.client().create_game("Kept"), Copy(server.client())
    copy.catch_up()
    game.report(facts.join("Red"))
    server.stop()
    copy.client = serve(store_url).client()
    copy.catch_up()
    assert copy.matches(game)
    with refused("POSITION_LOST", "another store"):
        items(serve(f"sqlite:///{tmp_path}/other.sqlite").client(), copy.position)


@pytest.mark.parametrize("way", ["restored", "served where it lies", "moved"])
def test_a_copied_store_refuses_it_and_keeps_the_order(way, sqlite_url, server, serve, tmp_path):
    host, key, saved = server.client(), tmp_path / "server.key", tmp_path / "saved"
    games = [host.create_game(f"Game {number}") for number in range(3)]
    for game in reversed(games):
        game.end()
    before, url = items(host), f"sqlite:///{tmp_path}/new.sqlite"
    server.stop()
    backups.back_up(sqlite_url, key, saved)
    if way == "restored":
        backups.restore(saved, url, key)
    elif way == "moved":
        backups.move(sqlite_url, key, url, key)
    else:
        url = f"sqlite:///{saved / backups.DATABASE}"
    client = serve(url).client()
    with refused("POSITION_LOST", "before a restore or a move. Drop what you have read"):
        items(client, before[0].position)
    assert [(x.game_id, x.entry) for x in items(client)] == [(x.game_id, x.entry) for x in before]


def test_a_file_that_is_put_back_refuses_what_it_never_had(sqlite_url, server, serve, tmp_path):
    token = (host := server.client()).token
    game_id, early = host.create_game("Put back").id, end_of(host)
    with database(sqlite_url) as sql:
        sql("VACUUM INTO ?", str(tmp_path / "raw"))
    host.game(game_id).report(facts.join("Red"))
    late = end_of(host)
    server.stop()
    shutil.copy(tmp_path / "raw", tmp_path / "back.sqlite")
    host = serve(f"sqlite:///{tmp_path}/back.sqlite").client(token, device=Device())
    with refused("POSITION_LOST", "past the end"):
        items(host, late)
    (game := host.game(game_id)).report(facts.join("Blue"))
    with refused("POSITION_LOST", "something else"):
        items(host, late)
    assert [each.entry for each in items(host, early)] == list(game.history(after=2))


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_reader_that_passed_over_a_game_is_refused_if_its_hiding_is_undone(
    store_url, server, host, is_replaced
):
    hidden, other = host.create_game("Hidden later"), host.create_game("Public")
    with database(store_url, unguarded=True) as sql:
        ((head,),) = sql("SELECT signed_head FROM heads WHERE game_id = ?", hidden.id)
        set_private(hidden)
        stranger = server.client()
        first, second = items(stranger)
        assert first.game_id == other.id
        assert items(stranger, first.position)[0] == second
        sql("UPDATE heads SET signed_head = ? WHERE game_id = ?", head, hidden.id)
        sql("DELETE FROM commits WHERE originator_version = 2")
    if is_replaced:
        other.report(facts.join("Red"))
    with refused("POSITION_LOST", "lost a change that hid events"):
        items(stranger, first.position)


def test_a_position_does_not_show_what_a_hidden_game_does_next(server, host):
    hidden, _ = host.create_game("Hidden", refereed=True), host.create_game("Public")
    set_private(hidden)
    before = items(server.client())
    hidden.end()
    assert items(server.client()) == before


def test_a_running_stream_notices_that_the_log_has_gone_back(store_url, server, host, monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", 0.05)
    game = host.create_game("Rolled back")
    before = items(host)
    with database(store_url, unguarded=True) as sql:
        ((head,),) = sql("SELECT signed_head FROM heads")
        game.report(facts.join("Red"))
        with closing(host.feed()) as pages:
            assert len(next(pages).items) > len(before)
            sql("UPDATE heads SET signed_head = ?", head)
            sql("DELETE FROM commits WHERE originator_version = 2")
            with refused("POSITION_LOST", "past the end"):
                list(pages)
    assert items(host) == before

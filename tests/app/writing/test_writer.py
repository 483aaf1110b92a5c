"""Commands that are decided on what a server remembers, which may be out of date."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from tests.support.table import refused, totals

pytestmark = pytest.mark.usefixtures("store_url")

HIT = hit("B", "Red", shields=1)


@pytest.fixture
def game(host):
    game = host.create_game("Quick")
    game.report(launch("Red", "A", 140))
    game.report(launch("Blue", "B", 140))
    return game


@pytest.fixture
def elsewhere(store_url, serve, server, host, game):
    """The game through a second server, of whose commits the first hears nothing."""
    server.service.follower.stop()
    return serve(store_url).client(host.token).game(game.id)


def test_hits_sent_together_are_each_stored_once(game):
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(game.report, [HIT] * 24))
    assert sorted(each.head.commits for each in receipts) == list(range(4, 28))
    assert totals(game.standings())["Red"] == 24


def test_a_late_report_that_waits_for_its_history_holds_up_no_other_game(
    server, host, game, monkeypatch
):
    other, games = host.create_game("Other"), server.service.games
    game.report(HIT, at=(1, 9))
    read, is_reading, go_on = games.store.commits, threading.Event(), threading.Event()

    def slowly(*arguments):
        is_reading.set()
        go_on.wait()
        return read(*arguments)

    monkeypatch.setattr(games.store, "commits", slowly)
    with ThreadPoolExecutor(1) as pool:
        late = pool.submit(game.report, HIT, at=(1, 5))
        try:
            assert is_reading.wait(60)
            assert other.report(launch("Red", "A", 140)).head.commits == 2
        finally:
            go_on.set()
    assert (late.result().head.commits, totals(game.standings())["Red"]) == (5, 2)


def test_a_command_that_is_stored_gets_its_receipt_whatever_fails_afterwards(
    server, game, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(server.service.store, "save_snapshots", lambda snapshots: 1 / 0)
        assert game.report(HIT).head.commits == 4
    assert totals(game.standings())["Red"] == 1


def test_a_repeat_that_the_rules_would_take_again_gets_the_first_answer(game):
    first = game.submit(pb.Command(report=HIT), request_id="one")
    assert game.submit(pb.Command(report=HIT), request_id="one") == first
    with refused("REQUEST_ID_REUSED"):
        game.submit(pb.Command(report=hit("B", "Red", shields=2)), request_id="one")
    assert totals(game.standings())["Red"] == 1


def test_a_repeat_whose_twin_is_stored_elsewhere_during_the_read_gets_its_answer(
    server, game, elsewhere, monkeypatch
):
    store, firsts = server.service.store, []
    look_up = store.earlier_request

    def overtaken(*arguments):
        if not firsts:
            elsewhere.report(HIT)
            firsts.append(elsewhere.submit(pb.Command(report=HIT), request_id="twin"))
        return look_up(*arguments)

    elsewhere.report(HIT)  # So that the first server has to read.
    monkeypatch.setattr(store, "earlier_request", overtaken)
    assert game.submit(pb.Command(report=HIT), request_id="twin") == firsts[0]
    assert totals(game.standings())["Red"] == 3


def test_what_another_server_has_stored_counts_both_for_and_against(game, elsewhere):
    elsewhere.report(HIT)
    assert game.report(HIT).head.commits == 5
    elsewhere.report(launch("Green", "C", 140))
    game.report(hit("C", "Red", shields=1))
    elsewhere.end()
    with refused("GAME_ENDED"):
        game.report(HIT)
    assert totals(game.standings())["Red"] == 3


def test_a_grant_revoked_through_another_server_stops_working_at_once(server, game, elsewhere):
    red = server.client().join(game.invite(), "Red")
    grant = red.report(HIT).entries[0].actor.grant
    elsewhere.submit(pb.Command(revoke=pb.Revoke(id=grant.id)))
    for _ in range(2):
        with refused("NOT_ALLOWED"):
            red.report(HIT)
    assert totals(game.standings())["Red"] == 1


def test_a_token_that_gains_a_grant_through_another_server_can_use_it(serve, server, game):
    player = server.client()
    red = player.join(game.invite(), "Red")
    red.report(HIT)
    serve(server.url).client(player.token).join(game.invite(), "Blue")
    assert player.game(game.id).report(HIT).entries[0].actor.seat == "Blue"

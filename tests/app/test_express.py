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


@pytest.fixture
def readers(server, monkeypatch):
    """The threads that read the store for a call."""
    names, database = [], server.service.store._database
    query = database.query

    def noting(*arguments):
        if (name := threading.current_thread().name) not in ("follower", "projector", "timers"):
            names.append(name)
        return query(*arguments)

    monkeypatch.setattr(database, "query", noting)
    return names


def test_hits_sent_together_are_each_stored_once_with_no_read(game, readers):
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(game.report, [HIT] * 24))
    assert readers == []
    assert sorted(each.head.commits for each in receipts) == list(range(4, 28))
    assert totals(game.standings())["Red"] == 24


def test_a_late_report_reads_the_past_off_the_event_loop(game, readers):
    game.report(HIT, at=(1, 9))
    game.report(HIT, at=(1, 5))
    assert {name.partition("_")[0] for name in readers} == {"quick"}
    assert totals(game.standings())["Red"] == 2


def test_a_repeat_that_the_rules_would_take_again_gets_the_first_answer(game):
    first = game.submit(pb.Command(report=HIT), request_id="one")
    assert game.submit(pb.Command(report=HIT), request_id="one") == first
    with refused("REQUEST_ID_REUSED"):
        game.submit(pb.Command(report=hit("B", "Red", shields=2)), request_id="one")
    assert totals(game.standings())["Red"] == 1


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

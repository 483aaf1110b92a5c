"""Every event comes once and in order, from any position."""

import asyncio
import json
import threading
import urllib.request
from contextlib import aclosing, closing

import pytest

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.feed import page, reader, stream
from starledger.app.streams import watching
from starledger.client import AsyncClient, facts
from starledger.store import postgres_recorder, request_log
from tests.support.feed import Copy, end_of, items, set_private
from tests.support.forgery import database
from tests.support.table import refused


def numbered(found):
    return [(each.game_id, each.entry.number) for each in found]


def told(*receipts):
    return [(x.head.game_id, entry.number) for x in receipts for entry in x.entries]


def long_sheet(hits):
    rows = [f"{1 + n // 32},{1 + n % 32},hit,Red,Bolt,,1" for n in range(hits)]
    launches = ["1,1,launch,Red,Anvil,100,", "1,1,launch,Blue,Bolt,100,"]
    return "\n".join(["turn,impulse,event,player,ship,bpv,shields", *launches, *rows]).encode()


def test_games_come_in_the_order_of_their_commands(store_url, server, host):
    assert items(host) == []
    empty = end_of(host)
    one, two = host.create_game("One"), host.create_game("Two")
    start = end_of(host)
    receipts = [game.report(facts.join(name)) for name in ("Red", "Blue") for game in (two, one)]
    assert numbered(items(server.client(), start)) == told(*receipts)
    assert items(host, empty) == items(host)
    assert (copy := Copy(server.client())).catch_up() == []
    assert copy.matches(one, two)


def test_a_reader_resumes_after_any_item_whatever_the_size_of_a_page(
    store_url, server, host, monkeypatch
):
    start, stranger = end_of(host), server.client()
    hidden = host.create_game("Hidden", private=True, sheet=long_sheet(2))
    game = host.create_game("Open", sheet=long_sheet(2))
    game.draw("First player", ["Red", "Blue"])
    set_private(hidden, False)
    game.end()
    whole = items(stranger, start)
    assert {x.WhichOneof("kind") for x in whole} == {"entry", "shown", "revised"}
    assert len({each.position for each in whole}) == len(whole)
    for done, item in enumerate(whole, 1):
        assert items(stranger, item.position) == whole[done:]
    monkeypatch.setattr(request_log, "INLINE_BYTES", 0)
    for limit in ((reader, "PAGE_REQUESTS", 2), (page, "MOST_STEPS", 1), (page, "MOST_BYTES", 1)):
        monkeypatch.setattr(*limit)
        assert items(stranger, start) == whole


def test_a_request_of_many_commits_comes_whole(store_url, server, host):
    game = host.create_game("Long", sheet=long_sheet(600))
    assert game.head().head.commits > 3
    pages = list(host.feed(follow=False))
    assert [(len(x.items), x.caught_up) for x in pages[:1]] == [(1000, False)]
    assert (copy := Copy(host)).catch_up() == []
    assert copy.matches(game)


def test_an_import_whose_rows_appear_late_is_in_one_place_for_all(
    cluster, serve, afterwards, monkeypatch
):
    afterwards.callback(cluster.drop_database, url := cluster.new_database())
    host = serve(url).client()
    other, live = host.create_game("Other"), Copy(host)
    copied, go_on, copy = threading.Event(), threading.Event(), postgres_recorder._copy

    def copy_and_wait(*arguments):
        copy(*arguments)
        copied.set()
        assert go_on.wait(60)

    monkeypatch.setattr(postgres_recorder, "_copy", copy_and_wait)
    monkeypatch.setattr(postgres_recorder, "COPY_FROM_BYTES", 20_000)
    monkeypatch.setattr("starledger.app.writing.commit_loop.LARGE_BATCH_COMMITS", 1)
    importing = threading.Thread(
        target=host.create_game, args=["Long"], kwargs={"sheet": long_sheet(300)}
    )
    importing.start()
    assert copied.wait(60)
    other.report(facts.join("Red"))
    before = items(host)
    live.catch_up()
    go_on.set()
    importing.join()
    with database(url) as sql:
        logged = sql("SELECT originator_id FROM commits ORDER BY notification_id")
    assert logged[-3:] == [logged[-1], (other.id,), logged[-1]]
    assert before + items(host, live.position) == items(host)
    live.catch_up()
    assert live.matches(other, host.game(logged[-1][0]))


def test_it_catches_up_and_goes_live_on_another_server(store_url, server, serve, host):
    game = host.create_game("Live")
    with closing(serve(store_url).client().feed()) as pages:
        first = next(pages)
        assert (first.items[0].entry.kind, first.caught_up) == ("game-created", True)
        for name in ("Red", "Blue"):
            receipt = game.report(facts.join(name))
            assert numbered(next(pages).items) == told(receipt)


def test_the_asyncio_client_follows_from_now(server, host):
    game = host.create_game("Live")

    async def follow():
        async with AsyncClient(server.address) as client, aclosing(client.feed("now")) as pages:
            assert not (await anext(pages)).items
            receipt = game.report(facts.join("Red"))
            assert numbered((await anext(pages)).items) == told(receipt)

    asyncio.run(follow())


def test_filters_leave_events_out_and_heartbeats_move_past_them(server, host, monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", 0.05)
    one, two = (host.create_game(name, sheet=long_sheet(2)) for name in ("One", "Two"))
    assert [x.entry for x in items(host, games=two.id)] == list(two.history())
    hits = [*one.history(kinds=["hit"]), *two.history(kinds=["hit"])]
    assert [x.entry for x in items(host, kinds=["hit"])] == hits
    assert len(hits) == 4
    with closing(host.feed("now", games=[one.id])) as pages:
        start = next(pages).position
        two.report(facts.join("Gold"))
        moved = next(each for each in pages if each.position != start)
    assert (moved.position, len(moved.items), moved.caught_up) == (end_of(host), 0, True)


def test_a_long_search_sends_checkpoints(server, host, monkeypatch):
    monkeypatch.setattr(stream, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(page, "MOST_STEPS", 1)
    game = host.create_game("Long", sheet=long_sheet(450))
    game.end()
    *checkpoints, found, _ = host.feed(kinds="game-ended", follow=False)
    assert len({each.position for each in checkpoints if not each.items}) > 2
    for each in checkpoints:
        assert items(host, each.position, kinds="game-ended") == list(found.items)


def test_a_stalled_reader_holds_up_nobody_and_misses_nothing(server, host):
    game = host.create_game("Busy")

    async def play():
        request, feed = pb.WatchFeedRequest(after="now"), server.service.feed
        stalled = [feed.watch_feed(Caller(), request) for _ in range(2 * stream.THREADS)]
        (start,) = {(await anext(each)).position for each in stalled}
        receipts = [game.report(facts.join(f"Player {number}")) for number in range(10)]
        assert numbered(items(host, start)) == told(*receipts)
        for each in stalled:
            assert numbered((await anext(each)).items) == told(*receipts)
            await each.aclose()

    asyncio.run(play())


def test_it_is_served_as_json_over_http(server, host):
    game = host.create_game("Long", sheet=long_sheet(60))
    body = b'{"untilCaughtUp": true}'
    request = urllib.request.Request(
        f"{server.site}/starledger.v1.FeedService/WatchFeed",
        b"\0" + len(body).to_bytes(4) + body,
        {"content-type": "application/connect+json"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        first, ending = (json.loads(reply.read(int.from_bytes(reply.read(5)[1:]))) for _ in "12")
    assert [x["entry"]["text"] for x in first["items"]] == [x.text for x in game.history()]
    assert (first["caughtUp"], ending) == (True, {})


def test_a_damaged_game_is_named_and_stops_no_other(sqlite_url, server, host):
    spoiled, secret = host.create_game("Spoiled"), host.create_game("Secret", private=True)
    sound = host.create_game("Sound")
    assert len(list(host.games())) == 3
    with database(sqlite_url, unguarded=True) as sql:
        sql("UPDATE commits SET state = x'ff' WHERE originator_id <> ?", sound.id)
    for client, named in ((server.client(), [spoiled.id]), (host, [spoiled.id, secret.id])):
        found = items(client)
        assert [x.game_id for x in found if "is damaged" in x.unreadable] == named
        assert [x.entry for x in found[len(named) :]] == list(sound.history())


@pytest.mark.parametrize(
    ("asked", "reason", "cause"),
    [
        ({"after": "12"}, "BAD_VALUE", "no position"),
        ({"kinds": ["hits"]}, "BAD_VALUE", 'Did you mean "hit"'),
        ({"kinds": ["hit"] * 101}, "OVER_LIMIT", "100"),
        ({"games": ["Friday night"]}, "BAD_VALUE", "not the id of a game"),
        ({"games": ["a"] * 101}, "OVER_LIMIT", "100"),
    ],
)
def test_a_bad_request_is_refused(host, asked, reason, cause):
    with refused(reason, cause):
        items(host, **asked)

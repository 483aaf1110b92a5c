"""Commits that go to PostgreSQL straight from the event loop."""

import asyncio
from contextlib import closing

import psycopg
import pytest

from starledger.client.facts import join
from starledger.rpc.server import new_event_loop
from starledger.store import direct_line
from starledger.store.committer import LARGEST_GROUP
from starledger.store.store import Store
from tests.support.batches import batch
from tests.support.servers import eventually

FAIL_AT_THE_COMMIT = """
CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON heads INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.game_id = 'doomed') EXECUTE FUNCTION fail()"""


@pytest.fixture
def url(cluster, monkeypatch):
    monkeypatch.setattr(direct_line, "RECONNECT_SECONDS", 0.01)
    return cluster.new_database()


@pytest.fixture
def store(url):
    with closing(Store(url)) as opened:
        yield opened


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def by_line(store, *groups, withdrawn=()):
    """Offer each group once the line is open, and give what became of its batches."""

    async def offer():
        async with store.taking_offers(), asyncio.timeout(60):
            for group in groups:
                while not store._database.line.is_open:
                    await asyncio.sleep(0.01)
                for each in withdrawn:
                    store.offer(each).cancel()
                yield await asyncio.gather(*map(store.offer, group))

    async def collect():
        return [outcomes async for outcomes in offer()]

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        return runner.run(collect())


def test_one_that_conflicts_or_is_withdrawn_does_not_stop_the_rest(store):
    group = [batch("a"), batch("a", request="a rival"), batch("b")]
    assert by_line(store, group, withdrawn=[batch("c")]) == [[True, False, True]]
    assert list(store.commits("b")) == [group[2].commits[0].commit]


def test_more_than_one_group_and_more_than_a_socket_holds_are_all_stored(store):
    many = [batch(f"g{number}", body=bytes(2**17)) for number in range(LARGEST_GROUP + 1)]
    assert by_line(store, many) == [[True] * len(many)]
    assert len(store.game_ids()) == len(many)


def test_a_failure_after_the_rows_were_sent_is_a_no_and_the_line_opens_again(url, store):
    sql(url, FAIL_AT_THE_COMMIT)
    outcomes = by_line(store, [batch("a"), batch("doomed")], [batch("b")])
    assert outcomes == [[False, False], [True]]
    assert store.game_ids() == ["b"]


def test_a_report_whose_answer_is_lost_is_stored_once_and_answered(url, serve, monkeypatch):
    server = serve(url)
    game, line = server.client().create_game("Lost"), server.service.store._database.line
    game.report(join("Red"))
    eventually(lambda: line.is_open)
    insert, lost = line._insert, []

    async def lose_the_answer(*arguments):
        lost.extend(await insert(*arguments))
        raise psycopg.OperationalError

    monkeypatch.setattr(line, "_insert", lose_the_answer)
    receipt = game.report(join("Blue"))
    assert lost == [True]
    assert (receipt.head.commits, receipt.head) == (3, game.head().head)

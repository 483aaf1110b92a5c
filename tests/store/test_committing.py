"""Many games in one transaction."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from eventsourcing.persistence import OperationalError

from starledger.store.committer import Committer
from starledger.store.postgres_insert import as_json
from starledger.store.store import Store
from tests.support.batches import batch
from tests.support.forgery import database
from tests.support.table import refused


@pytest.fixture
def store(store_url):
    with closing(Store(store_url)) as opened:
        yield opened


def test_a_conflict_leaves_no_trace_and_does_not_stop_the_rest_of_its_group(store):
    firsts = a, b, c, d, _ = [batch(name) for name in "abcde"]
    assert store.append_together(firsts) == [True] * 5
    outcomes = [
        (batch("a", a), True),
        (batch("a", a, "a rival for the same place"), False),
        (batch("b", b, "request 1"), False),
        (replace(batch("c", c), follows=d.signed_head), False),
        (batch("e", request="founding it again"), False),
        (batch("d", d), True),
    ]
    assert store.append_together([each for each, _ in outcomes]) == [ok for _, ok in outcomes]
    for name, commits in zip("abcde", (2, 1, 1, 2, 1), strict=True):
        assert store.signed_head(name).head.commits == commits
        assert list(store.commits(name)) == [a.commits[0].commit] * commits
        assert len(store.unlocked_by("token", name)) == commits


def test_a_reader_of_the_log_misses_nothing_while_several_servers_write(store_url, store):
    def write(server):
        with closing(Store(store_url)) as own:
            for group in range(20):
                own.append_together([batch(f"{server}-{group}-{each}") for each in range(5)])

    seen, position = set(), 0
    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(write, server) for server in range(3)]
        while not all(each.done() for each in writers) or position < store.log.end():
            game_ids, position = store.log.changed_games(position)
            seen.update(game_ids)
    assert [each.result() for each in writers] == [None] * 3
    assert len(seen) == 300


def test_a_stretch_of_the_log_ends_before_one_game_too_many(store, monkeypatch):
    monkeypatch.setattr("starledger.store.log_reader.STRETCH_GAMES", 2)
    monkeypatch.setattr("starledger.store.log_reader.STRETCH_COMMITS", 4)
    last = {}
    for name in "abacccca":
        last[name] = batch(name, last.get(name))
        store.append(last[name])
    assert store.log.changed_games(0) == ({"a": 2, "b": 1}, 3)
    assert store.log.changed_games(3) == ({"c": 4}, 7)
    assert store.log.changed_games(7) == ({"a": 3}, 8)
    assert store.log.changed_games(8) == ({}, 8)


def test_what_comes_during_one_commit_goes_together_in_the_next_unless_it_is_withdrawn(store):
    groups, began, go_on = [], threading.Event(), threading.Event()

    def slowly(batches):
        groups.append([each.signed_head.head.game_id for each in batches])
        began.set()
        go_on.wait()
        return store.append_together(batches)

    committer = Committer(slowly)
    lone = committer.offer(batch("a"))
    began.wait()
    b, withdrawn, repeat = (committer.offer(batch(name)) for name in "bca")
    withdrawn.cancel()
    go_on.set()
    committer.stop()
    assert groups == [["a"], ["b", "a"]]
    assert [each.result() for each in (lone, b, repeat)] == [True, True, False]
    with refused("STOPPING"):
        committer.offer(batch("d"))


def test_a_commit_whose_answer_is_lost_is_stored_once_and_answered(store_url, server, host):
    game = host.create_game("Lost")
    log = server.service.store._database.log
    insert = log.insert_group

    def lose_the_answer(*arguments):
        del log.insert_group
        insert(*arguments)
        raise OperationalError("The connection was lost.")

    log.insert_group = lose_the_answer
    receipt = server.client(host.token, retry_seconds=30).game(game.id).end()
    assert log.insert_group == insert
    assert (receipt.head.commits, receipt.head) == (2, game.head().head)


def test_a_heavy_batch_goes_in_pieces_and_is_still_all_or_nothing(store, monkeypatch):
    monkeypatch.setattr("starledger.store.postgres_insert.PIECE_BYTES", 250)

    def heavy(name, after=None, request=None):
        parts = [after]
        for number in range(7):
            parts.append(batch(name, parts[-1], request, body=bytes([number]) * 100))
        commits = [each.commits[0] for each in parts[1:]]
        return replace(parts[-1], commits=commits, follows=after and after.signed_head)

    store.append(first := batch("b"))
    whole, repeat = heavy("a"), heavy("b", first, "request 1")  # Its last piece has the request.
    assert store.append_together([repeat, whole, batch("c")]) == [False, True, True]
    assert list(store.commits("a")) == [each.commit for each in whole.commits]
    assert (store.signed_head("a"), store.unlocked_by("token", "a")) == (whole.signed_head, [7])
    assert store.earlier_request("a", "request 7") == ("contents", range(1, 8))
    assert (store.signed_head("b"), store.last_commit("b")) == (first.signed_head, 1)


def test_postgresql_flushes_a_commit_though_the_database_is_set_not_to(cluster):
    with closing(Store(url := cluster.new_database())) as store, database(url) as sql:
        sql("SET synchronous_commit = off")
        sql("BEGIN")
        sql("SELECT insert_group(?, 'a server')", as_json([store._rows_of(batch("a"))]))
        assert sql("SHOW synchronous_commit") == [("on",)]

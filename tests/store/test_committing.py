"""Many games in one transaction."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from eventsourcing.persistence import OperationalError

from starledger.app.writing.commit_loop import CommitLoop
from starledger.store.store import Conflict, Store
from tests.support.batches import batch
from tests.support.forgery import database
from tests.support.table import refused


@pytest.fixture
def store(store_url):
    with closing(Store(store_url)) as opened:
        yield opened


def committed_together(store, batches, monkeypatch):
    """What the commit loop makes of each, if they all come while it is busy. And its groups."""
    busy, go_on, groups, failures = threading.Event(), threading.Event(), [], {}
    save, loop = store.save, CommitLoop(store)

    def slowly(*group):
        busy.set()
        go_on.wait()
        save(*group)
        groups.append([each.signed_head.head.game_id for each in group])

    monkeypatch.setattr(store, "save", slowly)
    loop.add(batch("first"), lambda failure: None)
    busy.wait()
    for number, each in enumerate(batches):
        loop.add(each, partial(failures.__setitem__, number))
    go_on.set()
    loop.stop()
    return [failures[number] for number in range(len(batches))], groups[1:]


def test_what_comes_during_one_commit_goes_together_in_the_next(store, monkeypatch):
    outcome = committed_together(store, [batch(name) for name in "abc"], monkeypatch)
    assert outcome == ([None] * 3, [["a", "b", "c"]])


def test_a_conflict_leaves_no_trace_and_does_not_stop_the_rest_of_its_group(store, monkeypatch):
    store.save(*(firsts := [batch(name) for name in "abcde"]))
    a, b, c, d, _ = firsts
    group = [
        batch("a", a),
        batch("b", b, "request 1"),
        replace(batch("c", c), follows=d.signed_head),
        batch("d", d),
        batch("e", request="founding it again"),
    ]
    failures, _ = committed_together(store, group, monkeypatch)
    assert [isinstance(each, Conflict) for each in failures] == [False, True, True, False, True]
    for name, commits in zip("abcde", (2, 1, 1, 2, 1), strict=True):
        assert store.signed_head(name).head.commits == commits
        assert list(store.commits(name)) == [a.commits[0].commit] * commits
        assert len(store.unlocked_by("token", name)) == commits


def test_a_batch_that_cannot_be_made_into_rows_fails_alone(store, monkeypatch):
    group = [batch("a"), replace(batch("b"), credentials=[None]), batch("c")]
    failures, _ = committed_together(store, group, monkeypatch)
    assert [each is None for each in failures] == [True, False, True]
    assert store.game_ids() == ["a", "c", "first"]


def test_the_commit_loop_outlives_work_that_fails(store):
    def fail(*_):
        raise RuntimeError("can't start new thread")

    loop, failures = CommitLoop(store), []
    loop.before_saving(fail)
    loop.add(batch("a"), fail)
    loop.add(batch("b"), failures.append)
    loop.stop()
    assert (failures, store.game_ids()) == ([None], ["a", "b"])


def test_a_reader_of_the_log_misses_nothing_while_several_servers_write(store_url, store):
    def write(server):
        with closing(Store(store_url)) as own:
            for group in range(20):
                own.save(*(batch(f"{server}-{group}-{each}") for each in range(5)))

    seen, position = set(), 0
    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(write, server) for server in range(3)]
        while not all(each.done() for each in writers) or position < store.log.end():
            stretch = store.log.after(position)
            seen.update(stretch.last_commits)
            position = stretch.tracking.notification_id
    assert [each.result() for each in writers] == [None] * 3
    assert len(seen) == 300


def test_a_stretch_of_the_log_ends_at_so_many_games_or_so_many_commits(store, monkeypatch):
    monkeypatch.setattr("starledger.store.log_reader.STRETCH_GAMES", 2)
    monkeypatch.setattr("starledger.store.log_reader.STRETCH_COMMITS", 4)
    monkeypatch.setattr(store._application.notification_log, "section_size", 2)
    last = {}
    for name in "abcccca":
        last[name] = batch(name, last.get(name))
        store.save(last[name])
    stretches = map(store.log.after, (0, 2, 6, 7))
    assert [(x.last_commits, x.tracking.notification_id, x.is_last) for x in stretches] == [
        ({"a": 1, "b": 1}, 2, False),
        ({"c": 4}, 6, False),
        ({"a": 2}, 7, True),
        ({}, 7, True),
    ]


def test_a_commit_whose_answer_is_lost_is_stored_once_and_answered(store_url, server, host):
    game = host.create_game("Lost")
    recorder = server.service.store._database.recorder
    insert = recorder.insert_events

    def lose_the_answer(*arguments, **more):
        del recorder.insert_events
        insert(*arguments, **more)
        raise OperationalError("The connection was lost.")

    recorder.insert_events = lose_the_answer
    receipt = server.client(host.token, retry_seconds=30).game(game.id).end()
    assert recorder.insert_events == insert
    assert (receipt.head.commits, receipt.head) == (2, game.head().head)


def test_a_large_batch_is_still_all_or_nothing(store, monkeypatch):
    monkeypatch.setattr("starledger.store.postgres_recorder.COPY_FROM_BYTES", 250)

    def heavy(name, after=None, request=None):
        parts = [after]
        for number in range(7):
            parts.append(batch(name, parts[-1], request, body=bytes([number]) * 100))
        commits = [each.commits[0] for each in parts[1:]]
        return replace(parts[-1], commits=commits, follows=after and after.signed_head)

    store.save(first := batch("b"))
    whole, repeat = heavy("a"), heavy("b", first, "request 1")  # Its last commit has the request.
    with pytest.raises(Conflict):
        store.save(repeat)
    store.save(whole)
    assert list(store.commits("a")) == [each.commit for each in whole.commits]
    assert (store.signed_head("a"), store.unlocked_by("token", "a")) == (whole.signed_head, [7])
    assert store.earlier_request("a", "request 7") == ("contents", range(1, 8))
    assert (store.signed_head("b"), store.last_commit("b")) == (first.signed_head, 1)


def test_postgresql_flushes_a_commit_though_the_database_is_set_not_to(cluster):
    with closing(Store(url := cluster.new_database())), database(url) as sql:
        sql("SET synchronous_commit = off")
        sql("BEGIN")
        sql("SELECT insert_commits('{}', 'a server')")
        assert sql("SHOW synchronous_commit") == [("on",)]


def test_a_failure_at_the_very_commit_is_not_taken_for_success(cluster):
    with closing(Store(url := cluster.new_database())) as store, database(url) as sql:
        sql("CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
        sql(
            "CREATE CONSTRAINT TRIGGER f AFTER INSERT ON heads INITIALLY DEFERRED "
            "FOR EACH ROW WHEN (NEW.game_id = 'doomed') EXECUTE FUNCTION f()"
        )
        with refused("STORE_UNAVAILABLE"):
            store.save(batch("a"), batch("doomed"))
        store.save(batch("b"))
        assert store.game_ids() == ["b"]

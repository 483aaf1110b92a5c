"""Somebody with the database's password, but not the server's key."""

import pytest

from starledger import v1 as pb
from starledger.app.admin.maintenance import verify_store
from starledger.client.facts import hit, launch
from starledger.domain.game.snapshot import take_snapshot
from tests.support.forgery import bodies_of, database, rechained
from tests.support.table import refused, totals

PUT = "UPDATE commits SET state = ? WHERE originator_version = ?"


@pytest.fixture
def game(store_url, host):
    """Commits 4, 5 and 6 are volleys, and begin at events 5, 7 and 9."""
    game = host.create_game("Target")
    for fact in (launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130)):
        game.report(fact)
    for shields in (5, 6, 7):
        game.report(hit("Bishop", "Red", shields=shields))
    return game


def change(sql, commits):
    commits[4].body = commits[4].body.replace(b"Bishop", b"Pawned")
    sql(PUT, commits[4].SerializeToString(), 5)


def garble(sql, commits):
    sql(PUT, b"\xff\xff", 5)


def drop(sql, commits):
    sql("DELETE FROM commits WHERE originator_version = 5")


def drop_the_last(sql, commits):
    sql("DELETE FROM commits WHERE originator_version = 6")


def drop_everything(sql, commits):
    sql("DELETE FROM commits")


def reorder(sql, commits):
    sql(PUT, commits[4].SerializeToString(), 4)
    sql(PUT, commits[3].SerializeToString(), 5)


def append(sql, commits):
    bodies = bodies_of([*commits, commits[-1]])
    del bodies[-1].events[:]
    bodies[-1].events.add(game_ended=pb.GameEnded())
    state = rechained(bodies)[-1].SerializeToString()
    columns = "originator_id, originator_version, topic, state"
    sql(f"INSERT INTO commits ({columns}) VALUES (?, 7, 'x', ?)", bodies[0].game_id, state)


def rewrite(sql, commits, commit=5):
    """The next command was signed after the true one, and so shows it."""
    bodies = bodies_of(commits)
    bodies[commit - 1].time.seconds -= 1
    forged = rechained(bodies)
    for number, commit in enumerate(forged, 1):
        sql(PUT, commit.SerializeToString(), number)
    signed = pb.SignedHead.FromString(sql("SELECT signed_head FROM heads")[0][0])
    signed.head.hash = forged[-1].hash.hex()
    sql("UPDATE heads SET signed_head = ?", signed.SerializeToString())


def rewrite_the_last(sql, commits):
    """Only the head's signature shows it, and that cannot say where."""
    rewrite(sql, commits, 6)


def tamper(url, harm):
    with database(url, unguarded=True) as sql:
        rows = sql("SELECT state FROM commits ORDER BY originator_version")
        harm(sql, [pb.Commit.FromString(state) for (state,) in rows])


@pytest.mark.parametrize(
    ("harm", "event"),
    [
        (change, 7),
        (garble, 7),
        (drop, 7),
        (drop_the_last, 9),
        (drop_everything, 1),
        (reorder, 5),
        (append, 11),
        (rewrite, 9),
        (rewrite_the_last, 1),
    ],
)
def test_tampering_is_caught_and_the_server_will_not_play_on(store_url, host, game, harm, event):
    assert game.verify().ok
    tamper(store_url, harm)
    for findings in (game.verify(), *host.verify_store(), *verify_store(store_url)):
        assert (findings.ok, findings.problems[0].event) == (False, event)
    with refused("RECORD_DAMAGED"):
        game.report(hit("Bishop", "Red", shields=1))


def test_a_rollback_to_a_head_that_was_once_signed_is_caught_by_a_later_saved_head(store_url, game):
    earlier = game.head()
    saved = game.report(hit("Bishop", "Red", shields=8)).head
    with database(store_url, unguarded=True) as sql:
        sql("DELETE FROM commits WHERE originator_version = 7")
        sql("UPDATE heads SET signed_head = ?", earlier.SerializeToString())
    assert game.verify(saved).problems[0].event == 11


def test_a_forged_snapshot_is_found_and_thrown_away(server, game):
    games = server.service.games
    snapshot = take_snapshot(games.current(game.id).game)
    snapshot.totals["Blue"] = "999"
    games.store.save_snapshots([snapshot])
    games.forget(game.id)
    assert totals(game.standings())["Blue"] == 999
    assert "snapshots were wrong" in game.verify().notices[0]
    assert totals(game.standings())["Blue"] == 0


def test_a_damaged_game_does_not_stop_the_list(store_url, serve, server, game):
    server.stop()
    tamper(store_url, change)
    host = serve(store_url).client()
    sound = host.create_game("Sound")
    host.rebuild_projections()
    assert [each.game_id for each in host.games()] == [sound.id]

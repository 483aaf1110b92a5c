import pytest

from starledger import v1 as pb
from starledger.app import wall_clock
from starledger.app.jobs import bot_seats, follower, timers
from starledger.app.verifying.verification import verify_export
from tests.support.duel import token_of
from tests.support.forgery import database
from tests.support.post import HOUR, Listener, PostalGame
from tests.support.servers import eventually
from tests.support.table import refused


@pytest.fixture(autouse=True)
def _short_rests(monkeypatch):
    monkeypatch.setattr(follower, "PROJECT_EVERY_SECONDS", 0.1)
    monkeypatch.setattr(timers, "POLL_SECONDS", 0.1)


def timed_out(game):
    return list(game.host.history(kinds=["timed-out"]))


def timers_of(server):
    server.service.projector.catch_up()
    return {each.game_id: each for each in server.service.store.timers.next_timers(100)}


def expiring(server, monkeypatch, count):
    """Games whose first deadline is about to pass, on a server that then stops unawares."""
    with monkeypatch.context() as asleep:
        asleep.setattr(timers, "now", lambda: 0)
        games = [PostalGame(server, seconds=0) for _ in range(count)]
        for game in games:
            game.set_deadline(seconds=1)
        prompts = [game.wait.prompt for game in games]
        assert len(timers_of(server)) == count
        server.stop()
    return games, prompts


def commits_of(server, game):
    """Without loading the game, which would be a way of noticing it."""
    return server.service.store.last_commit(game.id)


@pytest.mark.long
@pytest.mark.parametrize("rebuilt", [False, True])
def test_deadlines_pass_once_each_after_a_restart_as_several_servers(
    server, serve, store_url, monkeypatch, rebuilt, caplog
):
    games, prompts = expiring(server, monkeypatch, 3)
    with database(store_url) as sql:
        for table in ("timers", "notices", "tracking") * rebuilt:
            sql(f"DELETE FROM {table}")
    servers = [serve(store_url) for _ in range(3)]
    for game, prompt in zip(games, prompts, strict=True):
        game.through(servers[0])
        eventually(lambda game=game: len(timed_out(game)) >= 2)
        game.host.end()
        entries = timed_out(game)
        passed = [entry.event.timed_out.prompt for entry in entries]
        assert (passed[0], len(passed)) == (prompt, len(set(passed)))
        assert (entries[0].event.timed_out.seats, entries[0].actor) == (["Red", "Blue"], pb.Actor())
        assert verify_export(game.host.export(), [], "", deep=True).ok
    assert timers_of(servers[1]) == {}
    assert "cannot be played on" not in caplog.text


def test_a_timer_follows_its_deadline(server, store_url):
    game = PostalGame(server)
    due = game.wait.deadline.ToMicroseconds()
    assert timers_of(server)[game.id].due == due
    game.set_deadline(paused=True)
    assert timers_of(server) == {}
    game.set_deadline(paused=False)
    game.set_deadline(extend=HOUR)
    assert timers_of(server)[game.id].due >= due + HOUR * timers.SECOND
    game.set_deadline(seconds=0)
    assert timers_of(server) == {}


def test_a_timer_that_is_early_passes_no_deadline(server):
    game = PostalGame(server)
    timers_of(server)
    with database(server.url) as sql:
        sql("UPDATE timers SET due = 1")
    eventually(lambda: timers_of(server)[game.id].tries)
    assert timed_out(game) == []


def test_nobody_else_can_say_that_a_deadline_has_passed(server):
    game = PostalGame(server)
    command = pb.Command(time_out=pb.TimeOut(prompt=game.wait.prompt))
    for sender in (game.host, game.seats["Red"]):
        with refused("NOT_ALLOWED", "Only the server"):
            sender.submit(command)
    game.host.submit(pb.Command(set_privacy=pb.SetPrivacy(private=False)))
    with refused("NOT_ALLOWED"):
        server.client().game(game.id).submit(command)


def test_a_damaged_game_is_tried_ever_more_seldom_and_holds_up_no_other(
    server, serve, monkeypatch, caplog
):
    (spoiled, sound), _ = expiring(server, monkeypatch, 2)
    with database(server.url) as sql:
        sql("UPDATE heads SET signed_head = ? WHERE game_id = ?", b"\xff", spoiled.id)
        sql("UPDATE timers SET tries = 8 WHERE game_id = ?", spoiled.id)
    began, again = wall_clock.now(), serve(server.url)
    sound.through(again)
    eventually(lambda: len(timed_out(sound)) >= 2)
    assert timers_of(again)[spoiled.id].due >= began + 2 * 2**8 * timers.SECOND
    # Once for its timer, and once for the outage if the restart was long enough to be one.
    assert caplog.text.count(f"Game {spoiled.id} cannot be played on") in (1, 2)


def test_bots_play_on_after_a_restart_though_nobody_looks(server, serve, store_url, monkeypatch):
    with monkeypatch.context() as asleep:
        asleep.setattr(bot_seats, "awaited_bot", lambda game: None)
        game = PostalGame(server, "Red", bots="Ada", seconds=0)
        assert game.id in timers_of(server)
        before = commits_of(server, game)
        server.stop()
    again = serve(store_url)
    eventually(lambda: commits_of(again, game) > before)
    game.through(again)
    assert game.host.state().game.waiting_for == ["Red"]
    assert timers_of(again) == {}


def test_a_copy_that_lacks_its_secrets_has_no_timer_and_no_notices(server, serve, tmp_path):
    export = PostalGame(server, bots="Ada").seats["Red"].export()
    other = serve(f"sqlite:///{tmp_path / 'other.sqlite'}", "other.key")
    importer = other.client()
    assert importer.import_game(export).state().game.wait.HasField("deadline")
    assert (timers_of(other), Listener(importer, all_seats=True).opening) == ({}, [])


def test_a_waiting_game_leaves_memory_and_a_rebuild_does_not_bring_it_back(server, monkeypatch):
    games = server.service.games
    game = PostalGame(server)
    assert game.id in games._cache
    monkeypatch.setattr(timers, "FORGET_EVERY_SECONDS", 0)
    eventually(lambda: not games._cache)
    monkeypatch.setattr(timers, "FORGET_EVERY_SECONDS", HOUR)
    assert server.client().rebuild_projections() == 1
    assert (list(timers_of(server)), list(games._cache)) == ([game.id], [])


def test_a_seat_that_is_away_is_told_nothing(server):
    game = PostalGame(server, seconds=1)
    eventually(lambda: all(seat.away for seat in game.host.board().seats))
    game.set_deadline(paused=True)
    assert game.host.state().game.waiting_for
    assert Listener(server.client(token_of("Host")), all_seats=True).opening == []

from starledger import v1 as pb
from starledger.app import wall_clock
from starledger.app.streams import watching
from tests.support.duel import token_of
from tests.support.post import Listener, PostalGame
from tests.support.table import refused


def about(notice):
    return notice.game_id, notice.seat, notice.prompt


def test_open_prompts_come_first_and_then_those_of_any_game_through_any_server(
    server, serve, store_url
):
    old, answered, over = (PostalGame(server) for _ in range(3))
    PostalGame(server, "Blue Gold")
    answered.answer("Red")
    over.host.end()
    red = Listener(serve(store_url).client(token_of("Red")))
    assert [about(each) for each in red.opening] == [(old.id, "Red", old.wait.prompt)]
    assert red.opening[0].deadline == old.wait.deadline

    old.answer("Blue")
    over.seats["Blue"].talk("That was close.")
    later = PostalGame(server)
    assert about(red.next()) == (later.id, "Red", later.wait.prompt)
    old.answer("Red")
    assert about(red.next()) == (old.id, "Red", old.wait.prompt)
    answered.host.end()
    ending = red.next()
    assert (ending.game_id, ending.kind) == (answered.id, pb.NOTICE_KIND_GAME_ENDED)
    answered.seats["Blue"].talk("Again?")
    later.host.end()
    assert red.next().game_id == later.id


def test_a_token_with_several_seats_hears_of_each_and_a_host_may_hear_of_all(server):
    relay, game = server.client(), PostalGame(server, "Red Blue Gold", bots="Ada")
    for seat in ("Red", "Blue"):
        relay.join(game.reissue(seat))
    host = server.client(token_of("Host"))
    mine, every = Listener(relay, all_seats=True).opening, Listener(host, all_seats=True).opening
    assert sorted(each.seat for each in mine) == ["Blue", "Red"]
    assert sorted(each.seat for each in every) == ["Blue", "Gold", "Red"]
    assert {each.id for each in mine} < {each.id for each in every}
    assert Listener(host).opening == []


def test_a_substitute_is_told_of_the_open_prompt_and_the_old_holder_no_more(server):
    game, substitute = PostalGame(server), server.client()
    old, new = Listener(server.client(token_of("Red"))), Listener(substitute)
    code = game.host.invite(seat="Red")
    asked = old.next()
    assert asked.kind == pb.NOTICE_KIND_CONSENT
    game.seats["Red"].consent(asked.about)
    game.seats["Red"] = substitute.join(code)
    assert new.next() == old.opening[0]
    game.answer("Red", "Blue")
    assert new.next().prompt == game.wait.prompt
    other = PostalGame(server)
    assert old.next().game_id == other.id


def test_a_seat_that_is_passing_is_not_told(server):
    game = PostalGame(server)
    while game.host.board().prompts[0].prompt.question != pb.QUESTION_ACTIVITY:
        game.answer(*game.host.state().game.waiting_for)
    game.seats["Red"].pass_until()
    game.answer("Blue")
    every = Listener(server.client(token_of("Host")), all_seats=True).opening
    assert [each.seat for each in every] == ["Blue"]


def test_a_quiet_stream_has_heartbeats_and_ends_when_the_server_stops(server, monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", 0.05)
    stream = server.client().watch_prompts()
    kinds = [next(stream).WhichOneof("kind") for _ in range(3)]
    assert kinds == ["caught_up", "heartbeat", "heartbeat"]
    server.service.subscriptions.close()
    with refused("STOPPING"):
        list(stream)


def test_a_stream_opens_without_loading_its_games(server, serve):
    games = [PostalGame(server) for _ in range(3)]
    server.service.projector.catch_up()
    # A server that starts with no note of another running loads games to look for an outage.
    server.service.store.timers.note_running(wall_clock.now())
    fresh, loaded = serve(server.url), []
    fresh.service.games.listeners.append(loaded.append)
    opening = Listener(fresh.client(token_of("Red"))).opening
    assert ([each.game_id for each in opening], loaded) == ([game.id for game in games], [])

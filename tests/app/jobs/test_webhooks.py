import socket
from email.utils import formatdate
from itertools import repeat

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from starledger.app.jobs import follower
from starledger.app.jobs.webhooks import replies, sender
from starledger.app.jobs.webhooks.destinations import Destinations
from starledger.store import outbox
from tests.support.duel import token_of
from tests.support.forgery import database
from tests.support.post import Listener, PostalGame
from tests.support.servers import eventually
from tests.support.table import refused


@pytest.fixture
def server(request, serve, sqlite_url, receiver, monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(follower, "PROJECT_EVERY_SECONDS", 0.1)
    url = (
        request.getfixturevalue("store_url") if "store_url" in request.fixturenames else sqlite_url
    )
    return serve(url, allow_webhooks=[receiver.url])


@pytest.fixture
def red(server):
    return server.client(token_of("Red"))


def drained(client):
    eventually(lambda: not any(each.pending for each in client.webhooks()))


def asked(posts):
    return [(post.data.get("seat"), post.data.get("prompt")) for post in posts]


def test_each_decision_and_the_end_are_posted_once_and_signed(server, store_url, red, receiver):
    secret = red.create_webhook(receiver.url).secret
    game = PostalGame(server, title="Zoë's <b>game")
    first = game.wait
    (post,) = receiver.awaiting(1)
    payload = Webhook(secret).verify(post.body, post.headers)
    (prompted,) = game.host.history(kinds=["prompted"])
    assert (payload["type"], payload["timestamp"]) == (
        "prompt.opened",
        prompted.time.ToJsonString(),
    )
    deadline = first.deadline.ToDatetime().strftime("%Y-%m-%d\u00a0%H:%M")
    assert payload["data"] == {
        "id": post.id,
        "kind": "NOTICE_KIND_PROMPT",
        "gameId": game.id,
        "title": "Zoë's <b>game",
        "seat": "Red",
        "prompt": prompted.number,
        "question": "QUESTION_READY",
        "text": f"Zoë's <b>game, turn 1: Red must choose refits and a heading by {deadline} UTC.",
        "deadline": first.deadline.ToJsonString(),
        "time": payload["timestamp"],
        "clock": {"turn": 1, "impulse": 1},
    }
    assert [notice.id for notice in Listener(red).opening] == [post.id]
    another = server.client().create_webhook(receiver.url).secret
    with pytest.raises(WebhookVerificationError):
        Webhook(another).verify(post.body, post.headers)

    game.set_deadline(extend=60)
    game.answer("Blue")
    drained(red)
    game.answer("Red")
    second = game.wait
    receiver.awaiting(2)
    game.host.end()
    ending = receiver.awaiting(3)[-1]
    assert Webhook(secret).verify(ending.body, ending.headers)["type"] == "game.ended"
    game.seats["Blue"].talk("Good game.")
    drained(red)
    assert asked(receiver.posts) == [("Red", first.prompt), ("Red", second.prompt), (None, None)]


def test_a_webhook_begins_with_open_prompts_and_not_with_old_endings(server, red, receiver):
    over, game, other = (PostalGame(server) for _ in range(3))
    over.host.end()
    red.create_webhook(receiver.url)
    red.create_webhook(f"{receiver.url}/one", game_id=game.id)
    red.rebuild_projections()
    drained(red)
    assert sorted(x.data["gameId"] for x in receiver.at("/hooks")) == sorted([game.id, other.id])
    assert [post.data["gameId"] for post in receiver.at("/hooks/one")] == [game.id]


def test_only_a_host_or_referee_hears_of_other_seats_and_nobody_of_bots(server, red, receiver):
    game, host = PostalGame(server, bots="Ada"), server.client(token_of("Host"))
    with refused("NOT_ALLOWED", "Only a host or referee"):
        red.create_webhook(receiver.url, game_id=game.id, all_seats=True)
    with refused("GAME_NOT_FOUND"):
        server.client().create_webhook(receiver.url, game_id=game.id)
    public = host.create_game("Public")
    with refused("NOT_ALLOWED", "holds no grant"):
        red.create_webhook(receiver.url, game_id=public.id)
    red.create_webhook(f"{receiver.url}/red", all_seats=True)
    host.create_webhook(f"{receiver.url}/own")
    host.create_webhook(f"{receiver.url}/all", game_id=game.id, all_seats=True)
    drained(red)
    drained(host)
    heard = sorted((post.path, post.data["seat"]) for post in receiver.posts)
    assert heard == [("/hooks/all", "Blue"), ("/hooks/all", "Red"), ("/hooks/red", "Red")]


def test_a_failed_post_is_made_again_under_one_id_and_at_last_given_up(
    server, store_url, red, receiver, monkeypatch
):
    assert 71 * 3600 < sum(sender.RETRY_SECONDS) < 73 * 3600
    monkeypatch.setattr(sender, "RETRY_SECONDS", (0.01, 0.02, 0.04))
    receiver.answers = {"/hooks/shaky": iter([500, 404]), "/hooks/moved": repeat(307)}
    PostalGame(server)
    for path in ("shaky", "moved"):
        red.create_webhook(f"{receiver.url}/{path}")
    drained(red)
    red.rebuild_projections()
    drained(red)
    assert sorted(x.path for x in receiver.posts) == ["/hooks/moved"] * 4 + ["/hooks/shaky"] * 3
    assert len({post.id for post in receiver.posts}) == 1
    assert [each.failure for each in red.webhooks()] == ["", "The receiver answered 307."]


@pytest.mark.parametrize(
    "change",
    [lambda game: game.answer("Red"), lambda game: game.reissue("Red")],
    ids=["answered", "revoked"],
)
def test_a_notice_that_is_no_longer_needed_is_not_sent_though_the_projection_lags(
    change, server, red, receiver, monkeypatch
):
    game = PostalGame(server)
    server.service.projector.catch_up()
    with monkeypatch.context() as lagging:
        lagging.setattr(server.service.store.log, "end", lambda: 0)
        change(game)
        red.create_webhook(receiver.url)
        server.client(token_of("Blue")).create_webhook(receiver.url)
        receiver.awaiting(1)
        eventually(lambda: not server.service.store.outbox.hooks_with_work(sender.now()))
        assert red.webhooks()[0].pending == 1
    drained(red)
    assert [post.data["seat"] for post in receiver.posts] == ["Blue"]


def test_a_restart_and_a_rebuild_send_what_was_owed_and_nothing_again(
    server, serve, store_url, red, receiver, monkeypatch
):
    monkeypatch.setattr(sender, "RETRY_SECONDS", (0.3,) * 1000)
    receiver.answers = {"/hooks/down": repeat(503)}
    secret = red.create_webhook(f"{receiver.url}/down").secret
    red.create_webhook(receiver.url)
    PostalGame(server)
    receiver.awaiting(1, "/hooks/down")
    eventually(lambda: [each.pending for each in red.webhooks()] == [1, 0])
    server.stop()
    with database(store_url) as sql:
        for table in ("game_list", "game_grants", "timers", "notices", "tracking"):
            sql(f"DELETE FROM {table}")
    failed, receiver.answers = len(receiver.posts), {}

    servers = [serve(store_url, allow_webhooks=[receiver.url]) for _ in range(2)]
    drained(servers[0].client(token_of("Red")))
    (post,) = receiver.posts[failed:]
    assert (post.path, {each.id for each in receiver.posts}) == ("/hooks/down", {post.id})
    Webhook(secret).verify(post.body, post.headers)


def test_several_servers_share_the_posts_and_make_each_once(
    server, serve, store_url, red, receiver
):
    serve(store_url, allow_webhooks=[receiver.url])
    games = [PostalGame(server) for _ in range(6)]
    red.create_webhook(receiver.url)
    drained(red)
    assert sorted(post.data["gameId"] for post in receiver.posts) == sorted(x.id for x in games)


def test_a_receiver_that_hangs_holds_up_neither_play_nor_another(
    serve, sqlite_url, receiver, monkeypatch
):
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 600)
    server = serve(sqlite_url, allow_webhooks=[receiver.url])
    receiver.answers = {"/hooks/hung": repeat(0)}
    games = [PostalGame(server) for _ in range(sender.POSTS_TO_A_WEBHOOK + 1)]
    server.client(token_of("Red")).create_webhook(f"{receiver.url}/hung")
    receiver.awaiting(sender.POSTS_TO_A_WEBHOOK, "/hooks/hung")
    server.client(token_of("Blue")).create_webhook(receiver.url)
    receiver.awaiting(len(games))
    games[0].answer("Red", "Blue")
    receiver.awaiting(len(games) + 1)
    assert len(receiver.at("/hooks/hung")) == sender.POSTS_TO_A_WEBHOOK


def test_the_list_says_why_a_receiver_fails(serve, sqlite_url, receiver, monkeypatch):
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 1)
    receiver.answers = {"/hooks": repeat(0)}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        urls = [receiver.url, f"http://127.0.0.1:{deaf.getsockname()[1]}"]
        server = serve(sqlite_url, allow_webhooks=urls)
        red = server.client(token_of("Red"))
        PostalGame(server)
        for url in urls:
            red.create_webhook(url)
        eventually(lambda: all(each.failure for each in red.webhooks()))
        slow, dead = red.webhooks()
        server.stop()
    assert "did not answer in 1 second" in slow.failure
    assert "could not be reached" in dead.failure


def test_a_receiver_that_says_it_is_gone_loses_its_webhook(server, red, receiver):
    receiver.answers = {"/hooks": repeat(410)}
    red.create_webhook(receiver.url)
    PostalGame(server)
    eventually(lambda: not red.webhooks())
    assert len(receiver.posts) == 1


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves the couriers' clock on by so many seconds."""

    def skip(seconds):
        clock = sender.now
        monkeypatch.setattr(sender, "now", lambda: clock() + seconds * sender.SECOND)

    return skip


@pytest.mark.parametrize("status", [429, 503])
def test_a_receiver_that_asks_for_a_pause_gets_nothing_until_it_ends(
    status, server, serve, store_url, red, receiver, skip_ahead
):
    asked_for = 600 if status == 429 else formatdate(sender.now() / 1e6 + 600, usegmt=True)
    receiver.answers = {"/hooks": iter([status])}
    receiver.headers = {"/hooks": [("Retry-After", asked_for)]}
    PostalGame(server)
    red.create_webhook(receiver.url)
    assert "paused for" in eventually(lambda: red.webhooks()[0].failure)
    server.stop()

    server = serve(store_url, allow_webhooks=[receiver.url])
    red, blue = (server.client(token_of(name)) for name in ("Red", "Blue"))
    PostalGame(server)
    blue.create_webhook(receiver.url)
    skip_ahead(480)
    blue.create_webhook(f"{receiver.url}/other")
    receiver.awaiting(2, "/hooks/other")
    assert (len(receiver.at("/hooks")), red.webhooks()[0].pending) == (1, 2)
    skip_ahead(120)
    drained(red)
    drained(blue)
    assert len(receiver.at("/hooks")) == 1 + 4


def test_being_throttled_costs_no_attempts(server, red, receiver, monkeypatch):
    monkeypatch.setattr(sender, "RETRY_SECONDS", (0.01,))
    monkeypatch.setattr(replies, "SHORTEST_PAUSE_SECONDS", 0.01)
    receiver.answers = {"/hooks": iter([429, 503, 429, 500, 429])}
    receiver.headers = {"/hooks": [("Retry-After", "0")]}
    PostalGame(server)
    red.create_webhook(receiver.url)
    drained(red)
    assert (len(receiver.posts), red.webhooks()[0].failure) == (6, "")


NOON = 784_123_200  # On 6 November 1994.
DAY = 24 * 3600


@pytest.mark.parametrize(
    ("status", "retry_after", "age", "pause", "is_excused"),
    [
        (429, "120", 0, 120, True),
        (503, " 1.5 ", 0, 1.5, True),
        (429, "Sun, 06 Nov 1994 12:02:00 GMT", 0, 120, True),
        (429, "Sunday, 06-Nov-94 12:02:00 GMT", 0, 120, True),
        (429, "Sun Nov  6 12:02:00 1994", 0, 120, True),
        (429, "Sun, 06 Nov 1994 11:00:00 GMT", 0, 1, True),
        (429, "0", 0, 1, True),
        pytest.param(429, "9" * 5000, 0, DAY / 2, True, id="huge"),
        *((429, junk, 0, 5, True) for junk in ("", "-3", "soon", "nan", "²", "1 Nov 99999 1:00")),
        (429, "", 40, 40, True),
        (429, "", DAY, 300, True),
        (429, "120", 3 * DAY, 120, False),
        (500, "120", 0, 120, False),
        (502, "", 0, 5, False),
        (504, "", 0, 5, False),
        (503, "", 0, 0, False),
        (404, "", 0, 0, False),
        (202, "120", 0, 0, False),
    ],
)
def test_what_a_reply_asks_for(status, retry_after, age, pause, is_excused):
    outcome = replies.read_reply(status, {"retry-after": retry_after}, NOON, age)
    assert (outcome.pause_seconds, outcome.is_excused) == (pause, is_excused)


def test_a_date_is_read_by_the_receivers_own_clock():
    headers = {"date": formatdate(NOON - DAY), "retry-after": formatdate(NOON - DAY + 90)}
    assert replies.read_reply(429, headers, NOON, 0).pause_seconds == 90


def test_a_proxy_in_the_environment_is_not_used(serve, sqlite_url, receiver, monkeypatch):
    server = serve(sqlite_url, allow_webhooks=[receiver.url])
    PostalGame(server)
    red = server.client(token_of("Red"))
    assert red.webhooks() == []
    monkeypatch.setenv("http_proxy", receiver.origin)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    red.create_webhook(f"{receiver.url}?key=%41")
    # A proxy would be asked for the whole URL.
    assert eventually(lambda: receiver.posts)[0].path == "/hooks?key=%41"


def test_a_destination_is_checked_again_at_each_delivery(server, serve, red, receiver):
    red.create_webhook(receiver.url)
    server.stop()
    stricter = serve(server.url, allow_webhooks=[f"{receiver.url}/only"])
    PostalGame(stricter)
    red = stricter.client(token_of("Red"))
    assert "may not post to that URL" in eventually(lambda: red.webhooks()[0].failure)
    assert receiver.posts == []


def test_nowhere_is_allowed_by_default(serve, sqlite_url, receiver):
    with refused("NOT_ALLOWED", "--allow-webhook"):
        serve(sqlite_url).client().create_webhook(receiver.url)


def test_a_webhook_is_its_owners_alone_and_a_retry_makes_no_second(
    server, store_url, red, receiver, monkeypatch
):
    created = red.create_webhook(receiver.url, request_id="one")
    assert red.create_webhook(receiver.url, request_id="one") == created
    with refused("REQUEST_ID_REUSED"):
        red.create_webhook(f"{receiver.url}/other", request_id="one")
    stranger = server.client()
    for webhook_id in (created.webhook.id, "\0"):
        with refused("NOT_FOUND"):
            stranger.delete_webhook(webhook_id)
    assert (red.webhooks(), stranger.webhooks()) == ([created.webhook], [])

    monkeypatch.setattr(outbox, "MAX_WEBHOOKS_OF_A_TOKEN", 1)
    monkeypatch.setattr(outbox, "MAX_WEBHOOKS", 2)
    with refused("OVER_LIMIT", "for a token"):
        red.create_webhook(receiver.url)
    stranger.create_webhook(receiver.url)
    with refused("OVER_LIMIT", "in a store"):
        server.client().create_webhook(receiver.url)
    red.delete_webhook(created.webhook.id)
    assert red.webhooks() == []


def test_the_command_line_adds_lists_and_deletes(online, receiver):
    assert "no webhooks" in online.attempt("webhook list").err
    game_id = online("new Night") and online.json("games")["games"][0]["game_id"]
    created = online.json(f"webhook add {receiver.url} --this-game --all-seats")
    assert (created["webhook"]["game_id"], created["webhook"]["all_seats"]) == (game_id, True)
    assert "Secret: whsec_" in online(f"webhook add {receiver.url}/all")
    online("end")
    for path in ("/hooks", "/hooks/all"):
        assert receiver.awaiting(1, path)[0].data["text"] == "Night is over."
    online(f"webhook delete {created['webhook']['id']}")
    assert online("webhook list").count(receiver.url) == 1
    assert "operator can allow it" in online.refusal(f"webhook add {receiver.origin}")


# These only compare text. Nothing is sent.
ALLOWED = Destinations(["https://relay.invalid/hooks/"])


@pytest.mark.parametrize(
    "url",
    [
        "https://relay.invalid/hooks",
        "HTTPS://Relay.invalid:443/hooks/",
        "https://relay.invalid/hooks/a%20b/c.d?to=/../x",
    ],
)
def test_a_prefix_allows_itself_and_what_is_below_it(url):
    assert ALLOWED.allowing(url) == ("https", "relay.invalid", 443, ("hooks",))


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://relay.invalid:443/hooks", "NOT_ALLOWED"),
        ("https://relay.invalid:444/hooks", "NOT_ALLOWED"),
        ("https://relay.invalid.other.invalid/hooks", "NOT_ALLOWED"),
        ("https://a.relay.invalid/hooks", "NOT_ALLOWED"),
        ("https://relay.invalid/hooks2", "NOT_ALLOWED"),
        ("https://relay.invalid/Hooks", "NOT_ALLOWED"),
        ("https://relay.invalid?/hooks", "NOT_ALLOWED"),
        ("https://relay.invalid@other.invalid/hooks", "BAD_VALUE"),
        ("https://relay.invalid:0/hooks", "BAD_VALUE"),
        ("https://relay.invalid:65536/hooks", "BAD_VALUE"),
        ("ftp://relay.invalid/hooks", "BAD_VALUE"),
        ("", "BAD_VALUE"),
        *(
            (f"https://relay.invalid/hooks/{rest}", "BAD_VALUE")
            for rest in ["../a", "%2e%2E/a", "..%2fa", "%252e%252e", "..;/a", "..\\a", "/a", "#a"]
        ),
        *((f"https://relay.invalid/hooks/a{rest}", "BAD_VALUE") for rest in "\n \0é%"),
        pytest.param("https://relay.invalid/hooks/".ljust(2001, "a"), "OVER_LIMIT", id="long"),
    ],
)
def test_a_prefix_allows_nothing_else(url, reason):
    with refused(reason):
        ALLOWED.allowing(url)


@pytest.mark.parametrize("prefix", ["relay.invalid", "https://relay.invalid/?a", "https://*"])
def test_a_server_does_not_start_with_a_bad_prefix(cli, prefix):
    assert "Error" in cli.refusal(f"serve --grpc-port 0 --allow-webhook '{prefix}'")

"""Every post here goes to a receiver on loopback. The services' own URLs meet only a function."""

import io
import logging

import pytest

from starledger import v1 as pb
from starledger.app.jobs import follower
from starledger.app.jobs.webhooks import sender
from starledger.app.jobs.webhooks.formats import format_for
from starledger.app.jobs.webhooks.replies import read_reply
from starledger.client import facts
from starledger.common.refusal import Refusal
from tests.support.chats import shown_by_discord, shown_by_slack
from tests.support.duel import Duel, token_of
from tests.support.post import PostalGame
from tests.support.servers import eventually
from tests.support.table import refused

STANDARD, DISCORD, SLACK = (
    *(pb.WEBHOOK_FORMAT_STANDARD, pb.WEBHOOK_FORMAT_DISCORD, pb.WEBHOOK_FORMAT_SLACK),
)
SECRET = "s3cret"
TITLE = "@everyone <!channel> <@1> **[a](https://example.org)**"


class Channel:
    def __init__(self, receiver, owner, shape, **options):
        self._receiver, self._owner = receiver, owner
        self._show = shown_by_discord if shape == DISCORD else shown_by_slack
        path = f"/hooks/{len(owner.webhooks())}/{SECRET}"
        self.path = path + "?wait=true" * (shape == DISCORD)
        self.created = owner.create_webhook(receiver.origin + path, format=shape, **options)
        self._read = 0

    def news(self):
        """What has been posted since it was last asked, once nothing more is owed."""
        eventually(lambda: not any(each.pending for each in self._owner.webhooks()))
        posts = self._receiver.at(self.path)[self._read :]
        self._read += len(posts)
        assert all(post.headers["content-type"] == "application/json" for post in posts)
        return [self._show(post.body) for post in posts]


@pytest.fixture
def server(request, serve, sqlite_url, receiver, monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(follower, "PROJECT_EVERY_SECONDS", 0.1)
    both = "store_url" in request.fixturenames
    url = request.getfixturevalue("store_url") if both else sqlite_url
    return serve(url, allow_webhooks=[receiver.url])


@pytest.fixture
def host(server):
    return server.client(token_of("Host"))


def begun(host, title="Club night", **setup):
    game = host.create_game(title, **setup)
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Gold", "Bolt", 100))
    return game


def test_a_channel_is_told_of_turns_disputes_and_each_result(host, store_url, receiver):
    begun(host, "Abandoned long ago")
    channels = [Channel(receiver, host, shape) for shape in (DISCORD, SLACK)]

    def told(*posts):
        assert [each.news() for each in channels] == [list(posts)] * 2

    game = begun(host, TITLE)
    told(f"{TITLE} has begun, playing Spring Cleaning.")
    hit = game.report(facts.hit("Anvil", "Gold", shields=6)).entries[0].number
    game.report(facts.destroyed("Bolt"))
    game.undo()
    game.talk("Not for the channel.")
    told()
    loss = game.report(facts.destroyed("Anvil")).entries[0].event.fact_recorded.fact
    game.set_clock(2, 1)
    score = ", ".join(f"{each.name} {each.total}" for each in game.standings().players)
    told(f"{TITLE}, turn 2.\nScore: {score}.\n1.1 Anvil is destroyed.")
    game.end()
    told(f"{TITLE} is over. Gold won.\nScore: {score}.")

    dispute = game.dispute(pb.Subject(fact=hit), "It *missed*, @here")
    for each in channels:
        waits, opened = each.news()
        assert waits.startswith(f"{TITLE} is over. The result waits on a dispute.")
        assert opened.endswith(f'opens dispute {dispute} about fact {hit}: "It *missed*, @here"')
    game.decide(dispute, pb.Amendment(strike=loss.id), pb.Amendment(strike=hit))
    told(f"{TITLE} is over.\nScore: Red 0, Gold 0.")
    host.rebuild_projections()
    told()


def test_a_private_game_is_news_only_to_a_webhook_that_names_it(server, host, receiver):
    game = PostalGame(server)
    general, own = Channel(receiver, host, SLACK), Channel(receiver, host, SLACK, game_id=game.id)
    personal = Channel(receiver, server.client(token_of("Red")), DISCORD, channel=False)
    (asked,) = personal.news()
    assert asked.startswith("By post, turn 1: Red must choose refits and a heading by ")
    game.host.talk("Shall we?")
    _, waiting = own.news()
    assert waiting.startswith("By post is waiting for Red and Blue, until ")
    game.answer("Red")
    assert (own.news(), general.news()) == ([], [])


def test_a_players_channel_hears_the_same_as_the_hosts_and_no_live_prompt(server, host, receiver):
    hosts = Channel(receiver, host, SLACK)
    reds = Channel(receiver, server.client(token_of("Red")), DISCORD)
    duel = Duel(server)
    duel.start()
    duel.allocate(duel.red, "Anvil", speed=8)
    duel.red.talk("I mean to overload.", to_side=True)
    assert hosts.news() == reds.news() == ["Duel has begun, playing Fleet battle."]


def test_a_channel_can_take_the_standard_format_and_no_seats_notices(host, receiver):
    with refused("BAD_VALUE", "no seat's notices"):
        host.create_webhook(receiver.url, channel=True, all_seats=True)
    assert not host.create_webhook(receiver.url, format=SLACK, all_seats=True).webhook.channel
    host.create_webhook(f"{receiver.url}/news", channel=True, request_id="once")
    with refused("REQUEST_ID_REUSED"):
        host.create_webhook(f"{receiver.url}/news", channel=True, format=SLACK, request_id="once")
    begun(host)
    (post,) = receiver.awaiting(1, "/hooks/news")
    assert post.data["kind"] == "NOTICE_KIND_TURN"


@pytest.mark.parametrize("gone", [404, 410])
def test_a_chat_is_given_time_and_once_gone_its_owner_is_told_but_not_its_url(
    gone, host, receiver, caplog, monkeypatch
):
    caplog.set_level(logging.DEBUG)
    channel = Channel(receiver, host, DISCORD)
    receiver.answers = {channel.path: iter([429, gone])}
    receiver.headers = {channel.path: [("Retry-After", "600")]}
    begun(host)
    (listed,) = eventually(lambda: [each for each in host.webhooks() if each.failure])
    assert listed.failure == "The receiver answered 429. Posts to it are paused for 600 s."
    assert (listed.url, listed.pending) == (f"{receiver.url}/0/...", 1)
    clock = sender.now
    monkeypatch.setattr(sender, "now", lambda: clock() + 600 * sender.SECOND)
    (listed,) = eventually(lambda: [each for each in host.webhooks() if "429" not in each.failure])
    assert listed.failure.startswith(f"The chat answered {gone}: its URL is wrong, or")
    assert listed.failure.endswith(f"paused for {12 * 3600} s.")
    assert (len(receiver.posts), listed.pending) == (2, 1)
    assert SECRET not in caplog.text + str(channel.created)
    assert not channel.created.secret


@pytest.mark.parametrize(("remaining", "pause"), [("0", 1.5), ("4", 0)])
def test_a_spent_allowance_is_waited_out_before_it_is_refused(remaining, pause):
    headers = {"x-ratelimit-remaining": remaining, "x-ratelimit-reset-after": "1.5"}
    assert read_reply(200, headers, 0, 0) == ("", pause, False)


@pytest.mark.parametrize(
    ("url", "usual"),
    [
        ("https://discord.com/api/webhooks/1/a", DISCORD),
        ("https://PTB.discordapp.com:443/api/v10/webhooks/1/a?thread_id=2", DISCORD),
        ("https://hooks.slack.com/services/T/B/a", SLACK),
        ("https://discord.com.example.org/api/webhooks/1/a", STANDARD),
        ("https://example.org/https://hooks.slack.com/services/T", STANDARD),
    ],
)
def test_a_well_known_url_has_its_own_format(url, usual):
    assert format_for(url, pb.WEBHOOK_FORMAT_UNSPECIFIED) == format_for(url, usual) == usual


@pytest.mark.parametrize(
    ("url", "asked", "cause"),
    [
        ("https://discord.com/api/webhooks/1/a", SLACK, "Discord's, which takes its own"),
        ("https://hooks.slack.com/services/T/B/a", STANDARD, "Slack's, which takes its own"),
        ("https://discord.com/api/webhooks/1/a/slack", 0, "Leave /slack off"),
        ("https://example.org/a", 9, "no format 9"),
    ],
)
def test_a_format_that_would_be_rejected_is_refused(url, asked, cause):
    with pytest.raises(Refusal, match=cause):
        format_for(url, asked)


def test_the_command_line_takes_a_url_that_it_never_shows(online, receiver, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{receiver.url}/{SECRET}\n"))
    assert "Secret" not in online("webhook add - --format Slack")
    online(f"webhook add {receiver.url}/{SECRET} --format discord --personal")
    listed = online.json("webhook list")["webhooks"]
    assert [(each["format"], each.get("channel", False)) for each in listed] == [
        ("WEBHOOK_FORMAT_SLACK", True),
        ("WEBHOOK_FORMAT_DISCORD", False),
    ]
    assert SECRET not in online("webhook list")
    assert "standard, discord or slack" in online.refusal(f"webhook add {receiver.url} --format x")

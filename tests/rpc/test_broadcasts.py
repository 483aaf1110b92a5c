import asyncio
from contextlib import aclosing, closing
from itertools import islice

import pytest

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading import views
from starledger.app.reading.game_cache import LATEST_COMMITS
from starledger.app.service import Service
from starledger.client import new_token
from starledger.client.facts import join

HOST = Caller(new_token(), is_operator=True)


class Table:
    """A game on a service with no transport, so that a stream not read is truly stalled."""

    def __init__(self, service):
        self.service = service
        request = pb.CreateGameRequest(request_id="new", setup=pb.Setup(title="Watched"))
        self.head = service.commands.create_game(HOST, request).receipt.head

    async def watch(self, service=None):
        request = pb.WatchGameRequest(game_id=self.head.game_id, after=self.head.events)
        stream = (service or self.service).watching.watch_game(Caller(), request)
        assert (await anext(stream)).caught_up == self.head
        return stream

    def join(self, name):
        request = pb.SubmitCommandRequest(
            game_id=self.head.game_id, request_id=name, command=pb.Command(report=join(name))
        )
        receipt = self.service.commands.queue_command(HOST, request).result()
        self.head = receipt.head
        return list(receipt.entries)


async def take(stream, count):
    return [(await anext(stream)).entry for _ in range(count)]


@pytest.fixture
def table(store_url, tmp_path):
    with closing(Service(store_url, tmp_path / "key")) as service:
        yield Table(service)


def test_a_stalled_watcher_holds_up_nobody_and_misses_nothing(table):
    async def play():
        async with aclosing(await table.watch()) as stalled, aclosing(await table.watch()) as keen:
            sent = table.join("First")
            assert await take(stalled, len(sent)) == await take(keen, len(sent)) == sent
            missed = []
            for number in range(3 * LATEST_COMMITS):
                missed += (sent := table.join(f"Player {number}"))
                assert await take(keen, len(sent)) == sent
            assert len(table.service.games.in_memory(table.head.game_id).latest) == LATEST_COMMITS
            assert await take(stalled, len(missed)) == missed

    asyncio.run(play())


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_event_is_rendered_once_for_all_its_watchers(
    table, store_url, tmp_path, monkeypatch, elsewhere
):
    async def play(service):
        streams = [await table.watch(service) for _ in range(5)]
        (sent,) = table.join("Grey")
        rendered, render = [], views.entry
        monkeypatch.setattr(views, "entry", lambda *each: rendered.append(each) or render(*each))
        assert await asyncio.gather(*(take(each, 1) for each in streams)) == [[sent]] * 5
        assert len(rendered) == 1
        for stream in streams:
            await stream.aclose()
        assert not service.subscriptions._by_topic

    with closing(Service(store_url, tmp_path / "key")) as other:
        asyncio.run(play(other if elsewhere else table.service))


def test_watchers_who_share_a_broadcast_get_only_their_own_secrets_until_revoked(server, store_url):
    def seats_told(streams, receipt):
        told = ([each.entry for each in islice(it, len(receipt.entries))] for it in streams)
        return [{secret.seat for entry in each for secret in entry.secrets} for each in told]

    def order(seat, name):
        (asked,) = (each for each in seat.board().prompts if each.prompt.seat == name)
        return seat.order(pb.Order(prompt=asked.prompt.id))

    game = server.client().create_game("Secrets", refereed=True)
    red, blue, _ = (server.client().join(game.invite(), name) for name in ("Red", "Blue", "Gold"))
    after = game.start().head.events
    streams = [each.watch(after) for each in (red, blue, server.client().game(game.id))]
    assert all(next(stream).HasField("caught_up") for stream in streams)
    assert seats_told(streams, order(red, "Red")) == [{"Red"}, set(), set()]

    (grant,) = blue.state().my_grants
    seats_told(streams, asked := game.revoke(grant.id))
    seats_told(streams, blue.consent(asked.entries[0].number))
    heir = server.client().join(game.invite(seat="Blue"), "Blue")
    sent = order(heir, "Blue")
    assert [secret.seat for entry in sent.entries for secret in entry.secrets] == ["Blue"]
    for stream in streams:
        entry = next(each.entry for each in stream if each.entry.number == sent.entries[0].number)
        assert not entry.secrets

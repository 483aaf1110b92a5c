"""Commands on a stream that stays open."""

import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from starledger import v1 as pb
from starledger.client import Client, StarledgerError
from starledger.client.facts import hit, launch
from starledger.rpc.command_stream import MOST_IN_FLIGHT
from starledger.v1.command_stream_service_pb2_grpc import CommandStreamServiceStub
from tests.support.servers import eventually
from tests.support.table import refused, totals

HIT = hit("B", "Red", shields=1)


def two_ships(client):
    game = client.create_game("Streamed")
    game.report(launch("Red", "A", 140))
    game.report(launch("Blue", "B", 140))
    return game


def opened(channel, token, *requests):
    """Each request is a game, an id and a fact. None waits for an answer."""
    wrapped = (
        pb.SubmitCommandsRequest(
            request={"game_id": game.id, "request_id": request_id, "command": {"report": fact}}
        )
        for game, request_id, fact in requests
    )
    stub, metadata = CommandStreamServiceStub(channel), [("authorization", f"Bearer {token}")]
    return stub.SubmitCommands(wrapped, metadata=metadata, timeout=60)


def streamed(server, token, *requests):
    with grpc.insecure_channel(server.address) as channel:
        return list(opened(channel, token, *requests))


@pytest.mark.usefixtures("store_url")
def test_commands_for_several_games_are_carried_out_and_answered_in_order(server, host):
    games, each = [two_ships(host), two_ships(host)], 2 * MOST_IN_FLIGHT
    sent = [(game, str(number), HIT) for number in range(each) for game in games]
    heads = [answer.response.receipt.head for answer in streamed(server, host.token, *sent)]
    assert [(head.game_id, head.commits) for head in heads] == [
        (game.id, 4 + int(number)) for game, number, _ in sent
    ]
    assert [totals(game.standings())["Red"] for game in games] == [each, each]


def test_a_refusal_or_a_repeat_does_not_stop_those_that_follow(server, host):
    game = two_ships(host)
    first, missed, repeat, last = streamed(
        server,
        host.token,
        (game, "one", HIT),
        (game, "two", hit("Nobody", "Red", shields=1)),
        (game, "one", HIT),
        (game, "three", HIT),
    )
    assert "Nobody" in missed.refusal.message
    assert repeat == first
    assert (last.response.receipt.head.commits, totals(game.standings())["Red"]) == (5, 2)


def test_commands_keep_their_order_when_a_stream_breaks_and_they_are_sent_again(
    server, host, monkeypatch
):
    game, service, go_on, queued = two_ships(host), server.service, threading.Event(), []
    save, queue = service.store.save, service.commands.queue_command
    monkeypatch.setattr(service.store, "save", lambda *group: go_on.wait(60) and save(*group))
    monkeypatch.setattr(
        service.commands, "queue_command", lambda *call: queued.append(queue(*call)) or queued[-1]
    )
    sent = [(game, "one", HIT), (game, "two", HIT)]
    with ThreadPoolExecutor(1) as pool:
        pool.submit(game.report, HIT)
        eventually(lambda: queued)
        with grpc.insecure_channel(server.address) as channel:
            stream = opened(channel, host.token, *sent)
            eventually(lambda: len(queued) == 3)
            stream.cancel()
        eventually(lambda: not service.subscriptions._count)
        go_on.set()
    answers = streamed(server, host.token, *sent)
    assert [each.response.receipt.head.commits for each in answers] == [5, 6]


def test_a_stream_has_no_more_rights_than_its_token(server, host):
    game = two_ships(host)
    [answer] = streamed(server, server.client().token, (game, "one", HIT))
    assert answer.refusal.code == grpc.StatusCode.PERMISSION_DENIED.value[0]
    assert game.head().head.commits == 3


def test_each_command_counts_against_the_rate_limit(serve, sqlite_url):
    server = serve(sqlite_url, calls_per_second=30)
    game = two_ships(host := server.client(retry_seconds=30))
    answers = streamed(server, host.token, *((game, str(number), HIT) for number in range(300)))
    assert {each.refusal.code for each in answers} == {
        0,
        grpc.StatusCode.RESOURCE_EXHAUSTED.value[0],
    }


def test_the_client_gives_the_same_answers_and_errors_on_a_stream(server, host):
    game = two_ships(server.client(host.token, stream_commands=True))
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(game.report, [HIT] * 12))
    assert sorted(each.head.commits for each in receipts) == list(range(4, 16))
    errors = []
    for each in (game, host.game(game.id)):
        with pytest.raises(StarledgerError) as caught:
            each.report(hit("Nobody", "Red", shields=1))
        errors.append(vars(caught.value))
    assert errors[0] == errors[1]
    assert server.client().join(game.invite(), "Green").id == game.id
    game.end()
    with refused("GAME_ENDED"):
        game.report(HIT)


def test_the_client_opens_a_new_stream_after_a_restart(server, serve, host):
    with Client(server.address, host.token, stream_commands=True, retry_seconds=30) as client:
        game = two_ships(client)
        server.stop()
        serve(server.url, port=server.port)
        assert game.report(HIT).head.commits == 4

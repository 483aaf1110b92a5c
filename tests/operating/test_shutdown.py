"""Stopping without losing or cutting off anything."""

import itertools
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from starledger import v1 as pb
from starledger.app.queries.server_info import ServerInfo
from starledger.client import Client, StarledgerError, new_token
from starledger.v1.game_service_pb2_grpc import GameServiceStub
from tests.support.servers import eventually
from tests.support.transports import get, transport

MOST_COMMANDS = 5_000


def health(channel):
    return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status


@pytest.mark.long
def test_sigterm_under_load_fails_health_first_and_answers_all_it_took(
    store_url, spawn, serve, tmp_path
):
    key = tmp_path / "server.key"
    server, token = spawn("--store", store_url, "--key", key, "--drain-seconds", 2), new_token()
    with Client(server.address, token) as host:
        games = [host.create_game("Busy").id for _ in range(4)]
    said = {game: [] for game in games}

    def talk(game, kind):
        with transport(kind, server) as call:
            for text in map(str, range(MOST_COMMANDS)):
                command = {"talk": {"text": text}}
                try:
                    answer = call(
                        "SubmitCommand", token, game_id=game, request_id=text, command=command
                    )
                except ConnectionError:
                    return "UNAVAILABLE"
                if answer.outcome != "OK":
                    return answer.outcome
                said[game].append(text)
        return "OK"

    with grpc.insecure_channel(server.address) as channel, ThreadPoolExecutor(4) as pool:
        stream = GameServiceStub(channel).WatchGame(pb.WatchGameRequest(game_id=games[0]))
        endings = pool.map(talk, games, itertools.cycle(["grpc", "http"]))
        eventually(lambda: all(said.values()))
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: get(server, "/healthz") == (503, '{"status":"stopping"}'))
        so_far = len(said[games[1]])
        eventually(lambda: health(channel) == health_pb2.HealthCheckResponse.NOT_SERVING)
        with pytest.raises(grpc.RpcError, match="The server is stopping") as ending:
            list(stream)
        assert ending.value.code() == grpc.StatusCode.UNAVAILABLE
        assert set(endings) <= {"STOPPING", "UNAVAILABLE", "CANCELLED"}
    assert len(said[games[1]]) > so_far
    assert server.process.wait() == 0
    assert not [word for word in ("WARNING", "ERROR", "Traceback") if word in server.output]

    reader = serve(store_url).client(token)
    for game, acknowledged in said.items():
        stored = [each.event.talked.text for each in reader.game(game).history()]
        assert list(filter(None, stored)) == acknowledged


@pytest.mark.parametrize("kind", ["grpc", "http"])
def test_a_call_under_way_finishes_while_new_ones_are_sent_away(
    serve, sqlite_url, monkeypatch, kind
):
    begun, go_on, get_server = threading.Event(), threading.Event(), ServerInfo.get_server

    def slowly(*arguments):
        begun.set()
        go_on.wait(60)
        return get_server(*arguments)

    monkeypatch.setattr(ServerInfo, "get_server", slowly)
    server = serve(sqlite_url, grace_seconds=60)
    with transport(kind, server) as call, ThreadPoolExecutor(2) as pool:
        answer = pool.submit(call, "GetServer")
        assert begun.wait(60)
        stopped = pool.submit(server.stop)
        try:
            eventually(lambda: call("ListScenarios").outcome == "STOPPING")
            assert not stopped.done()
        finally:
            go_on.set()
        assert answer.result().outcome == "OK"
        stopped.result()


def test_the_client_tries_again_when_a_closing_port_cancels_its_call():
    cancellations = [grpc.StatusCode.CANCELLED]

    def answer(_, context):
        if cancellations:
            context.abort(cancellations.pop(), "CANCELLED")
        return pb.ListScenariosResponse(scenarios=[{"name": "second try"}]).SerializeToString()

    calls = {"ListScenarios": grpc.unary_unary_rpc_method_handler(answer)}
    league = grpc.method_handlers_generic_handler("starledger.v1.LeagueService", calls)
    with ThreadPoolExecutor(1) as pool:
        server = grpc.server(pool, [league])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        try:
            with Client(f"127.0.0.1:{port}") as client:
                assert client.scenarios()[0].name == "second try"
        finally:
            server.stop(None).wait()


def test_a_client_that_is_closed_does_not_try_again(server, club_night):
    with Client(server.address) as client:
        stream = client.game(club_night.id).watch()
        next(stream)
    with pytest.raises(StarledgerError) as ending:
        list(stream)
    assert ending.value.code == grpc.StatusCode.CANCELLED


def test_a_second_ctrl_c_does_not_wait_out_the_drain(spawn):
    server = spawn("--drain-seconds", 600)
    assert server.address
    server.process.send_signal(signal.SIGINT)
    eventually(lambda: "Stopping." in server.output)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == -signal.SIGINT

"""Callers whose deadline passes."""

import threading

import grpc
import pytest

from starledger import v1 as pb
from starledger.app.commands import game_commands
from starledger.app.writing.pipeline import DECIDING_THREADS
from starledger.rpc.calls import QUICK_THREADS
from starledger.v1.game_service_pb2_grpc import GameServiceStub


def test_retries_of_a_slow_command_leave_threads_for_other_games(server, host, monkeypatch):
    slow, other = host.create_game("Slow"), host.create_game("Other")
    decide, go_on = game_commands.stocked, threading.Event()

    def slowly(command, game):
        if game.id == slow.id:
            go_on.wait()
        return decide(command, game)

    monkeypatch.setattr(game_commands, "stocked", slowly)
    request = pb.SubmitCommandRequest(
        game_id=slow.id, request_id="once", command={"talk": {"text": "Hold on."}}
    )
    token = [("authorization", f"Bearer {host.token}")]
    with grpc.insecure_channel(server.address) as channel:
        stub = GameServiceStub(channel)
        try:
            for _ in range(DECIDING_THREADS + 6):
                with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
                    stub.SubmitCommand(request, metadata=token, timeout=0.03)
            ending = pb.SubmitCommandRequest(
                game_id=other.id, request_id="end", command={"end": {}}
            )
            assert stub.SubmitCommand(ending, metadata=token, timeout=30).receipt.head.commits == 2
        finally:
            go_on.set()
        assert stub.SubmitCommand(request, metadata=token).receipt.head.commits == 2


@pytest.mark.parametrize(
    ("call", "asking"),
    [
        ("GetStandings", {"at": {"as_corrected": True}}),
        ("ListShips", {"include_departed": True}),
        ("ListEvents", {"kinds": ["chop"]}),
    ],
)
def test_reads_of_a_whole_game_cannot_crowd_out_other_calls(
    call, asking, server, host, monkeypatch
):
    long, other = host.create_game("Long"), host.create_game("Other")
    view, go_on = server.service.games.view, threading.Event()

    def slowly(game_id, *rest):
        if game_id == long.id:
            go_on.wait()
        return view(game_id, *rest)

    monkeypatch.setattr(server.service.games, "view", slowly)
    request = getattr(pb, f"{call}Request")(game_id=long.id, **asking)
    with grpc.insecure_channel(server.address) as channel:
        stub = GameServiceStub(channel)
        try:
            for _ in range(QUICK_THREADS + 2):
                with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
                    getattr(stub, call)(request, timeout=0.02)
            state = stub.GetGame(pb.GetGameRequest(game_id=other.id), timeout=10)
            assert state.game.setup.title == "Other"
        finally:
            go_on.set()

"""Callers whose deadline passes."""

import threading

import grpc
import pytest

from starledger import v1 as pb
from starledger.app.commands import game_commands
from starledger.rpc.calls import QUICK_THREADS
from starledger.v1.game_service_pb2_grpc import GameServiceStub


def test_retries_of_a_slow_command_leave_threads_for_other_games(server, host, monkeypatch):
    slow, other = host.create_game("Slow"), host.create_game("Other")
    decide, go_on = game_commands.submitted, threading.Event()

    def slowly(game, *more):
        if game.id == slow.id:
            go_on.wait()
        return decide(game, *more)

    monkeypatch.setattr(game_commands, "submitted", slowly)
    request = pb.SubmitCommandRequest(
        game_id=slow.id, request_id="once", command={"talk": {"text": "Hold on."}}
    )
    token = [("authorization", f"Bearer {host.token}")]
    with grpc.insecure_channel(server.address) as channel:
        stub = GameServiceStub(channel)
        try:
            for _ in range(QUICK_THREADS + 6):
                with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
                    stub.SubmitCommand(request, metadata=token, timeout=0.03)
            ending = pb.SubmitCommandRequest(
                game_id=other.id, request_id="end", command={"end": {}}
            )
            assert stub.SubmitCommand(ending, metadata=token, timeout=30).receipt.head.commits == 2
        finally:
            go_on.set()
        assert stub.SubmitCommand(request, metadata=token).receipt.head.commits == 2

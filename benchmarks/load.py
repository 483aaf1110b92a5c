"""Games that send commands as fast as they are answered, each with one in flight."""

import asyncio
import os
import time
import uuid
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, closing
from itertools import count
from typing import Any, Protocol

import grpc
import uvloop

from benchmarks.workload import nth_hit
from starledger import v1 as pb
from starledger.client import Client, facts
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import sign, statement_for
from starledger.v1.command_stream_service_pb2_grpc import CommandStreamServiceStub
from starledger.v1.game_service_pb2_grpc import GameServiceStub

OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1)]

Send = Callable[[pb.SubmitCommandRequest], Awaitable[pb.Receipt]]
Transport = Callable[[grpc.aio.Channel, str], Send]
"""Given a connection and a token."""


def bearing(token: str) -> tuple[tuple[str, str]]:
    return (("authorization", f"Bearer {token}"),)


def by_calls(channel: grpc.aio.Channel, token: str) -> Send:
    stub, metadata = GameServiceStub(channel), bearing(token)

    async def send(request: pb.SubmitCommandRequest) -> pb.Receipt:
        return (await stub.SubmitCommand(request, metadata=metadata)).receipt

    return send


def on_a_stream(channel: grpc.aio.Channel, token: str) -> Send:
    stub: Any = CommandStreamServiceStub(channel)
    stream = stub.SubmitCommands(metadata=bearing(token))

    async def send(request: pb.SubmitCommandRequest) -> pb.Receipt:
        await stream.write(pb.SubmitCommandsRequest(request=request))
        answer: pb.SubmitCommandsResponse = await stream.read()
        assert answer.HasField("response"), answer
        return answer.response.receipt

    return send


class Signer:
    """As a device does it: each command is signed with the head of the last receipt."""

    def __init__(self) -> None:
        self._keys, self._seen = KeyPair(os.urandom(32)), pb.Head()

    def signed(self, request: pb.SubmitCommandRequest) -> pb.SubmitCommandRequest:
        statement, seen = statement_for(request), self._seen
        statement.seen_commits, statement.seen_hash = seen.commits, bytes.fromhex(seen.hash)
        request.signature.CopyFrom(sign(statement, self._keys))
        return request

    def see(self, receipt: pb.Receipt) -> None:
        assert receipt.entries[0].actor.key == self._keys.public, "It was stored as unsigned."
        self._seen = receipt.head


def signing(transport: Transport) -> Transport:
    def connect(channel: grpc.aio.Channel, token: str) -> Send:
        signer, send = Signer(), transport(channel, token)

        async def send_signed(request: pb.SubmitCommandRequest) -> pb.Receipt:
            signer.see(receipt := await send(signer.signed(request)))
            return receipt

        return send_signed

    return connect


class Load(Protocol):
    token: str

    async def play(self, send: Send, commands: int) -> None: ...


class Table:
    """A table game of scored hits."""

    def __init__(self, address: str, operator_key: str = "") -> None:
        with Client(address, operator_key=operator_key) as client:
            game = client.create_game("Benchmark")
            for player in ("Red", "Blue"):
                game.report(facts.launch(player, f"{player} One", 140))
        self._id, self.token, self._hits = game.id, client.token, map(nth_hit, count())
        self._channel, self._signer = grpc.insecure_channel(address, OWN_CONNECTION), Signer()
        self._stub = GameServiceStub(self._channel)

    def close(self) -> None:
        self._channel.close()

    def _next_hit(self) -> pb.SubmitCommandRequest:
        return _request(self._id, pb.Command(report=next(self._hits)))

    async def play(self, send: Send, commands: int) -> None:
        for _ in range(commands):
            _require_scored(await send(self._next_hit()))

    def time_a_hit(self) -> float:
        """One signed unary call, without the work that a client does before and after it."""
        request = self._signer.signed(self._next_hit())
        began = time.perf_counter()
        receipt = self._stub.SubmitCommand(request, metadata=bearing(self.token)).receipt
        took = time.perf_counter() - began
        self._signer.see(receipt)
        _require_scored(receipt)
        return took


def _require_scored(receipt: pb.Receipt) -> None:
    assert receipt.entries[1].kind == "award", "The hit was not scored."


class Duel:
    """A refereed battle of two cruisers, which circle. One token answers for both seats."""

    def __init__(self, address: str) -> None:
        with closing(Client(address)) as client:
            game = client.create_game("Duel", scenario="fleet-battle", turn_limit=50)
            code = game.invite()
            for name in ("Red", "Blue"):
                client.join(code, name)
                client.game(game.id, seat=name).muster("Architrave")
            self._prompts: list[pb.Prompt] = []
            self._note(game.start())
            self._id, self.token = game.id, client.token

    async def play(self, send: Send, commands: int) -> None:
        for _ in range(commands):
            prompt = self._prompts.pop()
            order = pb.Order(prompt=prompt.id)
            if prompt.question == pb.QUESTION_ENERGY:
                order.energy.forms.add(ship=prompt.units[0], speed=12)
            self._note(await send(_request(self._id, pb.Command(order=order), prompt.seat)))

    def _note(self, receipt: pb.Receipt) -> None:
        for entry in receipt.entries:
            if entry.event.HasField("prompted"):
                self._prompts = [x for x in entry.event.prompted.prompts if not x.answered]


def _request(game_id: str, command: pb.Command, seat: str = "") -> pb.SubmitCommandRequest:
    return pb.SubmitCommandRequest(
        game_id=game_id, request_id=str(uuid.uuid4()), command=command, seat=seat
    )


def rate(address: str, games: Sequence[Load], each: int, transport: Transport) -> float:
    """Commands a second. Each game has a connection of its own."""

    async def run() -> float:
        async with AsyncExitStack() as opened:
            senders = []
            for game in games:
                channel = grpc.aio.insecure_channel(address, OWN_CONNECTION)
                await (await opened.enter_async_context(channel)).channel_ready()
                senders.append((game, transport(channel, game.token)))
            began = time.perf_counter()
            await asyncio.gather(*(game.play(send, each) for game, send in senders))
            return len(games) * each / (time.perf_counter() - began)

    return uvloop.run(run())

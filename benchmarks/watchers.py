"""Two servers on PostgreSQL with many stored games: how soon watchers hear, and at what memory."""

import asyncio
import gc
import os
import re
import resource
import statistics
import time
from array import array
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import grpc
import uvloop

from benchmarks.load import OWN_CONNECTION, Signer, Table, bearing
from benchmarks.measuring import report, scaled
from benchmarks.stocking import table_game
from benchmarks.workload import nth_hit
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.client import Client, new_token
from starledger.store.store import Store
from starledger.v1.game_service_pb2_grpc import GameServiceStub
from tests.support.postgres import Cluster, find_programs
from tests.support.servers import ServerProcess

if TYPE_CHECKING:
    from starledger.v1.game_service_pb2_grpc import GameServiceAsyncStub

STORED_GAMES, WATCHED_GAMES, WATCHERS_EACH = 10_000, 100, 10
COMMANDS_PER_SECOND = 100
WARM_UP_SECONDS = 3
PATIENCE_SECONDS = 30
SAMPLES = 10
GAMES_PER_SAVE = 100


def _store_games(url: str, key: SigningKey, host: Caller, count: int) -> list[str]:
    ids = [f"game{number:08}" for number in range(count)]
    with closing(Store(url)) as store:
        for start in range(0, count, GAMES_PER_SAVE):
            group = [table_game(each, 0, key, host) for each in ids[start : start + GAMES_PER_SAVE]]
            store.save(*group)
    return ids


def _megabytes(server: ServerProcess, measure: str) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{measure}:\s*(\d+)", status)[0]) / 2**10


class Crowd:
    """Each watcher has a connection of its own, and half of each game's are on either server."""

    def __init__(self, servers: Sequence[ServerProcess], game_ids: Sequence[str], host: Caller):
        self.delays = array("f")
        self.memory: list[float] = []
        self._servers, self._addresses = servers, [each.address for each in servers]
        self._game_ids = game_ids
        self._metadata = bearing(host.token)
        self._events = dict.fromkeys(game_ids, 0)
        self._signers = {game_id: Signer() for game_id in game_ids}
        self._seen: dict[tuple[str, int], int] = {}
        self._channels = AsyncExitStack()

    async def _connect(self, address: str) -> "GameServiceAsyncStub":
        channel = await self._channels.enter_async_context(
            grpc.aio.insecure_channel(address, OWN_CONNECTION)
        )
        return GameServiceStub(channel)

    async def _watch(self, game_id: str, number: int) -> None:
        """Returns once it has caught up, and goes on listening."""
        stub = await self._connect(self._addresses[number % len(self._addresses)])
        replies, caught_up = stub.WatchGame(pb.WatchGameRequest(game_id=game_id)), asyncio.Event()

        async def listen() -> None:
            async for reply in replies:
                if reply.HasField("entry"):
                    entry = reply.entry
                    self.delays.append(time.time() - entry.time.seconds - entry.time.nanos / 1e9)
                    assert entry.number == self._seen[game_id, number] + 1, "It is out of order."
                    self._seen[game_id, number] += 1
                else:
                    caught_up.set()

        self._seen[game_id, number] = 0
        self._channels.callback(asyncio.create_task(listen()).cancel)
        await asyncio.wait_for(caught_up.wait(), PATIENCE_SECONDS)

    async def _hit(self, stub: "GameServiceAsyncStub", game_id: str, number: int) -> None:
        command = pb.Command(report=nth_hit(number))
        request = pb.SubmitCommandRequest(game_id=game_id, request_id=str(number), command=command)
        signer = self._signers[game_id]
        reply = await stub.SubmitCommand(signer.signed(request), metadata=self._metadata)
        signer.see(receipt := reply.receipt)
        self._events[game_id] = max(self._events[game_id], receipt.head.events)

    async def _offer(self, stubs: Sequence["GameServiceAsyncStub"], numbers: range) -> None:
        """At random moments, whether or not the last has been answered. Games take turns."""
        dice, due = Random(numbers.start), time.monotonic()
        async with asyncio.TaskGroup() as commands:
            for number in numbers:
                due += dice.expovariate(COMMANDS_PER_SECOND)
                await asyncio.sleep(due - time.monotonic())
                hit, game = divmod(number, len(self._game_ids))
                commands.create_task(self._hit(stubs[game % len(stubs)], self._game_ids[game], hit))

    async def run(self, seconds: int) -> float:
        """Returns the commands a second that were really offered and answered."""
        async with self._channels:
            for game_id in self._game_ids:
                await asyncio.gather(*(self._watch(game_id, each) for each in range(WATCHERS_EACH)))
            stubs = [await self._connect(address) for address in self._addresses]
            gc.freeze()  # A pause of the client's own would count against the servers.
            first = WARM_UP_SECONDS * COMMANDS_PER_SECOND
            each = seconds * COMMANDS_PER_SECOND // SAMPLES
            await self._offer(stubs, range(first))
            del self.delays[:]
            began = time.monotonic()
            for start in range(first, first + SAMPLES * each, each):
                await self._offer(stubs, range(start, start + each))
                self.memory.append(max(_megabytes(server, "VmRSS") for server in self._servers))
            rate = SAMPLES * each / (time.monotonic() - began)
            async with asyncio.timeout(PATIENCE_SECONDS):  # Every watcher must get every event.
                while any(seen < self._events[game] for (game, _), seen in self._seen.items()):
                    await asyncio.sleep(0.1)
        return rate


def measure(folder: Path) -> None:
    """`SOAK=600` runs it for ten minutes."""
    seconds, host = int(os.environ.get("SOAK", scaled(20))), Caller(new_token())
    key = SigningKey.at(folder / "key", create=True)
    stored = max(scaled(STORED_GAMES), WATCHED_GAMES)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    with Cluster(find_programs(), durable=True) as cluster, ExitStack() as running:
        url, servers = cluster.new_database(), []
        game_ids = _store_games(url, key, host, stored)
        for number in range(2):
            settings = "--store", url, "--key", folder / "key", "--rate-limit", 10**6
            servers.append(server := ServerProcess(folder / f"server-{number}.log", *settings))
            running.callback(server.kill)
            with Client(server.address) as client:
                next(client.games())  # It waits for the projections to be built.
        with closing(Table(servers[0].address)) as table:
            lone = statistics.median(table.time_a_hit() for _ in range(scaled(500)))
        crowd = Crowd(servers, game_ids[:WATCHED_GAMES], host)
        rate = uvloop.run(crowd.run(seconds))
        peak = max(_megabytes(server, "VmHWM") for server in servers)

    median, p99 = (statistics.quantiles(crowd.delays, n=100)[each - 1] for each in (50, 99))
    report(
        f"Commit to delivery, {WATCHED_GAMES * WATCHERS_EACH:,} watchers over {WATCHED_GAMES} "
        f"games, two servers, {rate:.0f} commands/s of {COMMANDS_PER_SECOND} for {seconds} s",
        f"median {median * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms against {lone * 1000:.2f} ms "
        f"for a lone command: {p99 / lone:.1f}x",
    )
    course = ", ".join(f"{each:.0f}" for each in crowd.memory)
    report(
        f"The larger server's memory, with {stored:,} stored games and those watchers",
        f"peak {peak:.0f} MB; after each tenth, {course}",
    )

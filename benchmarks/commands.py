"""Commands through gRPC, to a server process on PostgreSQL, beside what they are compared with."""

import os
import statistics
import subprocess
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psycopg

from benchmarks.measuring import report, scaled, seconds
from benchmarks.wire import Wire
from benchmarks.workload import nth_hit
from starledger import v1 as pb
from starledger.client import Client, facts
from tests.support.postgres import Cluster, find_programs
from tests.support.servers import ServerProcess

PEER = Path(__file__).with_name("peer")
ROUNDS = 3
FLUSH_MICROSECONDS = 2_000
SHORT_GAME, LONG_GAME = 1_000, 100_000


class Table:
    """A table game with a connection of its own, and one command in flight."""

    def __init__(self, address: str) -> None:
        with closing(Client(address)) as host:
            game = host.create_game("Benchmark")
            for player in ("Red", "Blue"):
                self.events = game.report(facts.launch(player, f"{player} One", 140)).head.events
        self._id, self._hits = game.id, 0
        self._wire = Wire(address, "/starledger.v1.GameService/SubmitCommand", host.token)

    def close(self) -> None:
        self._wire.close()

    def prepare(self, hits: int) -> list[bytes]:
        numbers = range(self._hits, self._hits + hits)
        self._hits += hits
        return [
            pb.SubmitCommandRequest(
                game_id=self._id,
                request_id=str(uuid.uuid4()),
                command=pb.Command(report=nth_hit(number)),
            ).SerializeToString()
            for number in numbers
        ]

    def send(self, requests: Sequence[bytes]) -> None:
        for request in requests:
            receipt = pb.SubmitCommandResponse.FromString(self._wire.call(request)).receipt
            assert receipt.entries[1].kind == "award", "The hit was not scored."
            self.events = receipt.head.events

    def play_to(self, events: int) -> None:
        while self.events < events:
            self.send(self.prepare(10))

    def time_a_hit(self) -> float:
        return seconds(partial(self.send, self.prepare(1)))


def our_rate(address: str, games: int, hits: int) -> float:
    tables = [Table(address) for _ in range(games)]
    requests = [table.prepare(hits) for table in tables]
    with ThreadPoolExecutor(games) as pool:
        taken = seconds(lambda: list(pool.map(Table.send, tables, requests)))
    for table in tables:
        table.close()
    return games * hits / taken


def peer_rate(port: str, games: int, moves: int) -> float:
    command = ["node", str(PEER / "play.js"), port, str(games), str(moves)]
    return games * moves / float(subprocess.check_output(command, timeout=300))


def flush_rate(url: str, commits: int) -> float:
    """The most that one commit for each flush can reach: bare inserts, one after another."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE IF NOT EXISTS flushes ()")
        insert = partial(connection.execute, "INSERT INTO flushes DEFAULT VALUES")
        times = [seconds(insert) for _ in range(commits)]
    assert min(times) >= FLUSH_MICROSECONDS / 1e6, "A flush was quicker than it should be."
    return commits / sum(times)


@contextmanager
def our_server(folder: Path, url: str) -> Iterator[str]:
    settings = "--store", url, "--key", folder / "key", "--rate-limit", 10**6
    server = ServerProcess(folder / "server.log", *settings)
    try:
        our_rate(server.address, 8, scaled(50))  # To warm up.
        yield server.address
    finally:
        server.kill()


@contextmanager
def peer_server(url: str) -> Iterator[str]:
    command = ["node", str(PEER / "server.js"), url]
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = server.stdout.readline().strip()
            peer_rate(port, 8, scaled(200))  # Its compiler needs longer to warm up.
            yield port
        finally:
            server.kill()


def compare(what: str, other: str, target: int, rounds: Sequence[tuple[float, float]]) -> None:
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    figures = f"{ours:,.0f}/s against {theirs:,.0f}/s for {other}"
    report(what, f"{figures}: {ours / theirs:.1f}x (target {target}x)")


def against_the_peer(folder: Path) -> None:
    with (
        Cluster(find_programs(), durable=True) as cluster,
        our_server(folder, cluster.new_database()) as address,
        peer_server(cluster.new_database()) as port,
    ):
        for what, games, each, target in [
            ("8 games at once", 8, scaled(200), 3),
            ("One game", 1, scaled(1_000), 5),
        ]:
            rounds = [
                (our_rate(address, games, each), peer_rate(port, games, each))
                for _ in range(ROUNDS)
            ]
            compare(f"{what}, {each:,} commands long", "boardgame.io", target, rounds)


def on_a_slow_disk(folder: Path) -> None:
    with Cluster(find_programs(), durable=True) as cluster:
        delay = f"-c%20commit_siblings%3D0%20-c%20commit_delay%3D{FLUSH_MICROSECONDS}"
        url = f"{cluster.new_database()}?options={delay}"
        with our_server(folder, url) as address:
            rounds = [
                (our_rate(address, 32, scaled(150)), flush_rate(url, scaled(500)))
                for _ in range(ROUNDS)
            ]
    compare("32 games at once, where a flush takes 2 ms", "one commit per flush", 3, rounds)


def late_in_a_game(folder: Path) -> None:
    """The two kinds of hit take turns. Several short games share theirs, so that all stay short."""
    with (
        Cluster(find_programs(), durable=True) as cluster,
        our_server(folder, cluster.new_database()) as address,
    ):
        long = Table(address)
        long.play_to(events := scaled(LONG_GAME))
        # Only now, since an idle Wire answers no pings, and the server would hang up.
        shorts = [Table(address) for _ in range(scaled(10))]
        for short in shorts:
            short.play_to(SHORT_GAME)
        times = [(long.time_a_hit(), short.time_a_hit()) for short in shorts * 100]
        for table in (long, *shorts):
            table.close()
    late, early = (statistics.quantiles(each, n=20)[-1] * 1000 for each in zip(*times, strict=True))
    report(
        f"p95 of a command at event {events:,}, and at event {SHORT_GAME:,}",
        f"{late:.2f} ms against {early:.2f} ms: {late / early:.2f}x (target within 1.5x)",
    )

"""Commands through gRPC, to a server process on PostgreSQL, beside what they are compared with."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import psycopg

from benchmarks.load import Duel, Table, Transport, by_calls, on_a_stream, rate, signing
from benchmarks.measuring import report, scaled, seconds
from tests.support.postgres import Cluster, find_programs
from tests.support.servers import ServerProcess

PEER = Path(__file__).with_name("peer")
FIRST_RELEASE = "f9460c7"
ROUNDS = 3
WAYS: dict[str, Transport] = {
    "on a stream": on_a_stream,
    "by unary calls": by_calls,
    "signed, on a stream": signing(on_a_stream),
    "signed, by unary calls": signing(by_calls),
}
FLUSH_MICROSECONDS = 2_000
SHORT_GAME, LONG_GAME = 1_000, 100_000


def our_rate(address: str, games: int, hits: int, transport: Transport = on_a_stream) -> float:
    with ExitStack() as opened:
        tables = [opened.enter_context(closing(Table(address))) for _ in range(games)]
        return rate(address, tables, hits, transport)


def order_rate(address: str, orders: int, transport: Transport) -> float:
    return rate(address, [Duel(address) for _ in range(8)], orders, transport)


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
def our_server(folder: Path, url: str, within: Sequence[str] = ()) -> Iterator[str]:
    settings = "--store", url, "--key", folder / "key", "--rate-limit", 10**6
    server = ServerProcess(folder / "server.log", *settings, within=within)
    try:
        our_rate(server.address, 8, scaled(50), by_calls)  # To warm up.
        yield server.address
    finally:
        server.kill()


@contextmanager
def first_release(folder: Path, url: str) -> Iterator[str]:
    """0.1.0's server, from git, on today's libraries."""
    folder.mkdir()
    sources = "domain", "services", "proto/gen"
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, *sources])
    subprocess.run(["tar", "--extract", "--directory", folder], input=archive, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    path = os.pathsep.join(str(folder / each) for each in sources)
    with our_server(folder, url, within=["env", f"PYTHONPATH={path}"]) as address:
        yield address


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


def compare(what: str, other: str, rounds: Sequence[tuple[float, float]]) -> None:
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    report(what, f"{ours:,.0f}/s against {theirs:,.0f}/s for {other}: {ours / theirs:.1f}x")


def against_the_peer(folder: Path) -> None:
    with (
        Cluster(find_programs(), durable=True) as cluster,
        our_server(folder, cluster.new_database()) as address,
        peer_server(cluster.new_database()) as port,
        first_release(folder / "first", cluster.new_database()) as first,
    ):
        for what, games, each in [("8 games", 8, scaled(200)), ("One game", 1, scaled(1_000))]:
            rounds = [
                (
                    *(our_rate(address, games, each, way) for way in WAYS.values()),
                    our_rate(first, games, each, by_calls),
                    peer_rate(port, games, each),
                )
                for _ in range(ROUNDS)
            ]
            for column, how in enumerate((*WAYS, "with 0.1.0")):
                pairs = [(each[column], each[-1]) for each in rounds]
                compare(f"{what} of {each:,} commands, {how}", "boardgame.io", pairs)


def refereed_orders(folder: Path) -> None:
    orders = scaled(150)
    with (
        Cluster(find_programs(), durable=True) as cluster,
        our_server(folder, cluster.new_database()) as address,
        first_release(folder / "first", cluster.new_database()) as first,
    ):
        rounds = [
            (
                *(order_rate(address, orders, way) for way in WAYS.values()),
                order_rate(first, orders, by_calls),
            )
            for _ in range(ROUNDS)
        ]
    for column, how in enumerate(WAYS):
        pairs = [(each[column], each[-1]) for each in rounds]
        compare(f"Refereed orders in 8 games, {how}", "0.1.0", pairs)


def on_a_slow_disk(folder: Path) -> None:
    with Cluster(find_programs(), durable=True) as cluster:
        delay = f"-c%20commit_siblings%3D0%20-c%20commit_delay%3D{FLUSH_MICROSECONDS}"
        url = f"{cluster.new_database()}?options={delay}"
        with our_server(folder, url) as address:
            rounds = [
                (our_rate(address, 32, scaled(150)), flush_rate(url, scaled(500)))
                for _ in range(ROUNDS)
            ]
    compare("32 games at once, where a flush takes 2 ms", "one commit per flush", rounds)


def late_in_a_game(folder: Path) -> None:
    """The two kinds of hit take turns. Several short games share theirs, so that all stay short."""
    with (
        Cluster(find_programs(), durable=True) as cluster,
        our_server(folder, cluster.new_database()) as address,
    ):
        long = Table(address)
        rate(address, [long], (events := scaled(LONG_GAME)) // 2, on_a_stream)
        shorts = [Table(address) for _ in range(scaled(10))]
        rate(address, shorts, SHORT_GAME // 2, on_a_stream)
        times = [(long.time_a_hit(), short.time_a_hit()) for short in shorts * 100]
        for table in (long, *shorts):
            table.close()
    late, early = (statistics.quantiles(each, n=20)[-1] * 1000 for each in zip(*times, strict=True))
    report(
        f"p95 of a command at event {events:,}, and at event {SHORT_GAME:,}",
        f"{late:.2f} ms against {early:.2f} ms: {late / early:.2f}x",
    )

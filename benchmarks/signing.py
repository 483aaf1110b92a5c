"""What a signature adds to a command, in the server's processor time."""

import statistics
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from benchmarks.club_night import OPERATOR_KEY, Server
from benchmarks.load import Table, Transport, by_calls, on_a_stream, rate, signing
from benchmarks.measuring import report, scaled
from tests.support.postgres import Cluster, find_programs

ROUNDS = 7


def _microseconds(server: Server, games: int, each: int, transport: Transport) -> float:
    with ExitStack() as opened:
        table = partial(Table, server.address, OPERATOR_KEY)
        tables = [opened.enter_context(closing(table())) for _ in range(games)]
        spent = server.milliseconds(partial(rate, server.address, tables, each, transport))
    return 1000 * spent / (games * each)


def measure(folder: Path) -> None:
    """The two kinds take turns on one server. The database's own processes are not counted."""
    with Cluster(find_programs(), durable=True) as cluster:
        store = "--store", cluster.new_database(), "--key", folder / "key"
        with closing(Server(folder, *store)) as server:
            _microseconds(server, 8, scaled(50), signing(by_calls))  # To warm up.
            for what, games, each in [("8 games", 8, scaled(100)), ("one game", 1, scaled(500))]:
                for how, plain in [("on a stream", on_a_stream), ("by unary calls", by_calls)]:
                    cost = partial(_microseconds, server, games, each)
                    rounds = [(cost(signing(plain)), cost(plain)) for _ in range(ROUNDS)]
                    signed, unsigned = map(statistics.median, zip(*rounds, strict=True))
                    ratio = statistics.median(one / other for one, other in rounds)
                    report(
                        f"Server's processor time for a signed command, {what}, {how}",
                        f"{signed:,.0f} µs against {unsigned:,.0f} µs unsigned: {ratio:.2f}x",
                    )

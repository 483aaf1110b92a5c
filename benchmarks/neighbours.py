"""What one game's slow work costs the commands of another, on the same server."""

import gzip
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.commands import LONG_GAME, our_server
from benchmarks.load import Table
from benchmarks.measuring import report, scaled
from benchmarks.stocking import table_game
from benchmarks.table_games import SHEET_ROWS
from benchmarks.workload import long_sheet
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.client import Client, new_token
from starledger.common import limits
from starledger.domain.game.game import Game
from starledger.domain.scoring.standings import ranks
from starledger.formats.export import write_export
from starledger.store.store import Store
from tests.support.postgres import Cluster, find_programs

HITS = 500
PAUSE_SECONDS = 0.005
BOTS = ("Ada", "Bob", "Cy", "Di", "Ed", "Flo")


def p95_of_hits(table: Table) -> float:
    times = []
    for _ in range(max(20, scaled(HITS))):
        times.append(table.time_a_hit())
        time.sleep(PAUSE_SECONDS)
    return statistics.quantiles(times, n=20)[-1] * 1000


def _p95_during(table: Table, work: Callable[[], object]) -> float:
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            work()

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(repeat)
        try:
            return p95_of_hits(table)
        finally:
            done.set()
            working.result()


def _p95_with_bots(table: Table, host: Client) -> float:
    game = host.create_game("Bots", refereed=True, turn_limit=50)
    for name in BOTS:
        game.seat_bot(name)
    started = game.start().head.events
    while (before := game.head().head.events) == started:
        time.sleep(0.05)
    p95, after = p95_of_hits(table), game.state().game
    assert after.events > before, "The bots did not play."
    assert after.stage == pb.STAGE_PLAYING, "The bots finished too soon."
    return p95


def measure(folder: Path) -> None:
    key, host = SigningKey.at(folder / "key", create=True), Caller(new_token())
    events, rows = scaled(LONG_GAME), scaled(SHEET_ROWS)
    with Cluster(find_programs(), durable=True) as cluster:
        with closing(Store(url := cluster.new_database())) as store:
            store.save(table_game("longgame", events, key, host))
        with (
            our_server(folder, url) as address,
            Client(address, host.token) as client,
            closing(Table(address)) as table,
        ):
            long = client.game("longgame")
            next(client.games())  # It waits for the game to be loaded, and its snapshots taken.
            assert long.verify().ok
            import_sheet = partial(client.create_game, "Sheet", sheet=long_sheet(rows))
            alone = p95_of_hits(table)
            report("p95 of a command, alone", f"{alone:.2f} ms")
            for what, p95 in [
                (f"a game of {events:,} events is verified", _p95_during(table, long.verify)),
                ("that game is replayed", _p95_during(table, lambda: long.explain(events))),
                ("that game is exported", _p95_during(table, long.export)),
                (f"a sheet of {rows:,} rows is imported", _p95_during(table, import_sheet)),
                ("six bots play", _p95_with_bots(table, client)),
            ]:
                report(
                    f"The same while {what}",
                    f"{p95:.2f} ms: {p95 / alone:.1f}x",
                )


def _export(events: int, key: SigningKey, host: Caller) -> bytes:
    batch = table_game("imported", events, key, host)
    commits, game = [each.commit for each in batch.commits], Game("imported")
    for commit in commits:
        game.follow(commit)
    return b"".join(write_export(commits, batch.signed_head, ranks(game)))


def _longest_wait(address: str, file: bytes) -> float:
    with Client(address) as client, closing(Table(address)) as table, ThreadPoolExecutor(1) as pool:
        importing, longest = pool.submit(client.import_game, file), 0.0
        while not importing.done():
            longest = max(longest, table.time_a_hit())
            time.sleep(PAUSE_SECONDS)
        importing.result()
    return longest


def during_an_import(folder: Path) -> None:
    key = SigningKey.at(folder / "key", create=True)
    file = _export(scaled(limits.EVENTS), key, Caller(new_token()))
    what = f"Another game's longest wait while {len(file) / 2**20:.0f} MiB are imported"
    packed = gzip.compress(file, 3)
    with Cluster(find_programs(), durable=True) as cluster:
        stores = {"SQLite": f"sqlite:///{folder}/games", "PostgreSQL": cluster.new_database()}
        for name, url in stores.items():
            with our_server(folder, url) as address:
                report(f"{what}, on {name}", f"{_longest_wait(address, packed):.2f} s")

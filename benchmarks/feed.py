"""Catching up with the feed of all games, and what its readers cost a server's commands."""

import json
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path

from benchmarks.load import Table
from benchmarks.measuring import report, scaled, seconds, whole_command
from benchmarks.neighbours import p95_of_hits
from benchmarks.stocking import table_game
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.client import Client, new_token
from starledger.store.rows import Batch, Request
from starledger.store.store import Store
from tests.support.postgres import Cluster, find_programs
from tests.support.servers import ServerProcess

EVENTS, GAMES = 30_000, 300
STALLED = 50
READ_FOR_EVER = """
import sys
from starledger.client import Client
with Client(sys.argv[1]) as client:
    while True:
        for page in client.feed(follow=False): pass
"""


def _one_by_one(whole: Batch) -> Iterator[Batch]:
    """As if each commit had been a request."""
    game_id, follows = whole.signed_head.head.game_id, None
    for each in whole.commits:
        head = pb.Head(game_id=game_id, commits=each.number)
        signed = whole.signed_head if each is whole.commits[-1] else pb.SignedHead(head=head)
        credentials = () if follows else whole.credentials
        yield Batch([each], signed, Request(str(each.number), ""), credentials, follows)
        follows = signed


def _stock(url: str, key: SigningKey, host: Caller, games: int, events: int) -> None:
    """The games take turns, so no two neighbours in the log are of the same game."""
    played = (table_game(f"game{n}", events // games, key, host) for n in range(games))
    rounds = zip_longest(*(_one_by_one(each) for each in played))
    batches = filter(None, chain.from_iterable(rounds))
    with closing(Store(url)) as store:
        store.claim_key(key.public_key)
        while some := list(islice(batches, 500)):
            store.save(*some)


@contextmanager
def _serving(folder: Path, url: str, *more: str) -> Iterator[ServerProcess]:
    settings = "--store", url, "--key", folder / "key", "--http-port", 0, "--rate-limit", 10**6
    server = ServerProcess(folder / "server.log", *settings, *more)
    try:
        with Client(server.address) as client:
            next(client.games(), None)  # The projections have then caught up.
        yield server
    finally:
        server.kill()


def _rate(address: str, token: str) -> str:
    with Client(address, token) as client:
        start, pages = time.perf_counter(), client.feed(follow=False)
        events = sum(bool(item.entry.text) for page in pages for item in page.items)
        return f"{events / (time.perf_counter() - start):,.0f}"


def _read_as_json(site: str) -> None:
    body = b'{"untilCaughtUp": true}'
    request = urllib.request.Request(
        f"{site.rstrip('/')}/starledger.v1.FeedService/WatchFeed",
        b"\0" + len(body).to_bytes(4) + body,
        {"content-type": "application/connect+json"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        while frame := reply.read(5):
            assert "error" not in json.loads(reply.read(int.from_bytes(frame[1:])))


def _interfaces(server: ServerProcess, events: int) -> None:
    command = "feed", "--server", server.address
    report(f"`starledger feed`, {events:,} events", whole_command(*command))
    report("The same with `--brief`", whole_command(*command, "--brief"))
    report("The same as JSON over HTTP", f"{seconds(partial(_read_as_json, server.site)):.1f} s")


def _beside_commands(address: str) -> None:
    with closing(Table(address)) as table, Client(address) as client, ExitStack() as stack:
        report("A hit with no reader of the feed, p95", f"{p95_of_hits(table):.1f} ms")
        with closing(client.feed("now")) as pages:
            next(pages)
            waits = []
            for _ in range(100):
                time.sleep(0.05)
                table.time_a_hit()
                waits.append(seconds(partial(next, pages)))
        report("From its receipt to a live reader", f"{statistics.median(waits) * 1000:.1f} ms")
        for _ in range(STALLED):
            next(stack.enter_context(closing(stack.enter_context(Client(address)).feed())))
        time.sleep(5)  # Until their connections are full.
        report(f"A hit while {STALLED} readers have stalled, p95", f"{p95_of_hits(table):.1f} ms")
        command = [sys.executable, "-c", READ_FOR_EVER, address]
        stack.callback(stack.enter_context(subprocess.Popen(command)).kill)
        time.sleep(1)
        report("A hit while another catches up, p95", f"{p95_of_hits(table):.1f} ms")


def _refereed(folder: Path) -> None:
    """The sample games, whose events are mostly refereed, with secrets."""
    url = f"sqlite:///{folder}/refereed"
    demo = "--demo", "--profile", "feed"
    with _serving(folder, url, *demo) as server, Client(server.address) as client:
        events = sum(each.events for each in client.games())
    with _serving(folder, url) as server:
        rate = _rate(server.address, new_token())
        report(f"Catching up on the {events:,} events of the sample games", f"{rate} events/s")


def measure(folder: Path) -> None:
    key, host = SigningKey.at(folder / "key", create=True), Caller(new_token())
    events, games = scaled(EVENTS), scaled(GAMES)
    _refereed(folder)
    with Cluster(find_programs()) as cluster:
        for name, url, many, size in [
            ("SQLite", f"sqlite:///{folder}/small", games // 10, events // 10),
            ("SQLite", f"sqlite:///{folder}/one", 1, events),
            ("PostgreSQL", cluster.new_database(), games, events),
            ("SQLite", f"sqlite:///{folder}/many", games, events),
        ]:
            _stock(url, key, host, many, size)
            with _serving(folder, url) as server:
                what = f"Catching up on {size:,} events of {many:,} games, on {name}"
                rates = (_rate(server.address, x) for x in (new_token(), host.token, host.token))
                report(what, "{} events/s for a stranger; {} for the host; {} again".format(*rates))
                if name == "SQLite" and many > 1:
                    _interfaces(server, size)
                if url.endswith("many"):
                    _beside_commands(server.address)

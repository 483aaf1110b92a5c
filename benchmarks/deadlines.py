"""A real server with many games that are all waiting for their players."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import takewhile
from pathlib import Path

from benchmarks.measuring import report
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.app.wall_clock import now
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.intake import stocked
from starledger.client import Client, new_token
from starledger.store.rows import Batch, Credential, Request
from starledger.store.store import Store

GAMES = 10_000
SEATS = ("Red", "Blue", "Gold", "Green", "Grey", "Pink")
ONE_ARENA_IN = 20
"""The rest are fleet battles, which take a fifth of the time to create and of the memory."""
IDLE_SECONDS = 20
NOWHERE = "http://127.0.0.1:1/unused"
"""It is allowed only so that the server looks for deliveries. No webhook is created."""


def _waiting_game(number: int, key: SigningKey, relay: Caller) -> Batch:
    """One token holds the first seat of every game."""
    scenario = "fleet-battle" if number % ONE_ARENA_IN else "spring-cleaning"
    setup = pb.Setup(title="By post", scenario=scenario, refereed=True, pacing=pb.PACING_WINDOWS)
    builder = CommitBuilder.found(f"game{number:08}", pb.Create(setup=setup), "new")
    host = builder.actor
    builder.write(pb.Command(invite=pb.Invite(role=pb.ROLE_SEAT)))
    invitation, grants = builder.game.events, []
    for name in SEATS:
        builder.actor = pb.Actor()
        builder.write(pb.Command(accept=pb.Accept(invitation=invitation, name=name)))
        grants.append(builder.actor.grant.id)
        if scenario == "fleet-battle":
            fleet = pb.HexFleet(ships=[pb.Commission(catalogue="Inkwell")])
            builder.write(stocked(pb.Command(muster=pb.Muster(hex=fleet)), builder.game))
    builder.actor = host
    builder.write(stocked(pb.Command(start=pb.Start()), builder.game))
    assert builder.game.play
    assert builder.game.play.wait.HasField("deadline")
    held = [Credential(relay.digest, grants[0])]
    return Batch(builder.pending.commits, key.sign(builder.game.head, 0), Request("new", ""), held)


@contextmanager
def _server(url: str, key: Path) -> Iterator[tuple[str, Path]]:
    """Gives its address, and its folder in /proc."""
    command = [str(Path(sys.executable).with_name("starledger")), "serve", "--grpc-port", "0"]
    command += ["--store", url, "--key", str(key), "--allow-webhook", NOWHERE]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            serving = (re.search(r"serving gRPC on (\S+)", line) for line in process.stderr)
            yield next(filter(None, serving))[1], Path(f"/proc/{process.pid}")
        finally:
            process.terminate()


def _processor_seconds(process: Path) -> float:
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _idling(process: Path) -> str:
    before = _processor_seconds(process)
    time.sleep(IDLE_SECONDS)
    share = (_processor_seconds(process) - before) / IDLE_SECONDS
    peak = int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0])
    return f"{share:.1%} of a core, {peak / 2**10:.0f} MB"


def measure(folder: Path) -> None:
    waiting = f"{GAMES:,} games waiting on deadlines"
    if not Path("/proc/self/stat").exists():
        report(waiting, "Measured only on Linux")
        return
    url, key_path = f"sqlite:///{folder / 'games.sqlite'}", folder / "key"
    key, relay = SigningKey.at(key_path, create=True), Caller(new_token())
    with closing(Store(url)) as store:
        for number in range(GAMES):
            store.save(_waiting_game(number, key, relay))
        store.timers.note_running(now())  # Or the server would load every game, to give time back.

    with _server(url, key_path) as (address, process), Client(address, relay.token) as client:
        start = time.perf_counter()
        next(client.games())
        report(
            f"Building the projections of {GAMES:,} games", f"{time.perf_counter() - start:.0f} s"
        )
        report(f"An idle server with {waiting}, after that", _idling(process))

    with (
        _server(url, key_path) as (address, process),
        Client(address, relay.token) as client,
        closing(client.watch_prompts()) as stream,
    ):
        start = time.perf_counter()
        notices = list(takewhile(lambda each: each.HasField("notice"), stream))
        took = time.perf_counter() - start
        assert len(notices) == GAMES
        report("After a restart, a stream's open prompts from all those games", f"{took:.1f} s")
        report("That server, idle with the stream open", _idling(process))

"""A whole command-line call to a server, against importing the libraries that it needs."""

import json
import os
import resource
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import report, scaled, seconds
from tests.support.servers import ServerProcess

RUNS = 15
LIBRARIES = [sys.executable, "-c", "import starledger.client, typer, rich.console, rich.table"]


def _command(line: str) -> list[str]:
    return [str(Path(sys.executable).with_name("starledger")), *shlex.split(line)]


class Terminal:
    """Red's and Blue's, who share a server."""

    def __init__(self, home: Path, address: str) -> None:
        self._environment = os.environ | {
            "STARLEDGER_HOME": str(home),
            "STARLEDGER_SERVER": address,
        }

    def _run(self, command: list[str]) -> bytes:
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True
        ).stdout

    def type(self, line: str) -> bytes:
        return self._run(_command(line))

    def start(self, scenario: str, fleet: str) -> None:
        """Blue never answers the first prompt, so Red can answer it over and over."""
        created = json.loads(self.type(f"new --scenario {scenario} --refereed --as Red --json"))
        self.type(f"join {created['invitation_code']} Blue --profile blue")
        self.type(f"muster {fleet} --profile blue")
        self.type(f"muster {fleet} --name Anvil")
        self.type("start")

    def _times(self, command: list[str]) -> tuple[float, float]:
        """Elapsed, and on the processor."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        elapsed = seconds(lambda: self._run(command))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def compare(self, what: str, line: str) -> None:
        """The two take turns, so that other load falls on both."""
        runs = [
            (*self._times(_command(line)), *self._times(LIBRARIES)) for _ in range(scaled(RUNS))
        ]
        ours, our_cpu, theirs, their_cpu = map(statistics.median, zip(*runs, strict=True))
        report(
            f"{what}, against importing the client, Typer and Rich",
            f"{ours:.2f} s against {theirs:.2f} s: {ours / theirs:.2f}x, "
            f"or {our_cpu / their_cpu:.2f}x in processor time",
        )


def measure(folder: Path) -> None:
    store = "--store", f"sqlite:///{folder / 'games.sqlite'}", "--key", folder / "server.key"
    server = ServerProcess(folder / "server.log", *store, "--http-port", 0)
    try:
        terminal = Terminal(folder, server.address)
        terminal.type("new --sheet examples/club-night.csv")
        terminal.type("report launch Red Target 100")
        terminal.compare("`starledger standings`", "standings")
        terminal.compare("`starledger status`", "status")
        terminal.compare("`starledger history`", "history")
        terminal.compare("`starledger report hit`", "report hit Target --by Blue --shields 1")
        terminal.type("league new Club")
        terminal.type("league add")
        terminal.compare("`starledger league table`", "league table")
        terminal.type("new --rules tally --as Red")
        terminal.compare("`starledger report` of a file's happening", "report score Red --points 1")
        terminal.start("fleet-battle", "3xArchitrave")
        terminal.compare("`starledger board` in a hex game", "board")
        terminal.compare("`starledger order energy`", "order energy Anvil --speed 10")
        terminal.compare("`starledger order LINE`", "order 'Anvil: speed 10'")
        terminal.start("grave-yard", "Wreckers")
        terminal.compare("`starledger board` in a Full Thrust game", "board")
        terminal.compare("`starledger order enter`", "order enter Anvil 4")
    finally:
        server.kill()

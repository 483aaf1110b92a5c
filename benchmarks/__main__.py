"""Run the benchmarks that are named, or all of them, and print a table of figures."""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    battles,
    browser,
    calls,
    clients,
    command_line,
    commands,
    data,
    deadlines,
    feed,
    grave_yard,
    growth,
    leagues,
    neighbours,
    replay,
    sheets,
    signing,
    table_games,
    verifier,
    watchers,
    windows,
)

BENCHMARKS = {
    "table-games": table_games.measure,
    "sheets": sheets.measure,
    "command-line": command_line.measure,
    "clients": clients.measure,
    "commands": commands.against_the_peer,
    "orders": commands.refereed_orders,
    "signed": signing.measure,
    "slow-disk": commands.on_a_slow_disk,
    "long-game": commands.late_in_a_game,
    "replay": replay.measure,
    "watchers": watchers.measure,
    "feed": feed.measure,
    "neighbours": neighbours.measure,
    "import": neighbours.during_an_import,
    "battles": battles.measure,
    "windows": windows.measure,
    "deadlines": deadlines.measure,
    "grave-yard": grave_yard.measure,
    "grave-yard-bot": grave_yard.bots_results,
    "browser": browser.measure,
    "verifier": verifier.measure,
    "leagues": leagues.measure,
    "data": data.a_million_events,
    "statistics": data.at_two_sizes,
    "growth": growth.measure,
    "calls": calls.measure,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()}, only {', '.join(BENCHMARKS)}.")
print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
print("| Measure | Result |\n|---|---|")
for source in ("domain", "services", "proto/gen"):  # As an install would have.
    compileall.compile_dir(source, quiet=1)
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["STARLEDGER_HOME"] = str(Path(scratch, "clients"))
        BENCHMARKS[name](Path(scratch))

"""Writing a million events as tables, and a game's statistics and report at two sizes."""

from contextlib import closing
from pathlib import Path

from benchmarks.club_night import OPERATOR_KEY, ROWS, Server
from benchmarks.measuring import report, scaled, whole_command
from benchmarks.workload import long_sheet
from starledger.app.offline.files import score_sheet
from starledger.app.offline.simulation import bot_match

EVENTS, GAMES = 1_000_000, 10
ROWS_PER_EVENT = 0.565


def _exported(folder: Path, rows: int) -> tuple[Path, int]:
    scored = score_sheet(long_sheet(rows), "Benchmark", {})
    (file := folder / f"{scored.game.id}.starledger").write_bytes(b"".join(scored.export()))
    return file, scored.game.events


def a_million_events(folder: Path) -> None:
    rows = scaled(round(EVENTS / GAMES * ROWS_PER_EVENT))
    files, events = zip(*(_exported(folder, rows) for _ in range(GAMES)), strict=True)
    what, to = f"of {sum(events):,} events in {GAMES} games", ("--to", folder / "tables")
    for form in ("csv", "parquet"):
        figure = whole_command("data", *files, *to, "--format", form)
        report(f"`starledger data` {what}, from files to {form}", figure)
    with closing(Server(folder / "server")) as server:
        for file in files:
            server.client().import_game(file.read_bytes())
    with closing(Server(folder / "server")) as server:  # Afresh, so that its peak is of this alone.
        at = "--server", server.address, "--operator-key", OPERATOR_KEY
        report(f"`starledger data` {what}, from a server", whole_command("data", *to, *at))
        report(
            "The largest of the server's processes meanwhile", f"{server.peak_megabytes():.0f} MB"
        )


def at_two_sizes(folder: Path) -> None:
    games = [_exported(folder, ROWS * times) for times in (1, 10)]
    for turns in (2, 20):
        match = bot_match("spring-cleaning", {"impulses": "16"}, players=4, turns=turns, seed=1)
        match.play()
        (file := folder / f"{turns}.starledger").write_bytes(b"".join(match.local.export()))
        games.append((file, match.local.game.events))
    with closing(Server(folder / "server")) as server:
        for number, (file, events) in enumerate(games):
            game = server.client().import_game(file.read_bytes())
            what = f"of {'a refereed' if number > 1 else 'a table'} game of {events:,} events"
            game.battle_report()  # That starts any worker.
            reads = game.statistics, game.battle_report, lambda game=game: list(game.data())
            costs = "; ".join(f"{server.milliseconds(read):.0f} ms" for read in reads)
            report(f"The server's time for the statistics; report; rows {what}", costs)
            report("The same statistics again", f"{server.milliseconds(game.statistics):.1f} ms")
            report(f"`starledger stats FILE` {what}", whole_command("stats", file))

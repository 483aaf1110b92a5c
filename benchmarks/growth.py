"""How the cost of looking back over a game grows with the game."""

import statistics
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.club_night import DISPUTES, ROWS, Server, TableGame
from benchmarks.measuring import report, scaled
from benchmarks.workload import long_sheet
from starledger import v1 as pb
from starledger.client import Game

SHEET_ROWS = 2_000
AS_CORRECTED = pb.Point(as_corrected=True)


def _compare(what: str, small: float, large: float, target: int | None = None) -> None:
    aim = f" (target {target}x)" if target else ""
    report(what, f"{large:,.1f} ms against {small:,.1f} ms: {large / small:.1f}x{aim}")


def _read_awards(game: Game) -> None:
    assert list(game.awards(AS_CORRECTED))


def _all_awards(server: Server, rows: int) -> float:
    """Each time of a game that nobody has read yet."""
    sheet, client = long_sheet(rows), server.client()
    games = (client.create_game("Awards", sheet=sheet) for _ in range(3))
    return statistics.median(server.milliseconds(partial(_read_awards, game)) for game in games)


def _standings(server: Server, disputes: int) -> tuple[float, float]:
    """The first read of them, and a read after each further hit."""
    table = TableGame(server, scaled(ROWS), pb.ARBITER_HOST)
    for _ in range(disputes):
        table.dispute()
    costs = []
    for _ in range(31):
        table.play_on()
        costs.append(server.milliseconds(table.host.standings))
    return costs[0], statistics.median(costs[1:])


def _deep_verify(server: Server, times: int, arbiter: pb.Arbiter.ValueType) -> float:
    game = TableGame(server, scaled(ROWS) * times, arbiter, DISPUTES * times).host
    assert game.verify(deep=True).ok  # That also starts any worker.
    return min(server.milliseconds(partial(game.verify, deep=True)) for _ in range(3))


def measure(folder: Path) -> None:
    with closing(Server(folder)) as server:
        _all_awards(server, scaled(SHEET_ROWS))  # That starts a worker.
        small, large = (_all_awards(server, scaled(SHEET_ROWS) * times) for times in (1, 10))
        _compare("All awards as corrected, at ten times the rows", small, large, 15)

        (few_first, few), (many_first, many) = (_standings(server, each) for each in (2, 20))
        _compare("Standings after a hit, with 20 open disputes against 2", few, many, 3)
        _compare(
            "The same, if all those disputes are new since the last read", few_first, many_first
        )

        for arbiter, whose in ((pb.ARBITER_HOST, "the host"), (pb.ARBITER_VOTE, "votes")):
            small, large = (_deep_verify(server, times, arbiter) for times in (1, 10))
            what = f"Deep verify with ten times the facts and the disputes, decided by {whose}"
            _compare(what, small, large, 15)

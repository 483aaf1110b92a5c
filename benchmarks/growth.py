"""How the cost of looking back over a game grows with the game."""

import statistics
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.club_night import DISPUTES, ROWS, Server, TableGame
from benchmarks.measuring import report, scaled
from benchmarks.workload import long_sheet
from starledger import v1 as pb
from starledger.client import Game

T = TypeVar("T")

SHEET_ROWS = 2_000
SIZES = (1, 10)
ROUNDS = 5
AS_CORRECTED = pb.Point(as_corrected=True)


def _compare(what: str, small: float, large: float) -> None:
    report(what, f"{large:,.1f} ms against {small:,.1f} ms: {large / small:.1f}x")


def _taking_turns(cost: Callable[[T], float], cases: Sequence[T]) -> list[float]:
    """The median of each. The machine's speed drifts, so no case is done with before the next."""
    rounds = [[cost(case) for case in cases] for _ in range(ROUNDS)]
    return [statistics.median(costs) for costs in zip(*rounds, strict=True)]


def _read_awards(game: Game) -> None:
    assert list(game.awards(AS_CORRECTED))


def _all_awards(server: Server) -> list[float]:
    """Each time of a game that nobody has read yet."""
    client = server.client()
    sheets = [long_sheet(scaled(SHEET_ROWS) * times) for times in SIZES]

    def cost(sheet: bytes) -> float:
        return server.milliseconds(partial(_read_awards, client.create_game("Awards", sheet=sheet)))

    return _taking_turns(cost, sheets)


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


def _deep_verify(server: Server, arbiter: pb.Arbiter.ValueType) -> list[float]:
    games = [TableGame(server, scaled(ROWS) * x, arbiter, DISPUTES * x).host for x in SIZES]
    assert all(game.verify(deep=True).ok for game in games)
    return _taking_turns(lambda game: server.milliseconds(partial(game.verify, deep=True)), games)


def measure(folder: Path) -> None:
    with closing(Server(folder)) as server:
        small, large = _all_awards(server)
        _compare("All awards as corrected, at ten times the rows", small, large)

        (few_first, few), (many_first, many) = (_standings(server, each) for each in (2, 20))
        _compare("Standings after a hit, with 20 open disputes against 2", few, many)
        _compare(
            "The same, if all those disputes are new since the last read", few_first, many_first
        )

        for arbiter, whose in ((pb.ARBITER_HOST, "the host"), (pb.ARBITER_VOTE, "votes")):
            small, large = _deep_verify(server, arbiter)
            what = f"Deep verify with ten times the facts and the disputes, decided by {whose}"
            _compare(what, small, large)

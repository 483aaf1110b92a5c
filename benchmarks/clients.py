"""The blocking client against the asyncio one, each signing and keeping its device on disk."""

import asyncio
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.club_night import OPERATOR_KEY, Server
from benchmarks.measuring import report, scaled
from benchmarks.workload import long_sheet
from starledger.client import AsyncClient, Client, facts

ROUNDS = 5
FACT = facts.adjust("Red", "1")
OPENING = b"turn,event,player,ship,bpv\n1,launch,Red,Anvil,100\n"

Figures = dict[str, float]
COMMAND = "A command, in ms"
READ = "A read of the standings, in ms"
HISTORY = "Events a second, by `history`"
WATCH = "Events a second, as `watch` catches up"
CLOSE = "Closing a watch that another thread or task waits on, in ms"


class _Laps:
    def __init__(self) -> None:
        self.figures: Figures = {}
        self.start()

    def start(self) -> None:
        self._began = time.perf_counter()

    def each(self, what: str, count: int) -> None:
        self.figures[what] = 1000 * (time.perf_counter() - self._began) / count
        self.start()

    def rate(self, what: str, count: int) -> None:
        self.figures[what] = count / (time.perf_counter() - self._began)
        self.start()


def _blocking(address: str, long_game: str, count: int) -> Figures:
    with Client(address, operator_key=OPERATOR_KEY) as client, ThreadPoolExecutor() as threads:
        game, laps = client.create_game("Timed", sheet=OPENING), _Laps()
        for _ in range(count):
            game.report(FACT, note="Timed.")
        laps.each(COMMAND, count)
        for _ in range(count):
            game.standings()
        laps.each(READ, count)
        events = sum(1 for _ in client.game(long_game).history())
        laps.rate(HISTORY, events)
        stream = client.game(long_game).watch()
        while not next(stream).HasField("caught_up"):
            pass
        laps.rate(WATCH, events)
        reader = threads.submit(next, stream, None)
        time.sleep(0.02)
        laps.start()
        stream.close()
        reader.result()
        laps.each(CLOSE, 1)
    return laps.figures


async def _asynchronous(address: str, long_game: str, count: int) -> Figures:
    async with AsyncClient(address, operator_key=OPERATOR_KEY) as client:
        game, laps = await client.create_game("Timed", sheet=OPENING), _Laps()
        for _ in range(count):
            await game.report(FACT, note="Timed.")
        laps.each(COMMAND, count)
        for _ in range(count):
            await game.standings()
        laps.each(READ, count)
        events = sum([1 async for _ in client.game(long_game).history()])
        laps.rate(HISTORY, events)
        stream = client.game(long_game).watch()
        while not (await anext(stream)).HasField("caught_up"):
            pass
        laps.rate(WATCH, events)
        reader = asyncio.ensure_future(anext(stream, None))
        await asyncio.sleep(0.02)
        laps.start()
        await stream.aclose()
        await reader
        laps.each(CLOSE, 1)
    return laps.figures


async def _lateness(address: str, count: int) -> list[float]:
    """In ms, of a timer on the loop, while eight tasks send commands."""
    async with AsyncClient(address, operator_key=OPERATOR_KEY) as client:

        async def play() -> None:
            game = await client.create_game("Timed", sheet=OPENING)
            for _ in range(count):
                await game.report(FACT, note="Timed.")

        playing, late = asyncio.gather(*(play() for _ in range(8))), []
        while not playing.done():
            due = time.perf_counter() + 0.001
            await asyncio.sleep(0.001)
            late.append(1000 * (time.perf_counter() - due))
        await playing
    return late


def _written(figure: float) -> str:
    return f"{figure:,.0f}" if figure > 100 else f"{figure:.2f}"


def measure(folder: Path) -> None:
    with closing(Server(folder)) as server:
        long_game = server.client().create_game("Long", sheet=long_sheet(scaled(5_000))).id
        work = server.address, long_game, scaled(300)
        rounds = [(_blocking(*work), asyncio.run(_asynchronous(*work))) for _ in range(ROUNDS)]
        for what in rounds[0][0]:
            medians = (statistics.median(each[style][what] for each in rounds) for style in (0, 1))
            report(f"{what}: blocking; asyncio", "; ".join(map(_written, medians)))
        late = asyncio.run(_lateness(server.address, scaled(200)))
        report(
            "How late a timer is while eight tasks send commands: 99th percentile; worst",
            f"{statistics.quantiles(late, n=100)[-1]:.1f} ms; {max(late):.1f} ms",
        )

"""Scoring sheets, reporting hits, replaying and verifying."""

import random
import statistics
import uuid
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.measuring import report, seconds, whole_command
from benchmarks.workload import long_sheet, nth_hit
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.service import Service
from starledger.client import facts, new_token
from starledger.domain.game.game import Game

SHEET_ROWS = 20_000
SHORT_GAME, LONG_GAME = 1_000, 100_000
SAMPLES = 200


class Table:
    """A game played through the application, one durable commit for each report."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.host = Caller(new_token(), is_operator=True)
        request = pb.CreateGameRequest(request_id="new", setup=pb.Setup(title="Benchmark"))
        self.id = service.commands.create_game(self.host, request).receipt.head.game_id
        self.events = self.hits = 0
        for player in ("Red", "Blue"):
            self.send(pb.Command(report=facts.launch(player, f"{player} One", 140)))

    def send(self, command: pb.Command) -> None:
        request = pb.SubmitCommandRequest(
            game_id=self.id, request_id=str(uuid.uuid4()), command=command
        )
        self.events = self.service.commands.queue_command(self.host, request).result().head.events

    def hit(self) -> None:
        self.send(pb.Command(report=nth_hit(self.hits)))
        self.hits += 1

    def measure_commands(self, events: int) -> None:
        while self.events < events:
            self.hit()
        hits = [seconds(self.hit) for _ in range(SAMPLES)]
        undos = []
        for _ in range(SAMPLES // 10):
            self.hit()
            undos.append(seconds(partial(self.send, pb.Command(undo=pb.Undo()))))
        report(f"A hit at event {events:,}, median", f"{statistics.median(hits) * 1000:.2f} ms")
        report(f"An undo at event {events:,}, median", f"{statistics.median(undos) * 1000:.1f} ms")

    def replay(self) -> None:
        game = Game(self.id)
        for commit in self.service.store.commits(self.id):
            game.follow(commit)

    def measure_replay(self) -> None:
        full = min(seconds(self.replay) for _ in range(3))
        report(f"Full replay of {self.events:,} events", f"{full * 1000:.0f} ms")
        dice, turns = random.Random(1), self.hits // 96
        points = [pb.Point(event=dice.randint(1, self.events)) for _ in range(SAMPLES // 2)]
        points += [
            pb.Point(time=pb.GameTime(turn=dice.randint(1, turns), impulse=9)) for _ in points
        ]
        read = partial(self.service.queries.get_game, self.host)
        costs = [seconds(partial(read, pb.GetGameRequest(game_id=self.id, at=at))) for at in points]
        for name, cost in (("median", statistics.median(costs)), ("slowest", max(costs))):
            share = f"{cost * 1000:.1f} ms, {cost / full:.1%} of a full replay"
            report(f"Its state at {SAMPLES} random points, {name}", share)

    def export(self, path: Path) -> None:
        chunks = self.service.archive.export_game(self.host, pb.ExportGameRequest(game_id=self.id))
        path.write_bytes(b"".join(reply.chunk for reply in chunks))


def measure(folder: Path) -> None:
    sheet, export = folder / "sheet.csv", folder / "game.starledger"
    sheet.write_bytes(long_sheet(SHEET_ROWS))
    report(
        f"`starledger score --json`, {SHEET_ROWS:,} rows", whole_command("score", sheet, "--json")
    )

    with closing(Service(f"sqlite:///{folder / 'games.sqlite'}", folder / "key")) as service:
        table = Table(service)
        table.measure_commands(SHORT_GAME)
        table.measure_commands(LONG_GAME)
        table.measure_replay()
        table.export(export)
    report(
        "`starledger verify` of that game, a commit for each hit", whole_command("verify", export)
    )

    sheet.write_bytes(long_sheet(LONG_GAME * 55 // 100))
    whole_command("score", sheet, "--export", export)
    report("`starledger verify` of a sheet of as many events", whole_command("verify", export))

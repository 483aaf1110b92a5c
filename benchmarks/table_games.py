"""Scoring sheets, reporting hits, replaying and verifying."""

import itertools
import random
import statistics
import uuid
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.measuring import report, seconds, whole_command
from benchmarks.workload import long_sheet, nth_hit
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.service import Service
from starledger.app.signing import SigningKey
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.signatures import Signed
from starledger.client import facts, new_token
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import sign, statement_for
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.standings import ranked
from starledger.formats.export import write_export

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


def signed_game(events: int, key: SigningKey) -> Iterator[bytes]:
    """An export with a signed commit for each hit."""
    device, commits = KeyPair(bytes(32)), list[pb.Commit]()

    def signed(request: pb.CreateGameRequest | pb.SubmitCommandRequest) -> Signed:
        statement = statement_for(request)
        if commits:
            statement.seen_commits, statement.seen_hash = len(commits), commits[-1].hash
        request.signature.CopyFrom(sign(statement, device))
        return Signed(request)

    new = pb.CreateGameRequest(request_id="new", setup=pb.Setup(title="Benchmark"))
    builder = CommitBuilder.found("benchmark", pb.Create(setup=new.setup), "new", "", signed(new))
    launches = (facts.launch(player, f"{player} One", 140) for player in ("Red", "Blue"))
    for fact in itertools.chain(launches, map(nth_hit, itertools.count())):
        commits += [each.commit for each in builder.pending.commits]
        if (game := builder.game).events >= events:
            break
        request_id, command, past = str(uuid.uuid4()), pb.Command(report=fact), LedgerPast(iter(()))
        request = pb.SubmitCommandRequest(game_id=game.id, request_id=request_id, command=command)
        builder = CommitBuilder(
            game, builder.scenario, past, builder.actor, request_id, signed(request)
        )
        builder.write(command)
    standings = ranked(game.card, game.totals)
    return write_export(commits, key.sign(game.head, 0), standings, key.sign_text)


def measure_verify(folder: Path) -> None:
    export, key = folder / "signed.starledger", SigningKey.at(folder / "key", create=True)
    for events in (LONG_GAME // 10, LONG_GAME):
        export.write_bytes(b"".join(signed_game(events, key)))
        what = f"of {events:,} events, with a signed commit for each hit"
        report(f"`starledger verify` {what}", whole_command("verify", export))
        report(f"`starledger verify --quick` {what}", whole_command("verify", "--quick", export))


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
    measure_verify(folder)

    sheet.write_bytes(long_sheet(LONG_GAME * 55 // 100))
    whole_command("score", sheet, "--export", export)
    what = "`starledger verify --quick` of a sheet of as many events"
    report(what, whole_command("verify", "--quick", export))

"""Loading a long game with no snapshot, beside a stock aggregate that holds the same events."""

import gc
from collections.abc import Iterable
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from google.protobuf.json_format import MessageToDict
from psycopg.conninfo import conninfo_to_dict

from benchmarks.measuring import report, scaled, seconds
from benchmarks.stocking import table_game
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.client import new_token
from starledger.store.rows import Batch
from starledger.store.store import Store, sqlite_path
from tests.support.postgres import Cluster, find_programs

EVENTS = 100_000
EVENTS_PER_SAVE = 5_000
ROUNDS = 3


class StockGame(Aggregate):
    """As the library's tutorial would have it. It keeps less than a `Game`, and has no chain."""

    def __init__(self) -> None:
        self.players: dict[str, Any] = {}
        self.ships: dict[str, Any] = {}
        self.totals: dict[str, Decimal] = {}

    @event("Happened")
    def record(self, happening: dict[str, Any], actor: dict[str, Any]) -> None:
        if recorded := happening.get("factRecorded"):
            for player in recorded["outcome"].get("players", ()):
                self.players[player["name"]] = player
            for ship in recorded["outcome"].get("ships", ()):
                self.ships[ship["name"]] = ship
        elif award := happening.get("pointsAwarded"):
            player = award["player"]
            self.totals[player] = self.totals.get(player, 0) + Decimal(award["points"])


def _stock_application(url: str) -> Application[UUID]:
    if path := sqlite_path(url):
        return Application(
            {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        )
    settings = {f"POSTGRES_{name.upper()}": str(x) for name, x in conninfo_to_dict(url).items()}
    return Application(
        {"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_PASSWORD": "unused", **settings}
    )


def _as_json(batch: Batch) -> Iterable[tuple[dict[str, Any], dict[str, Any]]]:
    for each in batch.commits:
        body = pb.CommitBody.FromString(each.commit.body)
        actor = MessageToDict(body.actor)
        yield from ((MessageToDict(happening), actor) for happening in body.events)


def _compare(name: str, our_url: str, stock_url: str, batch: Batch, events: list[Any]) -> None:
    head, saved = batch.signed_head.head, StockGame()
    with closing(Store(our_url)) as store, closing(_stock_application(stock_url)) as stock:
        store.save(batch)
        for start in range(0, len(events), EVENTS_PER_SAVE):
            for happening, actor in events[start : start + EVENTS_PER_SAVE]:
                saved.record(happening, actor)
            stock.save(saved)

        def ours() -> None:
            game = store.load(head.game_id, head.commits)
            assert (game.head, game.totals) == (head, saved.totals)

        def theirs() -> None:
            assert stock.repository.get(saved.id).totals == saved.totals

        rounds = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    quick, slow = map(min, zip(*rounds, strict=True))
    report(
        f"Cold replay of {head.events:,} events on {name}",
        f"{quick:.2f} s against {slow:.2f} s for a stock one: {slow / quick:.1f}x",
    )


def measure(folder: Path) -> None:
    key = SigningKey.at(folder / "key", create=True)
    batch = table_game("longgame", scaled(EVENTS), key, Caller(new_token()))
    events = list(_as_json(batch))
    gc.freeze()  # Or the collector would go through all of that, at the stock side's expense.
    _compare("SQLite", f"sqlite:///{folder}/ours", f"sqlite:///{folder}/stock", batch, events)
    with Cluster(find_programs(), durable=True) as cluster:
        _compare("PostgreSQL", cluster.new_database(), cluster.new_database(), batch, events)
    gc.unfreeze()

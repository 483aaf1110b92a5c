"""The calls that give a game as flat tables, as statistics and as a report."""

import threading
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TypeVar

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.queries.long_reads import LONG_GAME_EVENTS
from starledger.app.queries.server_info import ServerInfo
from starledger.app.reading.games import Games, damaged
from starledger.app.reading.records import record_of
from starledger.app.workers.pool import Runner
from starledger.domain.data.record import Record
from starledger.domain.data.report.battle_report import battle_report
from starledger.domain.data.statistics import statistics_of
from starledger.domain.data.tables import all_rows
from starledger.domain.game.game import Game

T = TypeVar("T")

CACHED_STATISTICS = 64
"""Games."""


@dataclass
class _Latest:
    """A game's statistics. All who follow it ask at once when it changes, and one sums it."""

    hash: bytes = b""
    statistics: pb.Statistics | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


def _stored(games: Games, game: Game) -> Record:
    return record_of(game, partial(games.store.commits, game.id, 0, game.commits))


def _in_a_worker(games: Games, head: pb.Head, read: Callable[[Record], T]) -> T:
    game = games.after_commit(head.game_id, head.commits)
    if game.head != head:
        raise damaged(game.id, "it does not end at its signed head")
    return read(_stored(games, game))


def _packed_rows(record: Record) -> list[bytes]:
    """All at once, so that a slow caller does not keep a worker. Packed, they take little room."""
    return [zlib.compress(rows.SerializeToString(), 1) for rows in all_rows(record)]


class DataQueries:
    def __init__(self, games: Games, runner: Runner, server_info: ServerInfo) -> None:
        self._games, self._runner, self._server_info = games, runner, server_info
        self._latest_of = lru_cache(CACHED_STATISTICS)(lambda game_id: _Latest())

    def _read(self, game: Game, read: Callable[[Record], T]) -> T:
        if game.events < LONG_GAME_EVENTS:
            return read(_stored(self._games, game))
        return self._runner.run(_in_a_worker, game.head, read)

    def export_data(
        self, caller: Caller, request: pb.ExportDataRequest
    ) -> Iterator[pb.ExportDataResponse]:
        for packed in self._read(self._games.view(request.game_id, caller), _packed_rows):
            yield pb.ExportDataResponse(rows=pb.DataRows.FromString(zlib.decompress(packed)))

    def get_statistics(
        self, caller: Caller, request: pb.GetStatisticsRequest
    ) -> pb.GetStatisticsResponse:
        game = self._games.view(request.game_id, caller)
        with (latest := self._latest_of(game.id)).lock:
            if latest.hash != game.hash:
                latest.statistics, latest.hash = self._read(game, statistics_of), game.hash
            return pb.GetStatisticsResponse(statistics=latest.statistics)

    def get_battle_report(
        self, caller: Caller, request: pb.GetBattleReportRequest
    ) -> pb.GetBattleReportResponse:
        shown = self._games.shown(request.game_id, caller)
        site = request.site or self._server_info.public_url or self._server_info.local_url
        write = partial(battle_report, head=shown.signed_head, markup=request.markup, site=site)
        return self._read(shown.game, write)

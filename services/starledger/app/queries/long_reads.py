"""Reads that may go through a whole game. Those of a long game are for a worker."""

from functools import lru_cache, partial
from typing import Any

from starledger.app.caller import Caller
from starledger.app.paging import Answer
from starledger.app.queries.audit_queries import AuditQueries
from starledger.app.queries.game_queries import Queries
from starledger.app.reading.games import Games
from starledger.app.workers.pool import Workers

LONG_GAME_EVENTS = 2_000
"""A shorter game is read in much less time than a worker takes to start."""


@lru_cache(maxsize=1)
def _readers(games: Games) -> tuple[Queries, AuditQueries]:
    return Queries(games), AuditQueries(games)


def _read(games: Games, name: str, caller: Caller, request: Any) -> Any:
    (read,) = (getattr(part, name) for part in _readers(games) if hasattr(part, name))
    try:
        return read(caller, request)
    finally:
        games.forget(request.game_id)  # A worker does not hear when a check finds a state wrong.


class LongReads:
    def __init__(self, games: Games, workers: Workers) -> None:
        self._games, self._workers = games, workers

    def instead_of(self, answer: Answer) -> Answer:
        """A call that does more than read one game stays as it is."""
        only_reads = hasattr(Queries, answer.__name__) or hasattr(AuditQueries, answer.__name__)
        return partial(self._answer, answer) if only_reads else answer

    def _answer(self, read: Answer, caller: Caller, request: Any) -> Any:
        if self._games.view(request.game_id, caller).events < LONG_GAME_EVENTS:
            return read(caller, request)
        return self._workers.run(_read, read.__name__, caller, request)

"""The words of earlier keys, which lead a device from the key that it knows to today's."""

from collections.abc import Iterable

from starledger import v1 as pb
from starledger.store.database import Database, Sql

EVERY_GAME = ""


def append(sql: Sql, game_id: str, handovers: Iterable[pb.KeyHandover]) -> None:
    """One that is there already keeps its place."""
    sql.take_turns()
    for each in handovers:
        sql.run(
            "INSERT INTO handovers SELECT ?, COUNT(*), ? FROM handovers WHERE game_id = ? "
            "ON CONFLICT DO NOTHING",
            *(game_id, each.SerializeToString(), game_id),
        )


class HandoverTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game_id: str, handovers: Iterable[pb.KeyHandover]) -> None:
        with self._database.transaction() as sql:
            append(sql, game_id, handovers)

    def of(self, game_id: str) -> list[pb.KeyHandover]:
        """Those that the game was imported with, and then this store's own, oldest first."""
        select = "SELECT handover FROM handovers WHERE game_id IN (?, ?)"
        rows = self._database.query(f"{select} ORDER BY game_id DESC, place", game_id, EVERY_GAME)
        return [pb.KeyHandover.FromString(row["handover"]) for row in rows]

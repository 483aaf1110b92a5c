"""The commits of all games, in the order in which they were stored."""

from starledger.store.database import COMMITS, Database

STRETCH_GAMES, STRETCH_COMMITS = 256, 2048


class LogReader:
    def __init__(self, database: Database) -> None:
        self._database = database

    def end(self) -> int:
        with self._database.guarded():
            return self._database.log.max_notification_id() or 0

    def changed_games(self, after: int) -> tuple[dict[str, int], int]:
        """A recent commit of each game in the next stretch of the log, and where that ends.

        The library's notifications would bring every commit's contents too.
        """
        place = self._database.log_place
        rows = self._database.query(
            "SELECT originator_id, MAX(originator_version) AS number, MIN(place) AS first, "
            f"MAX(place) AS last FROM (SELECT originator_id, originator_version, {place} AS place "
            f"FROM {COMMITS} WHERE {place} > ? ORDER BY {place} LIMIT ?) AS stretch "
            "GROUP BY originator_id ORDER BY first LIMIT ?",
            *(after, STRETCH_COMMITS, STRETCH_GAMES + 1),
        )
        if len(rows) > STRETCH_GAMES:
            reached = rows.pop()["first"] - 1
        else:
            reached = max((row["last"] for row in rows), default=after)
        return {row["originator_id"]: row["number"] for row in rows}, reached

    def await_commit(self, seconds: float) -> None:
        self._database.await_commit(seconds)

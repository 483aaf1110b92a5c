"""Keeps a SQLite copy of a server's games in step with its feed, through a crash of either.

    python examples/read_model.py 127.0.0.1:50051 copy.sqlite [--follow]
    sqlite3 copy.sqlite "SELECT * FROM totals"

It copies the public games, and those that STARLEDGER_TOKEN may read. With
STARLEDGER_OPERATOR_KEY it copies them all.
"""

import argparse
import math
import os
import sqlite3
import sys
from contextlib import closing

from starledger import v1 as pb
from starledger.client import Client, StarledgerError

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS checkpoint (one INTEGER PRIMARY KEY, position TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS events (
    game_id TEXT, event INTEGER, kind TEXT, text TEXT, player TEXT, points NUMERIC,
    PRIMARY KEY (game_id, event));
-- A correction is paid as further awards, so their sum is the score as corrected.
CREATE VIEW IF NOT EXISTS totals AS
    SELECT game_id, player, ROUND(SUM(points), 2) AS total FROM events
    WHERE kind = 'award' GROUP BY game_id, player;
"""


def apply(copy: sqlite3.Connection, item: pb.FeedItem) -> None:
    match item.WhichOneof("kind"):
        case "entry":
            entry, award = item.entry, item.entry.event.points_awarded
            row = entry.number, entry.kind, entry.text, award.player or None, award.points or None
            copy.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", (item.game_id, *row))
        case "revised":
            update = "UPDATE events SET text = ? WHERE game_id = ? AND event = ?"
            copy.execute(update, (item.revised.text, item.game_id, item.revised.number))
        case "shown" | "hidden" if not item.hidden.keep:
            copy.execute("DELETE FROM events WHERE game_id = ?", (item.game_id,))
        case "unreadable":
            print(item.unreadable, file=sys.stderr)


def keep_in_step(client: Client, copy: sqlite3.Connection, follow: bool) -> None:
    (position,) = copy.execute("SELECT position FROM checkpoint").fetchone() or ("",)
    for page in client.feed(position, follow=follow):
        with copy:  # A page and its position are stored together, or not at all.
            for item in page.items:
                apply(copy, item)
            copy.execute("REPLACE INTO checkpoint VALUES (1, ?)", (page.position,))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("file")
    parser.add_argument("--follow", action="store_true", help="go on until Ctrl-C")
    asked = parser.parse_args()
    client = Client(
        asked.server,
        os.environ.get("STARLEDGER_TOKEN", ""),
        operator_key=os.environ.get("STARLEDGER_OPERATOR_KEY", ""),
        retry_seconds=math.inf if asked.follow else 10,
    )
    with client, closing(sqlite3.connect(asked.file)) as copy:
        copy.executescript(SCHEMA)
        while True:
            try:
                return keep_in_step(client, copy, asked.follow)
            except StarledgerError as error:
                if error.reason != "POSITION_LOST":
                    sys.exit(error.message)
                print(error.message, file=sys.stderr)
            with copy:
                copy.execute("DELETE FROM events")
                copy.execute("DELETE FROM checkpoint")


if __name__ == "__main__":
    main()

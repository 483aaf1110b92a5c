"""What was said, kept beside the commits so that it can be erased. They keep its digest."""

from collections.abc import Iterable, Iterator

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.store.application import Committed
from starledger.store.database import Database

ROWS_AT_A_TIME = 200


def parted(commit: pb.Commit) -> tuple[pb.Commit, bytes]:
    """A commit of talk without its words, and the contents of the envelope that had them."""
    silent = copied(commit)
    silent.envelopes[-1].ClearField("contents")
    return silent, commit.envelopes[-1].contents


def joined(database: Database, commits: Iterable[Committed]) -> Iterator[pb.Commit]:
    """Some of one game's commits, in order. The table is read only if one lacks something."""
    select = "SELECT number, contents FROM talk WHERE game_id = ? AND number >= ? ORDER BY number"
    said: dict[int, bytes | None] = {}
    read_until = 0.0
    for game_id, number, commit in commits:
        if (envelopes := commit.envelopes) and not envelopes[-1].contents:
            if number > read_until:
                rows = database.query(f"{select} LIMIT {ROWS_AT_A_TIME}", game_id, number)
                said = {row["number"]: row["contents"] for row in rows}
                read_until = max(said) if len(rows) == ROWS_AT_A_TIME else float("inf")
            if isinstance(contents := said.get(number), bytes):
                envelopes[-1].contents = contents
        yield commit

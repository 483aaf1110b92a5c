"""Storing a group of commits in PostgreSQL, in one round trip.

The library's recorder locks the log across several round trips, and knows nothing of heads.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from eventsourcing.persistence import OperationalError, StoredEvent
from eventsourcing.postgres import PostgresDatastore, PostgresProcessRecorder
from psycopg import Cursor
from psycopg.rows import DictRow

from starledger.store.database import COMMITS, OVER_OLD_TALK, SideRows

LOG_LOCK = 0x5354_4153
COPY_FROM_BYTES = 2**20
"""So many bytes of commits, as in an import, go by COPY: it takes more trips, but is quicker."""

_COLUMNS = "(originator_id, originator_version, topic, state)"
_LOG_ID = f"'{COMMITS}'::regclass::oid::int"
CHANNEL = f"'{COMMITS}_' || {_LOG_ID}"
"""An expression. Channels and advisory locks belong to a database, which may have many stores."""

# The lock is held until the transaction is visible, so the log's ids appear in order.
CREATE_FUNCTION = f"""
CREATE OR REPLACE FUNCTION insert_commits(new jsonb, sender text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    head jsonb;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN  -- A crash would lose what was answered.
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    PERFORM pg_advisory_xact_lock({LOG_LOCK}, {_LOG_ID}), pg_notify({CHANNEL}, sender);
    FOR head IN SELECT jsonb_array_elements(new->'heads') LOOP
        IF head->>1 IS NULL THEN
            INSERT INTO heads VALUES (head->>0, decode(head->>2, 'hex'));
        ELSE
            UPDATE heads SET signed_head = decode(head->>2, 'hex')
            WHERE game_id = head->>0 AND signed_head = decode(head->>1, 'hex');
            IF NOT FOUND THEN RAISE unique_violation; END IF;
        END IF;
    END LOOP;
    INSERT INTO {COMMITS} {_COLUMNS}
    SELECT r->>0, (r->>1)::bigint, r->>2, decode(r->>3, 'hex')
    FROM jsonb_array_elements(new->'commits') r;
    INSERT INTO commit_index
    SELECT r->>0, (r->>1)::int, (r->>2)::int, (r->>3)::bigint, r->>4, r->>5, r->>6
    FROM jsonb_array_elements(new->'commit_index') r;
    IF new->'credentials' <> '[]' THEN
        INSERT INTO credentials
        SELECT r->>0, r->>1, (r->>2)::int FROM jsonb_array_elements(new->'credentials') r;
    END IF;
    IF new->'talk' <> '[]' THEN
        INSERT INTO talk SELECT r->>0, (r->>1)::int, decode(r->>2, 'hex')
        FROM jsonb_array_elements(new->'talk') r {OVER_OLD_TALK};
    END IF;
END $$
"""

_as_json = json.JSONEncoder(default=bytes.hex).encode  # psycopg sends it much faster than arrays.


class Recorder(PostgresProcessRecorder):
    def __init__(self, datastore: PostgresDatastore, sender: str) -> None:
        """`sender` tells this server's notifications from those of the others."""
        super().__init__(datastore, events_table_name=COMMITS, tracking_table_name="tracking")
        self._sender = sender

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        commits = [(x.originator_id, x.originator_version, x.topic, x.state) for x in stored_events]
        try:
            self._store(commits, kwargs["side_rows"])
        except OperationalError:  # If only the answer was lost, the heads are found to have moved.
            self._store(commits, kwargs["side_rows"])

    def _store(self, commits: Sequence[tuple[object, int, str, bytes]], rows: SideRows) -> None:
        if sum(len(state) for *_, state in commits) >= COPY_FROM_BYTES:
            self._store_many(commits, rows)
            return
        with self.datastore.cursor() as cursor:
            self._call(cursor, {**rows._asdict(), "commits": commits})

    def _store_many(self, commits: Sequence[Sequence[object]], rows: SideRows) -> None:
        """A new game locks the log only for its last commit, so that others play on meanwhile.

        A follower of the log may so pass over the rest. It reads them when it meets that one.
        """
        with self.datastore.transaction(commit=True) as cursor:
            if [old for _, old, _ in rows.heads] != [None]:
                self._call(cursor, {})  # Or a rival for the same rows could hold the lock.
            _copy(cursor, f"{COMMITS} {_COLUMNS}", "text int8 text bytea", commits[:-1])
            _copy(cursor, "commit_index", "text int4 int4 int8 text text text", rows.commit_index)
            cursor.executemany(f"INSERT INTO talk VALUES (%s, %s, %s) {OVER_OLD_TALK}", rows.talk)
            last = {"heads": rows.heads, "credentials": rows.credentials, "commits": commits[-1:]}
            self._call(cursor, last)

    def _call(self, cursor: Cursor[DictRow], rows: dict[str, object]) -> None:
        statement = "SELECT insert_commits(%s, %s)"
        cursor.execute(statement, [_as_json(rows), self._sender], prepare=True)


def _copy(
    cursor: Cursor[DictRow], table: str, types: str, rows: Iterable[Sequence[object]]
) -> None:
    with cursor.copy(f"COPY {table} FROM STDIN (FORMAT BINARY)") as copy:
        copy.set_types(types.split())
        for row in rows:
            copy.write_row(row)

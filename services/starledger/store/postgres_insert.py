"""The function that stores a group of batches in PostgreSQL, in one round trip."""

import json
from collections.abc import Iterable, Iterator

from starledger.store.database import COMMITS, Insertion

LOG_LOCK = 0x5354_4153
CALL = "SELECT insert_group({}, {}) AS stored"
PIECE_BYTES = 2**22
"""Of commits in one call. A whole import could pass the size of a jsonb, or take too long."""

_LOG_ID = f"'{COMMITS}'::regclass::oid::int"
CHANNEL = f"'{COMMITS}_' || {_LOG_ID}"
"""An expression. Channels and advisory locks belong to a database, which may have many stores."""

# The lock is held until the commit is visible, so ids appear in order. The library's own insert
# holds its lock across round trips.
_FUNCTION = f"""
CREATE OR REPLACE FUNCTION insert_group(batches jsonb, sender text)
RETURNS SETOF boolean LANGUAGE plpgsql AS $$
DECLARE
    batch record;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN  -- A crash would lose what was answered.
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    PERFORM pg_advisory_xact_lock({{lock}});
    FOR batch IN SELECT * FROM jsonb_to_recordset(batches) AS (
        game_id text, old_head text, new_head text,
        commits jsonb, commit_index jsonb, credentials jsonb)
    LOOP
        BEGIN
            IF batch.old_head IS NULL THEN
                INSERT INTO heads VALUES (batch.game_id, decode(batch.new_head, 'hex'));
            ELSE
                UPDATE heads SET signed_head = decode(batch.new_head, 'hex')
                WHERE game_id = batch.game_id AND signed_head = decode(batch.old_head, 'hex');
                IF NOT FOUND THEN RAISE unique_violation; END IF;
            END IF;
            INSERT INTO {COMMITS} (originator_id, originator_version, topic, state)
            SELECT r->>0, (r->>1)::bigint, r->>2, decode(r->>3, 'hex')
            FROM jsonb_array_elements(batch.commits) r;
            INSERT INTO commit_index
            SELECT r->>0, (r->>1)::int, (r->>2)::int, (r->>3)::bigint, r->>4, r->>5
            FROM jsonb_array_elements(batch.commit_index) r;
            IF batch.credentials <> '[]' THEN
                INSERT INTO credentials
                SELECT r->>0, r->>1, (r->>2)::int FROM jsonb_array_elements(batch.credentials) r;
            END IF;
            RETURN NEXT true;
        EXCEPTION WHEN unique_violation THEN
            RETURN NEXT false;
        END;
    END LOOP;
    PERFORM pg_notify({{channel}}, sender);
END $$
"""
CREATE_FUNCTION = _FUNCTION.format(lock=LOG_LOCK, channel=f"'{COMMITS}'")
REPLACE_FUNCTION = _FUNCTION.format(lock=f"{LOG_LOCK}, {_LOG_ID}", channel=CHANNEL)


def is_heavy(group: Iterable[Insertion]) -> bool:
    return sum(len(row.state) for each in group for row in each.commits) > PIECE_BYTES


def pieces(rows: Insertion) -> Iterator[Insertion]:
    """The first moves the head and adds the credentials. The rest follow that new head."""
    whole, start, size = rows, 0, 0
    for end, commit in enumerate(whole.commits, 1):
        size += len(commit.state)
        if size >= PIECE_BYTES or end == len(whole.commits):
            yield rows._replace(
                commits=whole.commits[start:end], commit_index=whole.commit_index[start:end]
            )
            rows, start, size = whole._replace(old_head=whole.new_head, credentials=()), end, 0


def as_json(group: Iterable[Insertion]) -> str:
    """psycopg sends that much faster than arrays."""
    return json.dumps(
        [
            {
                "game_id": each.game_id,
                "old_head": each.old_head and each.old_head.hex(),
                "new_head": each.new_head.hex(),
                "commits": [
                    (row.originator_id, row.originator_version, row.topic, row.state.hex())
                    for row in each.commits
                ],
                "commit_index": each.commit_index,
                "credentials": each.credentials,
            }
            for each in group
        ]
    )

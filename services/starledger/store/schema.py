"""Our own tables, beside the library's `commits`, `snapshots` and `tracking`."""

import re
from collections.abc import Callable, Set

from starledger import v1 as pb
from starledger.common.refusal import Refusal, bad_value
from starledger.store.database import APPEND_ONLY, LIBRARY_TABLES, Database, Sql
from starledger.store.postgres_recorder import CREATE_FUNCTION

_SETTINGS = "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)"

_TABLES = """
CREATE TABLE IF NOT EXISTS commit_index (
    game_id TEXT NOT NULL, number INTEGER NOT NULL, last_event INTEGER NOT NULL,
    game_time BIGINT, request_key TEXT, request_digest TEXT,
    PRIMARY KEY (game_id, number));
CREATE INDEX IF NOT EXISTS commit_by_event ON commit_index (game_id, last_event, number);
CREATE INDEX IF NOT EXISTS commit_by_time ON commit_index (game_id, game_time, number);
CREATE UNIQUE INDEX IF NOT EXISTS commit_by_request ON commit_index (game_id, request_key);

CREATE TABLE IF NOT EXISTS heads (game_id TEXT PRIMARY KEY, signed_head {bytes} NOT NULL);

CREATE TABLE IF NOT EXISTS credentials (
    digest TEXT NOT NULL, game_id TEXT NOT NULL, unlocks INTEGER NOT NULL,
    PRIMARY KEY (digest, game_id, unlocks));
CREATE INDEX IF NOT EXISTS credential_by_game ON credentials (game_id, unlocks);

CREATE TABLE IF NOT EXISTS game_list (
    game_id TEXT PRIMARY KEY, created BIGINT NOT NULL, stage INTEGER NOT NULL,
    private INTEGER NOT NULL, summary {bytes} NOT NULL);
CREATE INDEX IF NOT EXISTS game_by_age ON game_list (created, game_id);

CREATE TABLE IF NOT EXISTS game_grants (
    game_id TEXT NOT NULL, grant_id INTEGER NOT NULL, PRIMARY KEY (game_id, grant_id));

CREATE TABLE IF NOT EXISTS player_results (
    game_id TEXT NOT NULL, scenario TEXT NOT NULL, player_id TEXT NOT NULL, name TEXT NOT NULL,
    created BIGINT NOT NULL, won INTEGER NOT NULL, hundredths BIGINT NOT NULL);
CREATE INDEX IF NOT EXISTS result_by_game ON player_results (game_id);
CREATE INDEX IF NOT EXISTS result_by_player ON player_results (scenario, player_id, created);

CREATE TABLE IF NOT EXISTS timers (
    game_id TEXT PRIMARY KEY, due BIGINT NOT NULL, tries INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS timer_by_due ON timers (due);

CREATE TABLE IF NOT EXISTS notices (
    game_id TEXT NOT NULL, grant_id INTEGER NOT NULL, notice_id TEXT NOT NULL,
    is_own INTEGER NOT NULL, is_ending INTEGER NOT NULL, happened BIGINT NOT NULL,
    notice {bytes} NOT NULL, PRIMARY KEY (game_id, grant_id, notice_id));

CREATE TABLE IF NOT EXISTS webhooks (
    id TEXT PRIMARY KEY, digest TEXT NOT NULL, url TEXT NOT NULL, game_id TEXT NOT NULL,
    all_seats INTEGER NOT NULL, created BIGINT NOT NULL, failure TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS webhook_by_owner ON webhooks (digest);

CREATE TABLE IF NOT EXISTS deliveries (
    webhook_id TEXT NOT NULL, notice_id TEXT NOT NULL, game_id TEXT NOT NULL,
    due BIGINT, tries INTEGER NOT NULL, PRIMARY KEY (webhook_id, notice_id));
CREATE INDEX IF NOT EXISTS delivery_by_game ON deliveries (game_id);
CREATE INDEX IF NOT EXISTS delivery_by_due ON deliveries (due, webhook_id) WHERE due IS NOT NULL;
CREATE INDEX IF NOT EXISTS delivery_by_webhook ON deliveries (webhook_id, due) WHERE due IS NOT NULL
"""

_FIRST_NAMES = {
    *re.findall(r"TABLE IF NOT EXISTS (\w+)", _SETTINGS + _TABLES),
    "insert_group",
    *LIBRARY_TABLES,
}


def _allow_for_schemas_and_poolers(database: Database, sql: Sql) -> None:
    if database.is_postgresql:
        sql.run("DROP FUNCTION IF EXISTS insert_group")
        sql.run(CREATE_FUNCTION)
        sql.run("CREATE TABLE leases (server TEXT PRIMARY KEY, ends TIMESTAMPTZ NOT NULL)")


def _add_pauses(_: Database, sql: Sql) -> None:
    sql.run("CREATE TABLE pauses (url TEXT PRIMARY KEY, ends BIGINT NOT NULL)")


def _say_who_names_a_player(_: Database, sql: Sql) -> None:
    """Every game is then listed again, which also brings its result and its timer up to date."""
    sql.run("DELETE FROM player_results")
    for column in ("named", "imported", "host_grant", "seat_grant"):
        sql.run(f"ALTER TABLE player_results ADD COLUMN {column} BIGINT NOT NULL DEFAULT 0")
    sql.run("CREATE INDEX result_by_naming ON player_results (player_id, imported, named, game_id)")
    sql.run("DELETE FROM tracking")


def _keep_talk_apart(database: Database, sql: Sql) -> None:
    sql.run(
        "CREATE TABLE talk (game_id TEXT NOT NULL, number INTEGER NOT NULL, "
        f"contents {database.bytes_type}, PRIMARY KEY (game_id, number))"
    )
    if database.is_postgresql:
        sql.run(CREATE_FUNCTION)


def _add_handovers(database: Database, sql: Sql) -> None:
    sql.run(
        "CREATE TABLE handovers (game_id TEXT NOT NULL, place INTEGER NOT NULL, "
        f"handover {database.bytes_type} NOT NULL, PRIMARY KEY (game_id, handover))"
    )


def _store_a_signature_once(database: Database, sql: Sql) -> None:
    sql.run("ALTER TABLE commit_index ADD COLUMN signed_request TEXT")
    sql.run(
        "CREATE UNIQUE INDEX commit_by_signature ON commit_index (game_id, signed_request) "
        "WHERE signed_request IS NOT NULL"
    )
    if database.is_postgresql:
        sql.run(CREATE_FUNCTION)


def _post_to_chats(_: Database, sql: Sql) -> None:
    standard = pb.WEBHOOK_FORMAT_STANDARD
    sql.run(f"ALTER TABLE webhooks ADD COLUMN format INTEGER NOT NULL DEFAULT {standard}")
    sql.run("ALTER TABLE webhooks ADD COLUMN channel INTEGER NOT NULL DEFAULT 0")
    sql.run("ALTER TABLE notices RENAME COLUMN is_own TO audience")
    sql.run("ALTER TABLE notices RENAME COLUMN is_ending TO is_news")


def _add_league_results(database: Database, sql: Sql) -> None:
    sql.run(
        "CREATE TABLE league_results (league_id TEXT NOT NULL, game_id TEXT NOT NULL, "
        "matched INTEGER NOT NULL, commits INTEGER NOT NULL, names TEXT NOT NULL, "
        f"result {database.bytes_type} NOT NULL, PRIMARY KEY (league_id, game_id))"
    )
    sql.run("CREATE INDEX league_result_by_game ON league_results (game_id)")


MIGRATIONS: list[Callable[[Database, Sql], None]] = [
    _allow_for_schemas_and_poolers,
    _add_pauses,
    _say_who_names_a_player,
    _keep_talk_apart,
    _add_handovers,
    _store_a_signature_once,
    _post_to_chats,
    _add_league_results,
]
"""Each takes a database from one version to the next, starting at 1. They share one transaction.

A new database is made at version 1 and goes through them all, so what has been released may not
change: a migration, `_SETTINGS` or `_TABLES`. An existing database would never see the edit. Each
release keeps the last two in its `schema.sql`, and `tools.release --check` compares them. To change
PostgreSQL's `insert_commits`, replace it in a new migration.
"""


def latest_version() -> int:
    return 1 + len(MIGRATIONS)


def version_of(sql: Sql, tables: Set[str], name: str) -> int:
    """0 if a store has yet to be made here. Another program's tables are refused."""
    if not tables:
        return 0
    if "settings" in tables and _columns(sql, "settings") == ["name", "value"]:
        found = sql.rows("SELECT value FROM settings WHERE name = 'schema'")
        if found and "commit_index" in tables:
            if (version := int(found[0]["value"])) > latest_version():
                raise Refusal(pb.REASON_TOO_NEW, f"The database {name} needs a newer Starledger.")
            return version
        if tables <= _FIRST_NAMES and not sql.rows("SELECT 1 FROM settings LIMIT 1"):
            return 0  # 0.1.0 began to set it up, and did not finish.
    examples = ", ".join(sorted(tables - _FIRST_NAMES or tables)[:3])
    message = f"{name} holds another program's tables ({examples}), and is left as it was."
    raise bad_value("store", f"{message} Give Starledger a file, database or schema of its own.")


def _columns(sql: Sql, table: str) -> list[str]:
    sql.rows(f"SELECT * FROM {table} LIMIT 0")
    return [column[0] for column in sql.cursor.description]


def prepare(database: Database, upto: int | None = None) -> None:
    """Create a new database's tables, or bring an older one up to date. It is all or nothing."""
    with database.setting_up() as sql:
        if not (version := version_of(sql, database.tables(sql), database.name)):
            _create(database, sql)
            version = 1
        for reached in range(version + 1, (upto or latest_version()) + 1):
            MIGRATIONS[reached - 2](database, sql)
            sql.run("UPDATE settings SET value = ? WHERE name = 'schema'", str(reached))


def _create(database: Database, sql: Sql) -> None:
    database.create_log(sql)
    for statement in (_SETTINGS, *_TABLES.format(bytes=database.bytes_type).split(";")):
        sql.run(statement)
    for table in APPEND_ONLY:
        database.make_append_only(sql, table)
    sql.run("INSERT INTO settings VALUES ('schema', '1')")

"""Our own tables, beside the library's `commits`, `snapshots` and `tracking`."""

from collections.abc import Callable, Mapping

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal
from starledger.store.database import APPEND_ONLY, COMMITS, SNAPSHOTS, Database, Sql

MIGRATIONS: list[Callable[[Database, Sql], None]] = []
"""Each takes a database from one version to the next, starting at 1, in one transaction.

A new database is made at version 1 and goes through them all, so what has been released may not
change: a migration, `_SETTINGS`, `_TABLES`, or PostgreSQL's `CREATE_FUNCTION`. An existing database
would never see the edit. Each release keeps the last three in its `schema.sql`, and
`tools.release --check` compares them. To change `insert_group`, replace it in a migration.
"""

_SETTINGS_COLUMNS = "(name TEXT PRIMARY KEY, value TEXT NOT NULL)"
_SETTINGS = f"CREATE TABLE IF NOT EXISTS settings {_SETTINGS_COLUMNS}"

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


def latest_version() -> int:
    return 1 + len(MIGRATIONS)


def is_ours(tables: Mapping[str, str]) -> bool:
    """Given each table's definition, by name. Set-up may be unfinished, or not yet begun."""
    if not tables.get("settings", "").endswith(_SETTINGS_COLUMNS):
        return not tables
    return "commit_index" in tables or set(tables) <= {"settings", COMMITS, SNAPSHOTS, "tracking"}


def prepare(database: Database) -> None:
    """Create a new database's tables, bring an older one up to date, and refuse a newer one."""
    with database.guarded(), database.setting_up():
        with database.transaction() as sql:
            sql.run(_SETTINGS)
        found = database.query("SELECT value FROM settings WHERE name = 'schema'")
        version = int(found[0]["value"]) if found else 1
        if version > latest_version():
            message = f"The database {database.name} needs a newer Starledger."
            raise Refusal(pb.REASON_TOO_NEW, message)
        if not found:
            _create(database)
        for reached, migrate in enumerate(MIGRATIONS[version - 1 :], version + 1):
            with database.transaction() as sql:
                migrate(database, sql)
                sql.run("UPDATE settings SET value = ? WHERE name = 'schema'", str(reached))


def _create(database: Database) -> None:
    database.create_log()
    with database.transaction() as sql:
        for statement in _TABLES.format(bytes=database.bytes_type).split(";"):
            sql.run(statement)
    guards = [statement for table in APPEND_ONLY for statement in database.append_only(table)]
    with database.transaction() as sql:
        for statement in guards:
            sql.run(statement)
        sql.run("INSERT INTO settings VALUES ('schema', '1')")

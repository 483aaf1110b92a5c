CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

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
CREATE INDEX IF NOT EXISTS delivery_by_webhook ON deliveries (webhook_id, due) WHERE due IS NOT NULL;

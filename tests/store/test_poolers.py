"""PostgreSQL through PgBouncer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from starledger.app.admin.backups import back_up, restore
from starledger.app.admin.rekeying import rekey
from starledger.client.facts import join
from starledger.store import postgres_connection, postgres_pool
from starledger.store.sharing import require_unused
from starledger.store.store import Store
from tests.support.forgery import database
from tests.support.pgbouncer import pgbouncer
from tests.support.servers import eventually
from tests.support.table import CLUB_NIGHT, refused, totals

LEFT_IN_A_SESSION = """
    SELECT name FROM pg_prepared_statements UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT name FROM pg_settings
        WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding')
    UNION ALL SELECT 'a lock' FROM pg_locks
        WHERE locktype = 'advisory' AND pid = pg_backend_pid()"""

each_mode = pytest.mark.parametrize("mode", ["session", "transaction"])


@pytest.fixture
def pooled(postgres_url, tmp_path, afterwards):
    def start(mode, url=postgres_url, **settings):
        return afterwards.enter_context(pgbouncer(url, tmp_path, pool_mode=mode, **settings))

    return start


def leases(url):
    with database(url) as sql:
        return sql("SELECT ends FROM leases")


@each_mode
def test_two_servers_share_a_game_and_its_news(mode, pooled, serve, sample):
    url = pooled(mode)
    first, second = serve(url), serve(url)
    host = first.client()
    club_night = host.create_game("Club night", sheet=sample)
    game = host.create_game("Pooled")
    events = second.client(host.token).game(game.id).watch()
    for number in range(8):
        game.report(join(f"Player {number}"))
    assert any("Player 7" in str(each) for each in events)
    other = second.client(host.token)
    assert totals(other.game(club_night.id).standings()) == CLUB_NIGHT
    assert len(list(other.games())) == 2
    assert [each.ok for each in other.verify_store()] == [True, True]


def test_one_session_is_enough_and_nothing_is_left_in_it(pooled, serve, sample):
    url = pooled("transaction", default_pool_size=1)
    with ThreadPoolExecutor(3) as together:
        list(together.map(lambda _: Store(url).close(), range(3)))
    server = serve(url)
    server.client().create_game("Club night", sheet=sample).report(join("Late"))
    assert len(list(server.client().games())) == 1
    with database(url) as sql:
        assert sql(LEFT_IN_A_SESSION) == []


@each_mode
def test_a_store_is_backed_up_restored_and_given_a_new_key(
    mode, pooled, postgres_url, cluster, serve, sample, tmp_path
):
    server, key = serve(url := pooled(mode)), tmp_path / "server.key"
    game_id = server.client().create_game("Club night", sheet=sample).id
    assert [each.ok for each in back_up(url, key, tmp_path / "copy")] == [True]
    eventually(lambda: leases(postgres_url))
    for way_in in (url, postgres_url):
        with refused("BAD_VALUE", "is in use"):
            rekey(way_in, tmp_path / "new.key")
    server.stop()
    assert rekey(url, tmp_path / "new.key").damaged == []

    restore(tmp_path / "copy", restored := pooled(mode, cluster.new_database()), key)
    assert totals(serve(restored).client().game(game_id).standings()) == CLUB_NIGHT


@pytest.mark.long
def test_a_server_renews_its_lease_and_a_killed_one_counts_until_that_ends(
    pooled, postgres_url, spawn, tmp_path
):
    url = pooled("transaction")
    server = spawn("--store", url, "--key", tmp_path / "key", "--http-port", "0")
    assert server.address
    first = eventually(lambda: leases(postgres_url))
    eventually(lambda: leases(postgres_url) > first)
    server.kill()
    with refused("BAD_VALUE", "is in use"):
        require_unused(url)
    with database(postgres_url) as sql:
        sql("UPDATE leases SET ends = ends - interval '20 seconds'")
    require_unused(url)


def test_a_full_pooler_is_reported_and_then_given_up_on(pooled, monkeypatch, caplog):
    monkeypatch.setattr(postgres_connection, "QUIET_SECONDS", 0.1)
    monkeypatch.setattr(postgres_pool, "STATEMENT_SECONDS", 0.5)
    url = pooled("session", default_pool_size=1)
    with database(url) as sql:
        sql("SELECT 1")
        with refused("STORE_UNAVAILABLE", "has no connection free"):
            Store(url)
    assert "Waiting for the database" in caplog.text


def test_a_search_path_that_the_pooler_would_drop_is_refused(pooled, postgres_url):
    options = "?options=-csearch_path%3Dclub"
    with database(postgres_url) as sql:
        sql("CREATE SCHEMA club")
        with refused("STORE_UNAVAILABLE", "startup parameter"):
            Store(pooled("transaction") + options)
        lenient = pooled("transaction", ignore_startup_parameters="options,search_path")
        with refused("BAD_VALUE", "ALTER ROLE"):
            Store(lenient + options)
        name = psycopg.conninfo.conninfo_to_dict(postgres_url)["dbname"]
        sql(f"ALTER ROLE club IN DATABASE {name} SET search_path = club")
        with closing(Store(pooled("transaction"))) as store:
            assert store.name.endswith("(schema club)")
        assert sql("SELECT * FROM pg_tables WHERE schemaname = 'public'") == []

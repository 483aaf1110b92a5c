"""Where in a PostgreSQL database a store goes, and what it does about others there."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from starledger import v1 as pb
from starledger.app.admin.backups import back_up, move, restore
from starledger.app.admin.rekeying import rekey
from starledger.store import postgres_connection, schema
from starledger.store.postgres import Postgres
from starledger.store.postgres_recorder import CHANNEL
from starledger.store.store import Store
from tests.support.batches import batch
from tests.support.forgery import database
from tests.support.servers import eventually
from tests.support.table import CLUB_NIGHT, refused, totals

RELEASED = Path(__file__).parent.parent / "releases/0.1.0/schema.sql"
EVERYTHING = """
    SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace
    UNION ALL SELECT typname FROM pg_type WHERE typnamespace = 'public'::regnamespace
    UNION ALL SELECT proname || prosrc FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    ORDER BY 1"""


@pytest.fixture
def sql(postgres_url):
    with database(postgres_url) as run:
        run("CREATE SCHEMA north")
        run('CREATE SCHEMA "South-Club"')
        yield run


@pytest.fixture
def on_path(postgres_url, sql):
    return lambda path: f"{postgres_url}?options={quote(f'-csearch_path={path}')}"


def test_stores_in_three_schemas_keep_to_themselves(on_path, serve, sample, tmp_path):
    paths = {"public": "public", "north": "north,public", "south": '"South-Club"'}
    servers = {name: serve(on_path(path), f"{name}.key") for name, path in paths.items()}
    for name, server in servers.items():
        server.client().create_game(name, sheet=sample)
    for name, server in servers.items():
        [listed] = server.client().games()
        assert listed.setup.title == name
        assert totals(server.client().game(listed.game_id).standings()) == CLUB_NIGHT
    for name, server in servers.items():
        with refused("BAD_VALUE", "is in use"):
            rekey(server.url, tmp_path / f"new-{name}.key")
        server.stop()
        assert rekey(server.url, tmp_path / f"new-{name}.key").damaged == []


def test_a_snapshot_is_kept_in_a_schema_whose_name_needs_quotes(on_path, sql):
    with closing(Store(on_path('"South-Club"'))) as store:
        store.save_snapshots([pb.Snapshot(head=pb.Head(game_id="a", commits=1))])
    assert sql('SELECT originator_id FROM "South-Club".snapshots') == [("a",)]


def test_a_store_neither_waits_for_another_nor_hears_of_its_commits(on_path):
    urls = on_path("north"), on_path("public")
    with (
        closing(Store(urls[0], serving=True)) as north,
        closing(Store(urls[1], serving=True)) as public,
        psycopg.connect(urls[0], autocommit=True) as listener,
        psycopg.connect(urls[0]) as unfinished,
    ):
        listener.execute(f'LISTEN "{listener.execute(f"SELECT {CHANNEL}").fetchone()[0]}"')
        unfinished.execute("SELECT insert_commits('{}', 'slow')")
        public.save(batch("a"))
        unfinished.rollback()
        north.save(batch("b"))
        heard = [each.payload for each in listener.notifies(timeout=60, stop_after=1)]
        assert heard == [north._database._sender]


def test_a_commit_wakes_the_other_servers_of_its_store(on_path):
    with (
        closing(Store(on_path("north"))) as one,
        closing(Store(on_path("north"))) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        other.log.await_commit(0)  # It begins to listen.
        woken = thread.submit(other.log.await_commit, 90)
        one.save(batch("a"))
        assert woken.exception(timeout=60) is None


def test_a_store_is_moved_backed_up_and_restored_between_schemas(
    on_path, server, club_night, serve, tmp_path
):
    key = tmp_path / "server.key"
    server.stop()
    move(server.url, key, on_path("public"), key)
    with refused("BAD_VALUE", "(schema north) holds no store"):
        back_up(on_path("north,public"), key, tmp_path / "copy")
    back_up(on_path("public"), key, tmp_path / "copy")
    restore(tmp_path / "copy", on_path("north,public"), key)
    assert totals(serve(on_path("north")).client().game(club_night.id).standings()) == CLUB_NIGHT


def test_a_search_path_with_no_usable_schema_is_refused(on_path, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute('CREATE SCHEMA "100%"')
    with refused("BAD_VALUE", "has a % in its name"):
        Store(on_path("100%"))
    with refused("BAD_VALUE", "search_path (nroth)"):
        Store(on_path("nroth"))


@pytest.mark.parametrize(
    "theirs",
    [
        "CREATE TABLE invoices (total INTEGER)",
        "CREATE TABLE commits (hash TEXT)",
        "CREATE TABLE settings (key TEXT, value TEXT)",
        "CREATE TABLE settings AS SELECT 'schema' AS name, '1' AS value",
        "CREATE VIEW heads AS SELECT 1",
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN END'",
    ],
)
def test_another_programs_schema_is_left_as_it_was(theirs, postgres_url, sql):
    sql(theirs)
    before = sql(EVERYTHING)
    with refused("BAD_VALUE", "another program's tables", "store"):
        Store(postgres_url)
    assert sql(EVERYTHING) == before


def test_a_set_up_that_fails_leaves_nothing(postgres_url, sql):
    sql("CREATE TYPE deliveries AS ENUM ('by post')")
    before = sql(EVERYTHING)
    with refused("STORE_UNAVAILABLE", "deliveries"):
        Store(postgres_url)
    assert sql(EVERYTHING) == before


def test_an_extension_or_a_later_table_does_not_make_a_schema_anothers(postgres_url, sql):
    sql("CREATE EXTENSION pg_buffercache")
    Store(postgres_url).close()
    sql("CREATE TABLE notes (line TEXT)")
    Store(postgres_url).close()
    assert sql("SELECT * FROM heads") == []


def test_a_set_up_that_0_1_0_left_unfinished_is_finished(on_path, sql):
    with psycopg.connect(on_path("north")) as connection:
        connection.execute(RELEASED.read_text().replace("{bytes}", "BYTEA"))
    with closing(Store(on_path("north"))) as store:
        store.save(batch("a"))
    assert sql("SELECT originator_id FROM north.commits") == [("a",)]


def test_a_store_that_0_1_0_split_between_two_schemas_opens(on_path, sql):
    with closing(Postgres(url := on_path("north,public"))) as first:
        schema.prepare(first, upto=1)
    for table in ("commits", "snapshots", "tracking"):
        sql(f"ALTER TABLE north.{table} SET SCHEMA public")
    sql("ALTER TYPE north.stored_event_text SET SCHEMA public")
    with closing(Store(url)) as store:
        store.save(batch("a"))
        assert store.log.after(0).last_commits == {"a": 1}
    assert sql("SELECT originator_id FROM public.commits") == [("a",)]


def test_a_server_that_waits_to_set_up_says_so(postgres_url, monkeypatch, caplog):
    monkeypatch.setattr(postgres_connection, "QUIET_SECONDS", 0.1)
    with closing(Postgres(postgres_url)) as first, ThreadPoolExecutor(1) as thread:
        with first.setting_up():
            second = thread.submit(Store, postgres_url)
            eventually(lambda: "Waiting for the database" in caplog.text)
            assert not second.done()
        second.result().close()

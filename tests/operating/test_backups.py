"""Backing up, restoring and moving, from the command line."""

import json
import shutil
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from starledger import v1 as pb
from starledger.app.signing import SigningKey
from starledger.store import copying, schema
from starledger.store.store import Store
from tests.support.duel import Duel
from tests.support.forgery import database
from tests.support.table import CLUB_NIGHT, refused, totals

MADE_AGAIN = {
    *("settings", "snapshots", "tracking"),
    *("game_list", "game_grants", "player_results", "timers", "notices"),
    "league_results",
}


@pytest.fixture
def new_url(store_url, request, tmp_path):
    """Another store of the same kind."""
    if store_url.startswith("sqlite"):
        return f"sqlite:///{tmp_path / 'new.sqlite'}"
    return request.getfixturevalue("cluster").new_database()


def fight(duel):
    """Gives the dice that were thrown."""
    duel.allocate(duel.red, "Anvil", speed=4)
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    duel.go()
    return [roll for each in duel.host.history() for roll in each.event.rolls]


def go_over(duel, server):
    duel.server = server
    duel.host, duel.red, duel.blue = (
        duel.client(name).game(duel.host.id) for name in ("Host", "Red", "Blue")
    )


def test_every_table_is_copied_or_can_be_made_again(sqlite_url):
    Store(sqlite_url).close()
    with database(sqlite_url) as sql:
        tables = {name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables == MADE_AGAIN | set(copying.COPIED)


def test_a_restored_game_plays_on_with_its_tokens_codes_and_webhooks_and_new_dice(
    store_url, new_url, serve, cli, receiver, tmp_path
):
    old = serve(store_url, allow_webhooks=[receiver.url])
    duel = Duel(old, private=True).start()
    code, head = duel.host.invite(pb.ROLE_SPECTATOR), duel.host.head()
    hook = duel.client("Blue").create_webhook(receiver.url)
    saved = cli.json(f"admin backup copy --store {store_url} --key {tmp_path / 'server.key'}")
    assert (saved["games"], saved["damaged"]) == (1, [])
    assert sorted(x.name for x in Path("copy").iterdir()) == ["games.sqlite", "games.sqlite.key"]
    assert Path("copy").stat().st_mode & 0o077 == 0
    commitment, dice = duel.host.board().dice.commitment, fight(duel)
    old.stop()
    receiver.posts.clear()

    assert "All verify" in cli(f"admin restore copy --store {new_url} --key {tmp_path / 'new.key'}")
    assert (tmp_path / "new.key").stat().st_mode & 0o077 == 0
    go_over(duel, serve(new_url, key="new.key", allow_webhooks=[receiver.url]))
    since = [each.kind for each in duel.host.history(after=head.head.events)]
    assert since[:2] == ["game-restored", "dice-changed"]
    assert duel.host.head().head.commits == head.head.commits + 1
    assert duel.host.board().dice.commitment != commitment
    assert len(fight(duel)) == len(dice) > 0
    assert duel.client("Guest").join(code, "Guest").verify(head.head).ok
    assert [each.game_id for each in duel.client("Red").games(mine=True)] == [duel.host.id]
    post = receiver.awaiting(1)[0]
    assert Webhook(hook.secret).verify(post.body, post.headers) == json.loads(post.body)
    duel.host.end()
    assert duel.host.verify(deep=True).ok


def test_a_backup_is_of_one_moment_though_commands_land_during_it(
    store_url, server, club_night, cli, monkeypatch, tmp_path
):
    read, before = copying._Side.read, club_night.head()

    def read_after_a_command(side, select):
        club_night.talk("Meanwhile.")
        return read(side, select)

    monkeypatch.setattr(copying._Side, "read", read_after_a_command)
    assert "All verify" in cli(
        f"admin backup copy --store {store_url} --key {tmp_path / 'server.key'}"
    )
    assert club_night.head().head.commits == before.head.commits + len(copying.COPIED)
    with database("sqlite:///copy/games.sqlite") as sql:
        assert sql("SELECT signed_head FROM heads") == [(before.SerializeToString(),)]


def test_nothing_is_overwritten(store_url, new_url, server, club_night, cli, tmp_path):
    store = f"--store {store_url} --key {tmp_path / 'server.key'}"
    cli(f"admin backup copy {store}")
    club_night.talk("After the backup.")
    head = club_night.head()
    assert "exists already" in cli.refusal(f"admin backup copy {store}")
    assert "used already" in cli.refusal(f"admin restore copy {store}")
    assert "used already" in cli.refusal(f"admin restore copy --store {store_url} --key spare.key")
    assert club_night.head() == head
    assert not Path("spare.key").exists()

    SigningKey.at(Path("other.key"), create=True)
    other = Path("other.key").read_bytes()
    assert "Another key" in cli.refusal(f"admin restore copy --store {new_url} --key other.key")
    assert Path("other.key").read_bytes() == other
    assert "not signed" in cli.refusal(f"admin backup more --store {store_url} --key other.key")
    assert "not a backup" in cli.refusal(f"admin restore examples --store {new_url}")
    assert sorted(each.name for each in Path().iterdir()) == ["copy", "examples", "other.key"]


def test_a_restore_that_fails_leaves_nothing_and_can_be_tried_again(
    store_url, new_url, server, club_night, cli, monkeypatch, tmp_path
):
    cli(f"admin backup copy --store {store_url} --key {tmp_path / 'server.key'}")
    with monkeypatch.context() as patch:
        patch.setitem(copying.COPIED, "deliveries", "SELECT 1 AS unknown")
        assert "Nothing was copied" in cli.refusal(f"admin restore copy --store {new_url}")
    assert cli.json(f"admin restore copy --store {new_url}")["games"] == 1


def test_a_damaged_game_is_saved_and_named(sqlite_url, server, club_night, cli, tmp_path):
    with database(sqlite_url, unguarded=True) as sql:
        sql("DELETE FROM commits WHERE originator_version = 1")
    result = cli.attempt(f"admin backup copy --store {sqlite_url} --key {tmp_path / 'server.key'}")
    assert (result.status, club_night.id in result.out) == (1, True)
    assert Path("copy/games.sqlite").exists()


def test_a_club_moves_to_postgresql(sqlite_url, cluster, serve, server, club_night, cli, tmp_path):
    duel, league = Duel(server, private=True).start(), cluster.new_database()
    code = duel.host.invite(pb.ROLE_SPECTATOR)
    move = f"admin move --store {sqlite_url} --key {tmp_path / 'server.key'} --to {league}"
    assert "Stop its server" in cli.refusal(move)
    server.stop()
    moved = cli.json(move)
    assert (moved["games"], moved["damaged"]) == (2, [])
    assert "used already" in cli.refusal(move)

    go_over(duel, serve(league, key=moved["key"]))
    again = duel.client("Host").create_game(
        "Duel", scenario="fleet-battle", request_id="create", private=True
    )
    assert again.id == duel.host.id
    assert fight(duel)
    guest = duel.client("Guest")
    guest.join(code, "Guest")
    assert totals(guest.game(club_night.id).standings()) == CLUB_NIGHT
    assert len(list(guest.games())) == 2
    assert [each.ok for each in guest.verify_store()] == [True, True]


def test_a_migration_runs_once_and_whole_and_older_releases_then_refuse(store_url, monkeypatch):
    def add_table(_, sql):
        sql.run("CREATE TABLE leagues (name TEXT)")

    def fail_midway(_, sql):
        add_table(_, sql)
        sql.run("SELECT * FROM nowhere")

    Store(store_url).close()
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, fail_midway])
    with refused("STORE_UNAVAILABLE"):
        Store(store_url)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, add_table])
    for _ in range(2):
        Store(store_url).close()
    with database(store_url) as sql:
        assert sql("SELECT * FROM leagues") == []
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    with refused("TOO_NEW", "newer Starledger"):
        Store(store_url)


def test_an_older_backup_is_restored_and_not_changed(
    sqlite_url, server, club_night, cli, monkeypatch, tmp_path
):
    store = f"--store {sqlite_url} --key {tmp_path / 'server.key'}"
    cli(f"admin backup copy {store}")
    saved = Path("copy/games.sqlite").read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda *_: None])
    assert cli.json(f"admin backup later {store}")["games"] == 1
    assert cli.json("admin restore copy --store sqlite:///new.sqlite")["games"] == 1
    assert Path("copy/games.sqlite").read_bytes() == saved


def cut_to(size):
    return lambda file: file.write_bytes(file.read_bytes()[:size])


def running(*statements):
    def change(file):
        with database(f"sqlite:///{file}") as sql:
            for statement in statements:
                sql(statement)

    return change


def spoil_the_heads(file):
    with database(f"sqlite:///{file}") as sql:
        ((page,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'heads'")
        ((size,),) = sql("PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))


def test_a_backup_that_cannot_be_restored_is_named_with_the_cause(
    sqlite_url, server, club_night, cli, tmp_path
):
    cli(f"admin backup sound --store {sqlite_url} --key {tmp_path / 'server.key'}")
    for spoil, cause in [
        (cut_to(0), "is empty"),
        (cut_to(10_000), "is cut short"),
        (cut_to(-1), "is cut short"),
        (spoil_the_heads, "malformed"),
        (lambda file: file.write_text("Dear diary, " * 99), "not a database"),
        (lambda file: Path(f"{file}-wal").mkdir(), "Cannot read"),
        (running("UPDATE settings SET value = '999' WHERE name = 'schema'"), "newer Starledger"),
        (
            running("UPDATE settings SET value = 'ab' WHERE name = 'public_key'"),
            "not signed with copy/games.sqlite.key",
        ),
    ]:
        spoil(shutil.copytree("sound", Path("copy")) / "games.sqlite")
        said = cli.refusal("admin restore copy --store sqlite:///new.sqlite")
        assert (" copy/games.sqlite" in said, cause in said) == (True, True), said
        assert not Path("new.sqlite.key").exists()
        shutil.rmtree("copy")


@pytest.mark.parametrize(
    "tables",
    [
        ["recipes (name TEXT)"],
        ["settings (oven TEXT)"],
        ["settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)", "recipes (name TEXT)"],
    ],
    ids=["its own", "one named like ours", "one just like ours"],
)
def test_a_file_with_another_programs_tables_is_left_alone(
    sqlite_url, server, cli, tmp_path, tables
):
    store, theirs = f"--store {sqlite_url} --key {tmp_path / 'server.key'}", Path("kitchen.db")
    cli(f"admin backup copy {store}")
    server.stop()
    running(*(f"CREATE TABLE {each}" for each in tables))(theirs)
    before = theirs.read_bytes(), sorted(Path().iterdir())
    for command in ("admin restore copy --store", f"admin move {store} --to", "verify --store"):
        said = cli.refusal(f"{command} sqlite:///{theirs}")
        assert "kitchen.db holds another program's tables" in said
        assert (theirs.read_bytes(), sorted(Path().iterdir())) == before

"""An old key vouches for a new one, so that a device can tell its server from a stranger."""

from contextlib import closing

import pytest

from starledger import v1 as pb
from starledger.app.admin import backups
from starledger.app.admin.maintenance import archive_game, verify_store
from starledger.app.admin.rekeying import rekey
from starledger.app.signing import SigningKey
from starledger.client.transport.blocking import finish
from starledger.common.signed_heads import successors
from starledger.formats.export import ExportReader
from starledger.store import schema
from starledger.store.store import Store, open_database


def served(game):
    """The handovers, which are the same by every route."""
    wire, reader = game._wire, ExportReader(game.export())
    list(reader.commits())
    head = finish(wire.call(wire.audit.GetHead, pb.GetHeadRequest(game_id=game.id)))
    links = finish(wire.call(wire.audit.ListLinks, pb.ListLinksRequest(game_id=game.id)))
    assert list(head.handovers) == list(links.handovers) == reader.ending.handovers
    return reader.ending.handovers


def is_trusted(game, pinned):
    return game.head().public_key in successors(pinned, game.id, served(game))


@pytest.fixture
def key(tmp_path):
    return lambda name: SigningKey.at(tmp_path / f"{name}.key", create=True)


@pytest.fixture
def stopped(server, host):
    game_id = host.create_game("Friday").id
    server.stop()
    return game_id


def test_a_chain_of_them_outlasts_a_backup_a_restore_and_a_move(
    store_url, stopped, serve, key, tmp_path
):
    for old, new in [("server", "second"), ("second", "third")]:
        assert rekey(store_url, tmp_path / f"{new}.key", key(old)).vouched
    restored, moved = (f"sqlite:///{tmp_path}/{name}.sqlite" for name in ("restored", "moved"))
    backups.back_up(store_url, tmp_path / "third.key", tmp_path / "backup")
    backups.restore(tmp_path / "backup", restored, tmp_path / "restored.key")
    backups.move(restored, tmp_path / "restored.key", moved, tmp_path / "moved.key")
    rekey(moved, tmp_path / "fourth.key", key("moved"))
    for url, name, handovers in [(store_url, "third", 2), (moved, "fourth", 3)]:
        game = serve(url, key=f"{name}.key").client().game(stopped)
        assert len(served(game)) == handovers
        assert all(is_trusted(game, key(x).public_key) for x in ("server", "second", "third"))
        assert not is_trusted(game, key("stranger").public_key)
        verdicts = [verify_store(url, key(x).public_key)[0].ok for x in ("server", "stranger")]
        assert verdicts == [True, False]


def test_the_command_finds_the_old_key_and_warns_if_nothing_vouches(serve, cli, key, tmp_path):
    url = f"sqlite:///{tmp_path}/club.sqlite"
    server = serve(url, key="club.sqlite.key")
    game_id, first = server.client().create_game("Friday").id, key("club.sqlite").public_key
    server.stop()

    def change(to, flags=""):
        return f"admin rekey --store {url} --key {tmp_path}/{to}.key {flags}"

    def trusts(pinned, now):
        server = serve(url, key=f"{now}.key")
        try:
            return is_trusted(server.client().game(game_id), pinned)
        finally:
            server.stop()

    assert cli.json(change("second"))["vouched"]
    assert trusts(first, "second")

    key("wrong")
    refusal = cli.refusal(change("third", f"--old-key {tmp_path}/wrong.key"))
    assert "not signed with that old key" in refusal
    assert "will raise an alarm" in " ".join(cli.attempt(change("third")).err.split())
    assert not trusts(first, "third")
    assert cli.json(change("third", f"--old-key {tmp_path}/second.key"))["vouched"]
    assert trusts(first, "third")

    (tmp_path / "club.sqlite.key").write_bytes((tmp_path / "third.key").read_bytes())
    assert not cli.json(change("fourth", "--leaked"))["vouched"]
    assert not trusts(key("third").public_key, "fourth")


def test_one_game_moves_with_its_old_servers_word(store_url, stopped, serve, cli, key, tmp_path):
    rekey(store_url, tmp_path / "second.key", key("server"))
    url, theirs = f"sqlite:///{tmp_path}/theirs.sqlite", key("theirs").public_key
    line = f"admin archive {stopped} {tmp_path}/moving --store {store_url} --for-key"
    assert "64 hexadecimal digits" in cli.refusal(f"{line} abc")
    assert "is not at" in cli.refusal(f"{line} {theirs} --key {tmp_path}/server.key")
    cli(f"{line} {theirs} --key {tmp_path}/second.key")

    new_server = serve(url, key="theirs.key")
    other = new_server.client().create_game("Their own")
    game = new_server.client().import_game((tmp_path / "moving").read_bytes())
    assert is_trusted(game, key("server").public_key)
    assert not served(other)
    assert theirs not in successors(key("server").public_key, other.id, served(game))
    new_server.stop()
    rekey(url, tmp_path / "later.key", key("theirs"))
    assert is_trusted(serve(url, key="later.key").client().game(stopped), key("server").public_key)


def test_an_import_drops_those_that_lead_elsewhere(store_url, stopped, serve, key, tmp_path):
    file = archive_game(store_url, stopped, tmp_path / "server.key", key("meant").public_key)
    thief = serve(f"sqlite:///{tmp_path}/thief.sqlite", key="thief.key")
    assert not served(thief.client().import_game(file))
    assert not thief.service.store.handovers.of(stopped)


def test_a_store_from_before_them_gains_their_table(store_url, key):
    with closing(open_database(store_url)) as database:
        schema.prepare(database, upto=schema.MIGRATIONS.index(schema._add_handovers) + 1)
    one, two = (key(old).hand_over(key(new).public_key) for old, new in ("ab", "bc"))
    with closing(Store(store_url)) as store:
        store.handovers.add("", [one, two, one])
        assert store.handovers.of("any") == [one, two]

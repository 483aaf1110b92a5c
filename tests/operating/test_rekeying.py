"""Signing a store with a new key."""

from contextlib import closing

from starledger import v1 as pb
from starledger.app.admin.rekeying import rekey
from starledger.store.store import Store
from tests.support.batches import batch
from tests.support.forgery import database
from tests.support.table import CLUB_NIGHT, refused, totals


def test_servers_that_share_a_database_must_share_its_key(
    store_url, serve, server, club_night, tmp_path
):
    with refused("BAD_VALUE", "is not at"):
        serve(store_url, key="other.key")
    with refused("BAD_VALUE", "is in use"):
        rekey(store_url, tmp_path / "other.key")
    server.stop()
    new_key = rekey(store_url, tmp_path / "other.key").public_key
    with refused("BAD_VALUE", "another key"):
        serve(store_url)
    game = serve(store_url, key="other.key").client().game(club_night.id)
    assert (game.head().public_key, totals(game.standings())) == (new_key, CLUB_NIGHT)
    assert (tmp_path / "other.key").stat().st_mode & 0o077 == 0


def test_a_damaged_game_is_never_signed_but_can_be_left_behind(
    store_url, serve, server, host, club_night, cli, tmp_path
):
    damaged = host.create_game("Damaged")
    server.stop()
    with database(store_url, unguarded=True) as sql:
        sql("DELETE FROM commits WHERE originator_id = ?", damaged.id)
    command = f"admin rekey --store {store_url} --key {tmp_path / 'new.key'}"
    assert f"{damaged.id} does not verify, so nothing was signed" in cli.refusal(command)
    assert cli.json(f"{command} --skip-damaged")["damaged"] == [damaged.id]
    client = serve(store_url, key="new.key").client()
    assert totals(client.game(club_night.id).standings()) == CLUB_NIGHT
    with refused("RECORD_DAMAGED"):
        client.game(damaged.id).standings()


def test_a_head_that_has_moved_meanwhile_is_not_put_back(store_url):
    with closing(Store(store_url)) as store:
        store.claim_key("old")
        store.save(first := batch("a"))
        store.save(second := batch("a", first))
        with refused("BAD_VALUE", "is being played"):
            store.change_key("new", [(first.signed_head, pb.SignedHead(public_key="new"))])
        assert (store.public_key(), store.signed_head("a")) == ("old", second.signed_head)


def test_a_store_of_neither_kind_is_not_taken_for_postgresql(tmp_path):
    with refused("BAD_VALUE", "A store is sqlite:"):
        rekey("games.db", tmp_path / "new.key")

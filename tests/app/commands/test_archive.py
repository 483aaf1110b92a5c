import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import examine_export
from starledger.client.facts import hit
from starledger.formats.export import ExportReader
from tests.support.table import CLUB_NIGHT, refused, strike, totals


def verify(file, key=""):
    return examine_export(ExportReader(file), trusted_key=key).findings


@pytest.fixture
def elsewhere(serve, store_url, tmp_path):
    """A second server, with its own key and store."""
    url = store_url.replace("games.sqlite", "elsewhere.sqlite")
    return serve(url, key="elsewhere.key")


@pytest.fixture
def home_game(serve, sqlite_url, sample):
    return serve(sqlite_url).client().create_game("Club night", sheet=sample)


def test_a_game_moves_to_another_server_with_the_same_hashes_and_plays_on(home_game, elsewhere):
    home_game.decide(home_game.dispute(pb.Subject(fact=9), "No."), strike(9))
    file = home_game.export()
    assert verify(file, home_game.head().public_key).trust == pb.TRUST_TRUSTED

    moved = elsewhere.client().import_game(file)
    assert moved.export().splitlines()[:-1] == file.splitlines()[:-1]
    assert (moved.head().head, moved.standings()) == (home_game.head().head, home_game.standings())
    assert moved.standings((1, 14)) == home_game.standings((1, 14))

    moved.report(hit("Bishop", "Red", shields=1))
    findings = verify(moved.export(), elsewhere.service.key.public_key)
    assert findings.ok
    assert "first 4 commits" in findings.unchecked[0]


def test_an_import_stores_all_or_nothing_and_only_once(home_game, elsewhere):
    client, file = elsewhere.client(), home_game.export()
    with refused("BAD_EXPORT") as caught:
        client.import_game(file[:-200])
    assert "cut short" in caught.value.problems[0].message
    assert list(client.games()) == list(client.verify_store()) == []
    for _ in range(2):
        assert totals(client.import_game(file, request_id="once").standings()) == CLUB_NIGHT
    with refused("GAME_EXISTS"):
        elsewhere.client().import_game(file)

"""The league that each release stored opens, with the same table, and goes on."""

import gzip

import pytest
from google.protobuf.json_format import ParseDict

from starledger import v1 as pb
from starledger.app.verifying.leagues import verify_league_export
from tests.support.leagues import correct, more_points, points
from tests.support.stored_games import RELEASES, unpacked, write_league_store
from tests.support.stored_league import ORGANISER, figures

KEPT = [folder for folder, kept in RELEASES.items() if "league-store" in kept]


@pytest.mark.parametrize("release", [*KEPT, None], ids=lambda x: x.name if x else "next")
def test_a_league_has_its_table_its_link_and_its_invitation(release, serve, tmp_path):
    """The next release's is written now."""
    if release:
        kept = RELEASES[release]["league-store"]
    else:
        (release := tmp_path / "next").mkdir()
        kept = write_league_store(release, release)
    server, head = (
        serve(unpacked(release / "league-store", tmp_path)),
        ParseDict(kept["head"], pb.Head()),
    )
    export = gzip.decompress((release / "league-store/export.gz").read_bytes())
    assert verify_league_export(export, [head]).ok
    shared = server.client().league(kept["id"], link=kept["link"])
    assert figures(shared) == kept["table"]
    server.client().rebuild_projections()
    assert figures(shared) == kept["table"]
    assert all(entry.text for entry in shared.history())

    correct(server.client(ORGANISER).game(kept["opening"]), more_points("Blue", 15))
    assert points(shared, "Winter")["Blue"] == "19.5"
    server.client().join_league(kept["invitation"]).unmerge("Gren")
    assert points(shared, "Spring") == {"Gren": "3", "Red": "1"}
    assert shared.verify([head]).ok

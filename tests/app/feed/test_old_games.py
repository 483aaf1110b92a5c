"""What earlier releases stored is in the feed too."""

from pathlib import Path

import pytest

from tests.support.feed import Copy
from tests.support.seats import token_for
from tests.support.stored_games import RELEASES, unpacked

OLD_TALK = Path(__file__).parents[1] / "commands" / "talk-in-0.1.0.starledger"


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_store_feeds_each_reader_the_games_that_it_lists(serve, release, tmp_path):
    server = serve(unpacked(release / "store", tmp_path))
    for token in ("", token_for("private", "Host"), token_for("private", "Banned")):
        client = server.client(token)
        listed = {each.game_id: each.events for each in client.games()}
        (copy := Copy(client)).catch_up()
        assert copy.games.keys() == listed.keys()
        for game_id, events in listed.items():  # The server's timers may add more meanwhile.
            assert copy.games[game_id][:events] == list(client.game(game_id).history(until=events))


def test_talk_that_was_in_the_record_itself_opens_only_to_whoever_joins(server, host):
    copy, game = Copy(server.client()), host.import_game(OLD_TALK.read_bytes())
    copy.catch_up()
    assert "Good luck" not in str(copy.games)
    copy.client.join(game.invite(seat="Red"))
    copy.catch_up()
    assert copy.matches(game)
    assert "Good luck" in str(copy.games)
    assert "Go left" in str(copy.games)

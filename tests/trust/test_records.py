"""Nobody gets a win, or a name, that is not theirs."""

import pytest

from starledger import v1 as pb
from starledger.client.facts import adjust, join
from tests.support.table import correct

pytestmark = pytest.mark.usefixtures("store_url")


def finished(host, **points):
    game = host.create_game("Game")
    for name, total in points.items():
        game.report(join(name, "sam" if name.startswith("Sam") else ""))
        if total:
            game.report(adjust(name, total))
    game.end()
    return game


def record(client, player_id):
    return next(each for each in client.player_records() if each.player_id == player_id)


@pytest.mark.parametrize("points", [{"Red": 10}, {"Red": 0, "Blue": 0}, {"Red": 0, "Blue": -5}])
def test_a_win_takes_somebody_to_beat_and_somebody_who_scored(host, points):
    game = finished(host, **points)
    assert (game.standings().winners, record(host, "red").games) == ([], 1)
    assert not any(each.wins for each in host.player_records())


def test_only_the_same_host_or_the_same_device_renames_somebody(server, host):
    sam, stranger = server.client(), server.client()

    def play(hosting, name):
        game = hosting.create_game("Game")
        sam.join(game.invite(), name, player_id="sam")
        stranger.join(game.invite(), "Opponent")
        game.end()

    play(host, "Sam")
    finished(stranger, Sam_the_Loser=1)
    assert record(host, "sam").name == "Sam"
    finished(host, Samuel=1)
    assert record(host, "sam").name == "Samuel"
    play(stranger, "Sammy")
    assert record(host, "sam").name == "Sammy"


def test_an_older_game_cannot_take_an_id_by_a_remedy_and_the_remedy_says_so(server, host):
    planted = finished(server.client(), Loser=1)
    finished(host, Sam=1)
    joined = next(planted.history(kinds=["join"])).number
    remedy = correct(joined, join("Loser", "sam"))
    number = planted.dispute(pb.Subject(fact=joined), "A small thing.", remedy)
    planted.decide(number, remedy)
    told = [x.text for x in planted.history(kinds=["remedy-proposed", "fact-corrected"])]
    assert ["with the player id sam" in text for text in told] == [True, True]
    assert (record(host, "sam").name, record(host, "sam").games) == ("Sam", 2)

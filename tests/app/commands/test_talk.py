import pytest

from starledger import v1 as pb
from tests.support.battle import design
from tests.support.table import refused


@pytest.fixture
def battle(server, host):
    """Red and Gold against Blue, not yet started. Returns each one's view of it, by name."""
    game = host.create_game("Talk", scenario="fleet-battle")
    seats = {name: server.client().join(game.invite(), name) for name in ("Red", "Gold", "Blue")}
    for name, side in [("Red", "Warm"), ("Gold", "Warm"), ("Blue", ""), ("Red", "Warm")]:
        fleet = pb.HexFleet(ships=[pb.Commission(name=name, design=design())])
        seats[name].submit(pb.Command(muster=pb.Muster(side=side, hex=fleet)))
    return seats | {"Host": game}


def heard(game):
    entries = game.history(kinds=["talked"])
    return [each.text for entry in entries for each in (entry, *entry.secrets)]


def test_everybody_hears_open_talk(battle):
    battle["Red"].talk("  Good   luck ")
    assert heard(battle["Blue"]) == heard(battle["Host"]) == ['Red says: "Good luck"']


def test_only_team_mates_hear_talk_to_a_side_until_the_game_ends(battle):
    battle["Host"].start()
    battle["Red"].talk("Go left", to_side=True)
    public, secret = "Red has a word with their side.", 'Red says to their side: "Go left"'
    assert heard(battle["Gold"]) == [public, secret]
    assert heard(battle["Blue"]) == heard(battle["Host"]) == [public]
    battle["Host"].end()
    assert heard(battle["Blue"]) == [public, secret]
    assert battle["Blue"].verify(deep=True).ok


def test_an_opponents_export_does_not_hold_it(battle, server):
    battle["Host"].start()
    battle["Red"].talk("Go left", to_side=True)
    bodies = [commit.body for commit in server.service.store.commits(battle["Red"].id)]
    assert b"Go left" not in b"".join(bodies)


def test_talk_that_could_not_be_kept_secret_is_refused(battle, host):
    with refused("IMPOSSIBLE", "not started"):
        battle["Red"].talk("Go left", to_side=True)
    with refused("IMPOSSIBLE", "no secrets"):
        host.create_game("Table").talk("Psst", to_side=True)
    battle["Host"].start()
    with refused("NOT_ALLOWED"):
        battle["Host"].talk("Psst", to_side=True)


def test_spectators_and_empty_words_are_refused(battle, server):
    watcher = server.client().join(battle["Host"].invite(pb.ROLE_SPECTATOR), "Watcher")
    with refused("NOT_ALLOWED", "talk"):
        watcher.talk("Boo")
    with refused("BAD_VALUE", "missing"):
        battle["Red"].talk(" ")

from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from tests.support.battle import design
from tests.support.table import refused
from tests.support.twins import unpacked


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


def test_only_team_mates_ever_hear_talk_to_a_side(battle):
    battle["Host"].start()
    battle["Red"].talk("Go left", to_side=True)
    public, secret = "Red has a word with their side.", 'Red says to their side: "Go left"'
    assert heard(battle["Gold"]) == [public, secret]
    assert heard(battle["Blue"]) == heard(battle["Host"]) == [public]
    battle["Host"].end()
    assert heard(battle["Gold"]) == [public, secret]
    assert heard(battle["Blue"]) == heard(battle["Host"]) == [public]
    assert battle["Blue"].verify(deep=True).ok


def test_neither_a_referee_nor_whoever_takes_a_seat_later_hears_a_side(battle, server):
    referee = server.client().join(battle["Host"].invite(pb.ROLE_REFEREE), "Pat")
    battle["Host"].start()
    battle["Red"].talk("Go left", to_side=True)
    assert heard(referee) == ["Red has a word with their side."]
    battle["Host"].end()
    usurper = server.client().join(battle["Host"].invite(seat="Gold"))
    assert heard(usurper) == heard(referee) == ["Red has a word with their side."]
    assert 'Red says to their side: "Go left"' in heard(battle["Gold"])


def test_table_talk_is_for_those_who_were_there(server, host):
    game, unheard = host.create_game("Table"), "Host has a word with the table."
    game.talk("One")
    sam = server.client().join(game.invite(pb.ROLE_SPECTATOR), "Sam")
    game.talk("Two")
    game.revoke(sam.state().my_grants[0].id)
    game.talk("Three")
    game.end()
    assert [each.event.talked.text for each in game.history(kinds=["talked"])] == [
        "One",
        "Two",
        "Three",
    ]
    assert heard(sam) == [unheard, 'Host says: "Two"', unheard]
    assert heard(server.client().game(game.id)) == [unheard] * 3


def test_live_streams_give_the_words_only_to_the_audience(battle, server):
    battle["Host"].start()
    readers = [battle["Gold"], battle["Blue"], server.client().game(battle["Red"].id)]
    streams = [each.watch() for each in readers]
    for stream in streams:
        next(each for each in stream if each.HasField("caught_up"))
    for words, to_side in [("Good luck", False), ("Go left", True)]:
        battle["Red"].talk(words, to_side=to_side)
        sent = [next(x for x in stream if x.entry.kind == "talked") for stream in streams]
        assert [words.encode() in x.SerializeToString() for x in sent] == [True, not to_side, False]


def test_much_talk_is_imported_and_read_back(host, server, store_url, serve, tmp_path, monkeypatch):
    monkeypatch.setattr("starledger.store.talk.ROWS_AT_A_TIME", 2)
    monkeypatch.setattr("starledger.store.postgres_recorder.COPY_FROM_BYTES", 1)
    game = serve(f"sqlite:///{tmp_path}/other.sqlite", "other.key").client().create_game("Table")
    events = [game.talk(words).head.events for words in "abcde"]
    copy = host.import_game(game.export())
    copy.erase(events[2])
    assert [x.event.talked.text for x in copy.history(kinds=["talked"])] == ["a", "b", "", "d", "e"]


def test_a_report_has_the_readers_talk_and_the_public_one_has_none(battle):
    battle["Red"].talk("Good luck")
    assert "Good luck" in battle["Host"].situation().text
    assert "Good luck" not in battle["Red"].situation(public=True).text


def test_an_export_without_the_talk_verifies_deeply_and_plays_on(battle, server, serve, tmp_path):
    battle["Host"].start()
    battle["Red"].talk("Good luck")
    battle["Red"].talk("Go left", to_side=True)
    battle["Host"].end()
    file = server.client().game(battle["Red"].id).export()
    assert [x for x in (b"Good luck", b"Go left") if x in unpacked(file)] == []
    elsewhere = serve(f"sqlite:///{tmp_path}/other.sqlite", "other.key").client()
    game = elsewhere.import_game(file)
    assert game.verify(deep=True).ok
    assert game.talk("Well played").entries[0].text == 'Host says: "Well played"'


def test_a_repeated_request_is_told_from_other_words_under_its_id(host):
    game = host.create_game("Table")
    first = game.submit(pb.Command(talk={"text": "Yes"}), request_id="once").receipt
    assert (
        game.submit(pb.Command(talk={"text": "Yes"}), request_id="once").receipt.entries
        == first.entries
    )
    with refused("REQUEST_ID_REUSED"):
        game.submit(pb.Command(talk={"text": "No"}), request_id="once")


def test_an_opponents_export_does_not_hold_it(battle, server):
    battle["Host"].start()
    battle["Red"].talk("Go left", to_side=True)
    bodies = [commit.body for commit in server.service.store.commits(battle["Red"].id)]
    assert b"Go left" not in b"".join(bodies)


def test_talk_that_could_not_be_kept_secret_is_refused(battle, host):
    with refused("IMPOSSIBLE", "not started"):
        battle["Red"].talk("Go left", to_side=True)
    with refused("IMPOSSIBLE", "refereed game"):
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


def test_what_was_said_under_0_1_0_is_withheld_where_the_chain_allows(server, host):
    game = host.import_game((Path(__file__).parent / "talk-in-0.1.0.starledger").read_bytes())
    stranger, aside = server.client().game(game.id), "Red has a word with their side."
    red = server.client().join(game.invite(seat="Red"))
    assert heard(stranger) == ["Red has a word with the table.", aside]
    assert heard(game) == ['Red says: "Good luck"', aside]
    assert heard(red) == ['Red says: "Good luck"', aside, 'Red says to their side: "Go left"']
    assert "Good luck" not in stranger.situation(0).text
    file = game.export()
    assert (b"Good luck" in unpacked(file), b"Go left" in unpacked(file)) == (True, False)
    assert verify_export(file, [], "", deep=True).ok
    for entry in red.history(kinds=["talked"]):
        with refused("IMPOSSIBLE", "version 1 of the rules"):
            red.erase(entry.number)

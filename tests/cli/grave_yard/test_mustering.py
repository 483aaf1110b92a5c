import json
import re
from pathlib import Path

from tests.cli.grave_yard.ships import builders_ship
from tests.cli.playing import BLUE, events


def test_a_fleet_comes_from_the_catalogue_and_from_files(yard):
    fleets = [
        {
            "name": "First",
            "ships": [builders_ship("Tern", {"name": "gatling"}), builders_ship("Auk")],
        },
        {"name": "Second", "ships": [builders_ship("Skua")]},
    ]
    Path("presets.json").write_text(json.dumps(fleets))
    cli = yard("Wreckers", "Mudlark")
    result = cli.attempt(
        f"muster presets.json#Tern 2xpresets.json#Second Limpet --name Lark --tug Lark "
        f"--no-tug Limpet --side South {BLUE}"
    )
    assert "gatling" in result.err
    red, blue = cli.json("board")["musters"]
    assert len(red["thrust"]["ships"]) == 4
    assert blue["side"] == "South"
    assert [(each["name"], each["tug"]) for each in blue["thrust"]["ships"]] == [
        ("Lark", True),
        ("Skua", False),
        ("Skua 2", False),
        ("Limpet 2", False),
    ]
    assert re.search(r"South +Blue +Lark +Tern +\d+ +tug", cli("board"))


def test_the_host_chooses_the_cards_and_their_ships(yard):
    Path("auk.json").write_text(json.dumps(builders_ship("Auk")))
    cli = yard("Mudlark", "Limpet")
    cli(
        "start --deck 3C,hearts --without AH,4H,5H,6H,7H,8H,9H,10H "
        "--card '3C=Bird of Prey' --card QH=auk.json --card KH=Jackdaw"
    )
    cli("end")
    classes = {cli.json(f"board --ship d{n}")["design"]["name"] for n in range(1, 7)}
    assert classes == {
        "Bird of Prey",
        "Light Freighter",
        "Medium Freighter",
        "Lexx",
        "Auk",
        "Jackdaw",
    }


def test_what_cannot_be_done_before_the_start_is_refused_and_stores_nothing(yard):
    cli = yard("Mudlark", "Limpet", "--ruling points-limit=300")
    before = events(cli)
    cli.refuses(
        {
            "new --scenario grave-yard --refereed --fast-play": "--fast-play is for hex games",
            "muster Inkwell": "is for hex games",
            "muster Wreckers": "the limit is 300",
            "muster Mudlark --hex 2112": "Full Thrust game, where `muster` takes no --hex",
            "muster Mudlark --tug Mule": 'has the --name or class "Mule"',
            "muster --tug Mudlark": "name all of its ships again",
            "start --no-terrain": "`start` takes no --no-terrain",
            "start --deck AS,2S": "6 cards or more",
            "start --deck 1S": '"1S" is not a card',
            "start --deck spades --without spades": "no card in the deck",
            "start --deck spades --card QH=Mudlark": "is not in the deck",
            "start --card QH=Wreckers": "one ship or two",
            "board --ship Mudlark": "No ship is on the table yet",
            "defaults": "`defaults` is for hex games",
            "balance Red": "`balance` is for hex games",
        }
    )
    assert events(cli) == before


def test_a_hex_game_refuses_what_is_for_full_thrust(duel):
    assert "hex game, and `order plot` is for Full Thrust games" in duel.refusal("order plot P1")
    assert "takes no --hold" in duel.refusal("order fire --hold")

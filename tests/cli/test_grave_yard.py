import json
import re
from pathlib import Path

import pytest

from starledger.cli.thrust.battlefield import notes
from tests.cli.playing import BLUE, asked, run_to, tried
from tests.support.yard import alongside

REF = "--profile ref"


@pytest.fixture
def yard(online, referee):
    """Hosts a Grave Yard. The default profile plays Red, in the north, and "blue" plays Blue."""

    def muster(red, blue, options=""):
        created = online.json(f"new Yard --scenario grave-yard --refereed --as Red {options}")
        online(f"join {created['invitation_code']} Blue {BLUE}")
        online(f"muster {red}")
        online(f"muster {blue} {BLUE}")
        referee()
        return online

    return muster


@pytest.fixture
def placed(yard):
    """At the first written orders. Each place is "X,Y COURSE VELOCITY"."""

    def start(red, blue, options="", **places):
        cli = yard(red, blue, options)
        cli("start --deck AS,2S,3S,4S,5S,6S")
        for unit, place in places.items():
            to, course, velocity = place.split()
            overrule(cli, f"{unit} --to {to} --course {course} --velocity {velocity}")
        run_to(cli, "PLOT")
        return cli

    return start


@pytest.fixture
def salvage(placed):
    """Anvil is 2 MU north of Derelict 1 and the tug Mule 4 north of Derelict 6, both matched."""
    return placed(
        "Jackdaw Limpet --name Anvil --name Mule",
        "Mudlark --name Brand",
        Anvil="-15,2 9 8",
        Mule="15,4 9 8",
        Brand="60,-10 12 0",
    )


@pytest.fixture
def face_off(placed):
    """Far from the derelicts, Red's Anvil is stopped with Blue's Brand 10 MU dead ahead."""

    def start(red, blue="'Sea Lawyer'"):
        ships = f"{red} --name Anvil", f"{blue} --name Brand"
        return placed(*ships, Anvil="200,5 6 0", Brand="200,-5 12 0")

    return start


def overrule(cli, change):
    return cli(f"override {change} --reason 'For the example' {REF}")


def piece(cli, name, who=""):
    return next(
        each for each in cli.json(f"board {who}")["board"]["pieces"] if each["name"] == name
    )


def events(cli):
    return cli.json("board")["game"]["events"]


def moves(cli, line):
    return {each["ship"]: each["move"] for each in tried(cli, f"plot {line}")["plot"]["ships"]}


def volleys(cli, line):
    fired = tried(cli, f"fire {line}")["broadside"]["volleys"]
    return [(each["target"], set(each["weapons"])) for each in fired]


def builders_ship(name, *weapons, firecons=1):
    systems = [{"name": "drive", "thrust": 4}, *[{"name": "fireControl"}] * firecons]
    return {
        "name": name,
        "mass": 60,
        "hull": {"points": 12},
        "systems": systems,
        "weapons": weapons,
    }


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
    for line, cause in {
        "new --scenario grave-yard --refereed --fast-play": "--fast-play is for hex games",
        "muster Inkwell": "is for hex games",
        "muster Wreckers": "the limit is 300",
        "muster Mudlark --hex 2112": "Full Thrust game, where `muster` takes no --hex",
        "muster Mudlark --tug Mule": 'has the --name or class "Mule"',
        "muster --tug Mudlark": "name all of its ships again",
        "start --clear": "`start` takes no --clear",
        "start --deck AS,2S": "6 cards or more",
        "start --deck 1S": '"1S" is not a card',
        "start --deck spades --without spades": "no card in the deck",
        "start --deck spades --card QH=Mudlark": "is not in the deck",
        "start --card QH=Wreckers": "one ship or two",
        "board --ship Mudlark": "No ship is on the table yet",
        "defaults": "`defaults` is for hex games",
        "balance Red": "`balance` is for hex games",
    }.items():
        assert cause in cli.refusal(line), line
    assert events(cli) == before


def test_a_hex_game_refuses_what_is_for_full_thrust(duel):
    assert "hex game, and `order plot` is for Full Thrust games" in duel.refusal("order plot P1")
    assert "takes no --hold" in duel.refusal("order fire --hold")


def test_ships_enter_where_they_are_told(yard):
    cli = yard("Jackdaw Limpet --name Anvil --name Mule", "Mudlark")
    assert "from -36 in the west to 36" in cli("start")
    assert "within 36 MU" in cli.refusal("order enter Anvil -37")
    assert "Say which: Anvil or Mule" in cli.refusal("order enter 3")
    assert "a number of MU" in cli.refusal("order enter Anvil 1e9")
    cli("order enter Anvil -30.5 Mule 4")
    run_to(cli, "PLOT")
    assert [piece(cli, ship)["track"]["at"]["x"] for ship in ("Anvil", "Mule")] == [-30.5, 4]


def test_orders_are_written_as_players_write_them(salvage):
    for line, expected in {
        "Anvil P2+4": {"Anvil": "P2+4"},
        "anvil 8P2+4: 12": {"Anvil": "8P2+4: 12"},
        "Anvil +2,S1 Mule -2": {"Anvil": "+2,S1", "Mule": "-2"},
        "Anvil -2,S1 Mule -": {"Anvil": "-2,S1", "Mule": "-"},
        "Anvil --course 12 --velocity 5": {"Anvil": "S3-3"},
        "Anvil +1 --course 7": {"Anvil": "P2+1"},
    }.items():
        assert moves(salvage, line) == expected


def test_an_illegal_order_is_refused_with_its_rule_and_an_earlier_one_stands(salvage):
    salvage("order plot Anvil -1")
    before = events(salvage)
    for line, cause in {
        "plot Anvil P5+4": "takes 9 thrust, and Anvil has 8. (thrust)",
        "plot Anvil P5": "(turning)",
        "plot Anvil 7+1: 8": "is at velocity 8",
        "plot Anvil FTL": "(ftl)",
        "plot Anvil sideways": "is not an order",
        "plot Anvl P1": 'Did you mean "Anvil"?',
        "plot Brand P1": "is not one of Red's ships",
        "plot P1": "Say which: Anvil or Mule",
        "plot": "Write a move",
        "plot Anvil --clok 2": "no option --clok",
        "plot Anvil --cloak 2": "(cloak)",
        "plot Anvil --charge": "(wave-gun)",
        "plot Anvil --ecm": "(ecm)",
        "plot Anvil --launch all": "can launch now",
        "plot Anvil --tow d1": "Anvil is not a tug. (towing)",
        "plot Mule --release": "nothing in tow",
        "plot Anvil P1 --course 3": "Write a turn or give --course",
        "plot Anvil --course 13": "from 1 to 12",
        "plot Anvil - Mule - --ecm": "Options are for one ship",
        "fire all": "It is time to write orders. Use `order plot` or `order default`.",
        "energy --speed 3": "`order energy` is for hex games",
    }.items():
        assert cause in salvage.refusal(f"order {line}"), line
    assert events(salvage) == before
    assert "Anvil -1" in salvage("prompt")


def test_a_plot_shows_where_moves_end_and_what_they_match(salvage):
    told = salvage("prompt")
    assert "Anvil is at (-15, 2), course 9, velocity 8. Thrust 8, of which 4 may turn it." in told
    assert "-      to (-23, 2), course 9, velocity 8 (default)" in told
    assert "To board Derelict 1: straight on, " in told
    assert re.search(r"To match Derelict 6 for a tow: .*P1", told)
    assert "S1-7" in salvage("prompt --all")
    assert "S1-7" not in told
    told = salvage("order plot Anvil +3 --dry-run")
    assert "Anvil ends at (-26, 2), course 9, velocity 11." in told
    assert "Derelict 1 is then 3.6 MU off. For boarding it is 2 too fast." in told
    remarks = salvage.attempt("order plot Mule --tow d6 --dry-run").err
    assert "To tow Derelict 6, Mule ends 1.0 MU too far." in remarks


def test_a_move_off_the_table_is_pointed_out(placed):
    cli = placed("Jackdaw", "Mudlark", Jackdaw="0,20 12 6")
    assert "velocity 6: off by Red's edge" in cli("prompt")
    assert "off the table by Red's edge" in cli.attempt("order plot - --more").err
    assert "off the table" not in cli.attempt("order plot -2 --more").err


def test_a_prize_is_boarded_woken_and_taken_back_from(salvage):
    cli = salvage
    assert "Derelict 1's sheet is secret. Sensors show a mass of" in cli("board --ship d1")
    assert cli.json("board --ship d1")["design"] is None
    run_to(cli, "BOARDING")
    assert "Anvil can send up to 4 to Derelict 1 (empty)." in cli("prompt")
    assert "(boarding)" in cli.refusal("order board Anvil --at d5")
    assert "Red takes Derelict 1" in cli("order board --at d1")
    assert "Aboard: 1 of Red's. Waking row 1: nothing works until turn 4." in cli("board")
    assert "Hull" in cli("board --ship 'derelict 1'")

    run_to(cli, "BOARDING")
    assert tried(cli, "board Anvil --at d1")["boarding"]["crossings"][0]["parties"] == 3
    assert "(prize-crew)" in cli.refusal("order board d1 --at Anvil")
    assert tried(cli, "board d1 --at Anvil --abandon")["boarding"]["crossings"][0]["abandon"]
    cli("pass --until 30")
    cli("order default")
    run_to(cli, "PLOT", BLUE)
    cli(f"order default {BLUE}")
    assert "Waking row 3: it may use half thrust" in cli("board --no-map")
    assert "Home is 24.0 MU away, on course 12." in cli("prompt")
    assert moves(cli, "Derelict 1 -1") == {"Derelict 1": "-1"}


def test_an_automaton_that_wakes_by_itself_has_no_waking_row():
    yard, name = alongside("8C")
    yard.board("Anvil", name, dice=[6])
    assert "An automaton that obeys those who boarded it, from turn 2." in notes(yard[name])
    assert "Waking row" not in notes(yard[name])


def test_a_tug_tows_and_lets_go(salvage):
    cli = salvage
    overrule(cli, "Mule --to 15,2")
    cli("pass --until 30")
    for order, news in (
        ("-", "To tow Derelict 6, with --tow d6: straight on"),
        ("--tow d6", "It can also --release"),
    ):
        run_to(cli, "PLOT")
        cli(f"order plot Mule {order}")
        run_to(cli, "PLOT", BLUE)
        cli(f"order default {BLUE}")
        assert news in re.sub(r"--scan \S+ or ", "", cli("prompt"))
    assert "Towed by Mule." in cli("board")
    assert tried(cli, "plot Mule --release")["plot"]["ships"][0]["release"]


def test_the_board_shows_the_edges_the_ships_and_their_bearings(salvage):
    told = salvage("board")
    assert told.index("North: Red's edge") < told.index("A<") < told.index("1<")
    assert told.index("1<") < told.index("C^") < told.index("South: Blue's edge")
    assert re.search(r"Derelict 1 +\(-15, 0\) +9 +8 +\d+\? +2.0 +6 +AP/FP", told)
    assert re.search(r"Anvil +Red +\(-15, 2\) +9 +8 +24 +7/7", told)
    assert "A column is 2 MU." in told
    assert re.search(r"Derelict 1 .* \? ", salvage(f"board {BLUE}"))
    assert re.search(r"Derelict 6 .* 4.0 +6", salvage("board --from mule --no-map"))
    near = salvage("board --around 6")
    assert "A<" in near
    assert "edge" not in near
    assert 'Did you mean "Anvil"?' in salvage.refusal("board --from Anvl")
    salvage("export yard.starledger")
    assert "Brand" in salvage("board yard.starledger --at T1")


def test_closed_sheets_and_cloaks_are_shown_only_to_their_owner(placed):
    ships = "Moonraker --name Anvil", "Beachcomber --name Brand"
    cli = placed(*ships, "--ruling sheets=closed", Anvil="200,10 6 4", Brand="200,-10 12 0")
    assert "Moonraker" in cli("board")
    assert "Moonraker" not in cli(f"board {BLUE}") + cli(f"board --ship Anvil {BLUE}")
    cli("order plot --cloak 2")
    cli(f"prompt {BLUE}")
    assert tried(cli, f"plot --scan anvil {BLUE}")["plot"]["ships"][0]["scan"] == ["Anvil"]
    run_to(cli, "PLOT")
    assert "[secret] It is at (200, 6), course 6, velocity 4." in cli("board")
    assert "(200, 6)" not in cli(f"board {BLUE}")


def test_all_fires_what_bears_as_far_as_the_fire_controls_go(face_off):
    ahead = {"leftArc": "FP", "numArcs": 3}
    weapons = [
        {"name": "beam", "class": 3, **ahead},
        {"name": "beam", "class": 2, "leftArc": "AS", "numArcs": 3},
        {"name": "torpedoPulse", **ahead},
    ]
    Path("auk.json").write_text(json.dumps(builders_ship("Auk", *weapons)))
    cli = face_off("auk.json", "Mudlark")
    cli(f"pass {BLUE}")
    run_to(cli, "BROADSIDE")
    assert re.search(r"Anvil +1 +Brand +10.0 +F +4.7 +beam-1 torpedo-1", cli("prompt"))
    # Three unscreened beam dice average 2.4, and a torpedo that hits on 3+ averages 2.3.
    assert volleys(cli, "all") == volleys(cli, "Anvil beams --at brand") == [("Brand", {"beam-1"})]
    assert volleys(cli, "torpedoes") == [("Brand", {"torpedo-1"})]
    assert "(firecons)" in cli.refusal("order fire beam1 torpedo1")
    assert "(arcs)" in cli.refusal("order fire beam-2")
    assert "can fire at Derelict 1" in cli.refusal("order fire all --at d1")
    assert volleys(cli, "--hold") == []
    assert re.search("Anvil's beam-1 (hits|misses) Brand", cli("order fire"))


def test_a_broadside_is_split_between_targets_and_needles_aim_at_the_drive(placed):
    places = {"Anvil": "200,5 6 0", "Brand": "200,-5 12 0", "Cinder": "201,-4 12 0"}
    cli = placed("Winklepicker --name Anvil", "2xMudlark --name Brand --name Cinder", **places)
    cli(f"pass {BLUE}")
    run_to(cli, "BROADSIDE")
    assert tried(cli, "fire needles --at Brand")["broadside"]["volleys"][0]["system"] == "drive"
    assert "(needles)" in cli.refusal("order fire needles --at Brand --system bridge")
    assert "Name the target with --at" in cli.refusal("order fire all")
    cli("order fire needles --at Brand --more")
    (_, needles), (second, others) = volleys(cli, "all --at Cinder")
    assert second == "Cinder"
    assert {name.partition("-")[0] for name in needles} == {"needle"}
    assert {name.partition("-")[0] for name in others} == {"beam"}


def test_a_charged_wave_gun_fires_only_when_it_is_named(face_off):
    cli = face_off("'Spring Tide'")
    cli(f"pass --until 30 {BLUE}")
    while max(piece(cli, "Anvil")["condition"]["charges"].values(), default=0) < 6:
        run_to(cli, "PLOT")
        cli("order plot --charge")
        run_to(cli, "BROADSIDE")
        cli("order default")
    run_to(cli, "BROADSIDE")
    assert "wave-gun-1" not in volleys(cli, "all")[0][1]
    assert "Anvil's wave-gun-1 hits Brand" in cli("order fire wave-gun")


def test_a_salvo_is_aimed_and_met_by_point_defence(face_off):
    cli = face_off("'False Lantern'", "Harpooner")
    run_to(cli, "MISSILES")
    assert "Straight on, Brand ends at (200, -5), 10.0 MU off." in cli("prompt")
    assert "(arcs)" in cli.refusal("order salvo --at 200,15")
    assert tried(cli, "salvo all --at 198.5,-3")["missiles"]["salvos"][0]["at"] == {
        "x": 198.5,
        "y": -3,
    }
    assert "launches Salvo-1 at (200, -5)" in cli("order salvo --at Brand")
    assert "It is attacked by Salvo-1." in cli(f"prompt {BLUE}")
    assert "# several units" in cli("board")

    def firing(line):
        guards = tried(cli, f"defend {line} {BLUE}")["defence"]["guards"]
        return {weapon for each in guards for weapon in each["weapons"]}

    every_pds = firing("")
    assert "pds-1" in every_pds
    assert firing("beams") > every_pds
    assert firing("pds1 --hold") == every_pds - {"pds-1"}
    assert firing("--hold") == set()
    assert "not in Brand's point defence" in cli.refusal(f"order defend pds-9 --hold {BLUE}")
    assert "of Salvo-1" in cli(f"order defend all {BLUE}")


def test_fighters_launch_fly_attack_and_land(face_off):
    cli = face_off("Rookery", "'Old Stubborn'")
    assert "(carriers)" in cli.refusal("order plot +1 --launch all")
    cli("order plot --launch hangar1")
    run_to(cli, "FLIGHT")
    assert "Group-1 (6 fighters, 6 endurance) is at (200, 5)" in cli("prompt")
    assert "(fighters)" in cli.refusal("order fly --to 230,5")
    assert tried(cli, "fly --to Brand")["flight"]["to"] == {"x": 200, "y": -3}
    assert "Group-1 flies to (200, 3), facing 6" in cli("order fly group1 --to 200,3")
    assert "There is room for it on Anvil." in cli("prompt")
    (landing,) = tried(cli, "land")["sorties"]["groups"]
    assert (landing["land"], "to" in landing) == ("Anvil", False)
    told = cli("order attack --at Brand")
    assert "Group-1 flies to (200, -3)" in told
    assert "Group-1 attacks Brand" in told


def test_repairs_are_assigned_ship_by_ship(face_off):
    cli = face_off("'Sea Lawyer'", "Mudlark")
    overrule(cli, "Anvil --lose drive,beam-1,power-core")
    assert "Out of action: drive, beam-1 and power-core." in cli("board")
    run_to(cli, "REPAIRS")
    assert "Anvil has 4 parties, for power-core, drive or beam-1." in cli("prompt")

    def jobs(line):
        return {e["system"]: e["parties"] for e in tried(cli, f"repair {line}")["repairs"]["jobs"]}

    assert jobs("drive beam-1") == {"drive": 3, "beam-1": 1}
    assert jobs("Anvil drive beam-1=2") == {"drive": 2, "beam-1": 2}
    assert jobs("--dump-core") == {"power-core": 3, "drive": 1}
    assert "(repairs)" in cli.refusal("order repair drive=3 beam-1=3")
    cli("order repair none --dump-core")
    assert piece(cli, "Anvil")["condition"]["core_dumped"]


def test_a_pass_runs_to_a_turn_and_keeps_some_questions(salvage):
    assert "question is fly, salvo" in salvage.refusal("pass --ask tac")
    assert "passing until T3, but not when it is time to send" in salvage(
        "pass --until 3 --ask board"
    )
    salvage("order default")
    salvage(f"prompt {BLUE}")
    told = salvage(f"order default {BLUE}")
    assert "Anvil flies straight on" in told
    assert "drifts" not in told
    assert "Derelict 1 drifts" in salvage("history")
    assert asked(salvage) == "QUESTION_BOARDING"


def test_a_referee_overrides_and_forks(salvage):
    cli = salvage
    assert "takes no --hex" in cli.refusal(f"override Anvil --hex 2112 --reason Why {REF}")
    assert "as X,Y" in cli.refusal(f"override Anvil --to north --reason Why {REF}")
    overrule(cli, "Brand --destroy --dry-run")
    overrule(cli, "d2 --aboard Blue=2")
    overrule(cli, "Mule --lose drive")
    overrule(cli, "Mule --restore drive --damage 1")
    codes = cli.json(f"fork {REF}")["seat_codes"]
    cli(f"join {codes['Blue']} {BLUE}")
    told = cli(f"board {BLUE}")
    assert re.search(r"Derelict 2 +Blue", told)
    assert re.search(r"Mule +Red .* 5/6", told)
    assert "Out of action" not in told
    assert "Blue is to write orders for Brand" in cli(f"prompt {BLUE}")


def test_typing_the_examples_against_a_bot_plays_a_game_to_its_end(online):
    cli = online
    cli("new Yard --scenario grave-yard --as Red --bots 1 --turns 4")
    cli("muster Rookery 'False Lantern' Limpet")
    cli("muster 'Lee Shore' --for Bot1")
    told = cli("start --wait")
    while examples := re.findall("^  starledger (order .*)", told, re.MULTILINE):
        for example in examples[:-1] if "to write orders" in told else examples[:1]:
            cli(f"{example} --more")
        told = cli(f"order {'seal' if examples[1:] else 'default'} --wait")
    assert "Final." in told


def test_the_bot_can_play_ones_own_seat(online):
    online("new Yard --scenario grave-yard --as Red --bots 1 --turns 2")
    online("muster Mudlark")
    online("muster Limpet --for Bot1")
    online("start")
    assert online.json("bot")["final"]
    assert re.search(r"Mudlark flies [PS+-]", online("history"))

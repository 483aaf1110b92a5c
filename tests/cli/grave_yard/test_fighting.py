import json
import re
from pathlib import Path

from tests.cli.grave_yard.ships import builders_ship, piece
from tests.cli.playing import BLUE, overrule, run_to, tried


def volleys(cli, line):
    fired = tried(cli, f"fire {line}")["broadside"]["volleys"]
    return [(each["target"], set(each["weapons"])) for each in fired]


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


def test_torpedo_fighters_strike_once_and_the_sheet_remembers(face_off):
    Path("hulk.toml").write_text('name = "Hulk"\nmass = 400\nhull = 200\nthrust = 0')
    cli = face_off("Shearwater", "hulk.toml")
    assert "hangar fighters 6 torpedo" in cli("board --ship Anvil")
    cli("order plot --launch hangar1")
    cli(f"pass --until 30 {BLUE}")
    run_to(cli, "SORTIES")
    assert "Group-1 (6 torpedo fighters, 6 endurance)" in cli("prompt")
    cli("order attack --at Brand")
    run_to(cli, "SORTIES")
    assert "It can attack only other fighters." in cli("prompt")
    assert "(fighter-types)" in cli.refusal("order attack --at Brand")
    cli("order land")
    assert "hangar-1 (6 left, torpedoes fired)" in cli("board --ship Anvil")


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

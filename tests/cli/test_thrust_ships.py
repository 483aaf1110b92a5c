import json
import re
from pathlib import Path

from rich.cells import cell_len

from starledger import v1 as pb
from starledger.cli.systems.thrust import ship_sheet
from starledger.domain.thrust.ships.sheet_layout import layout_of
from starledger.domain.thrust.ships.shipyard import checked_design
from starledger.formats.thrust_catalogue import designs, find_design, find_fleet
from starledger.formats.thrust_file import read_thrust_file
from tests.support.ship_files import CODE

GANNET = "examples/gannet.json"


def names(cli, line):
    return [each["name"] for each in cli.json(f"ships {line}")["ships"]]


def test_list_has_both_systems_in_the_fixed_form(cli):
    ships = {each["name"]: each for each in cli.json("ships list")["ships"]}
    assert ships["Architrave"]["system"] == "hex"
    fixed = [ships["Free Trader"][key] for key in ("system", "points", "mass", "thrust", "hull")]
    assert fixed == ["thrust", 47, 20, 4, 4]
    assert names(cli, "list --system thrust") == [each.name for each in designs()]
    assert re.search(r"Galactica .* JS \(stand-in\)", cli("ships list"))


def test_fleets_and_cards_are_listed(cli):
    assert "Flotsam Queen, 2 Mudlark, Limpet" in cli("ships fleets")
    assert cli.json("ships fleets")["fleets"][0]["limit"] == 400
    assert re.search(r"QC +Moya .* weapons locked out", cli("ships cards"))
    assert len(cli.json("ships cards")["cards"]) == 52


def test_show_takes_whatever_names_a_ship(cli):
    ships = [json.loads(Path(GANNET).read_text()) | {"name": name} for name in ("One", "Two")]
    Path("fleet.json").write_text(json.dumps({"name": "Reds", "ships": ships}))
    assert names(cli, "show 'night shift'") == ["Moonraker", "Winklepicker", "Limpet"]
    assert names(cli, "show 3c") == ["Romulan War Bird", "Bird of Prey"]
    assert names(cli, "show D7") == ["D7"]
    assert names(cli, "show fleet.json") == ["One", "Two"]
    assert names(cli, "show 'fleet.json#two'") == ["Two"]
    assert names(cli, f"show {CODE}") == names(cli, f"show 'https://example.org/?ship={CODE}'")
    assert 'Did you mean "Wreckers"?' in cli.refusal("ships show Wrekers")
    assert "Did you mean" in cli.refusal("ships show 'U.S.S. Lexingten'")
    assert "Cannot read absent.json" in cli.refusal("ships show 'absent.json#One'")


def test_notices_go_to_standard_error_or_into_the_json(cli):
    assert "grapeshot" in cli.attempt(f"ships show {GANNET}").err
    assert "grapeshot" in cli.json(f"ships show {GANNET}")["notices"][0]


def test_a_ship_is_printed_as_a_file_to_edit(cli):
    text = cli("ships show Wreckers --toml")
    assert read_thrust_file(text.encode()) == (find_fleet("Wreckers").designs, [])
    assert "Full Thrust" in cli.refusal("ships show Gable --toml")
    assert "no refits" in cli.refusal("ships show Limpet --refit Plus")


def test_a_game_takes_only_the_ships_of_its_own_system(online):
    online("new --scenario fleet-battle --refereed --as Red")
    assert "needs hex ships" in online.refusal(f"muster {GANNET}")
    online("new --scenario grave-yard --refereed --as Red")
    assert "needs Full Thrust" in online.refusal("muster examples/heron.toml")


def draw(design, *marks):
    return ship_sheet.draw(design, layout_of(design), *marks)


def flat(*arguments):
    return " ".join(draw(*arguments).split())


def test_the_hull_has_its_rows_and_crew_marks():
    design = checked_design(pb.ThrustDesign(name="Tern", mass=50, hull=13))
    rows = "Row 1, check 6 oooo Row 2, check 5+ *oo Row 3, check 4+ oo* Row 4, destroyed oo*"
    assert rows in flat(design)
    design.hull = 2
    assert "Row 1, check 6 * Row 2, destroyed * --" in flat(design)


def test_damage_is_crossed_out(cli):
    [gannet] = read_thrust_file(Path(GANNET).read_bytes()).designs
    condition = pb.Condition(
        hull=5,
        armour=1,
        lost=["drive", "beam-2", "pds-1", "life-support"],
        wrecked=["pds-1"],
        life_support_turns=3,
        spent={"magazine-1": 1},
    )
    sheet = flat(gannet, condition, "Solan")
    for expected in (
        "Solan, Gannet class",
        "Thrust 3 of 6 Hull 8 of 13 Crew 2 of 3",
        "Armour Xo Row 1, check 6 XXXX Row 2, check 5+ Xoo",
        "[X] beam-2",
        "[ ] magazine-1 (1 left)",
        "[X] pds-1 (beyond repair)",
        "[/] drive",
        "[X] life-support (fails in 3 turns)",
    ):
        assert expected in sheet


def test_damage_from_the_start_shows_until_it_is_repaired():
    design = find_design("Limpet")
    design.damaged.append("pds-1")
    assert "[X] pds-1" in draw(design)
    assert "[ ] pds-1" in draw(design, pb.Condition())


def test_every_sheet_fits_and_has_every_system():
    for design in designs():
        sheet = draw(design)
        assert sheet.isascii()
        assert max(map(len, sheet.splitlines())) <= 80
        assert sheet.count("[ ]") == len(design.systems) + 4
        assert ("stand-in" in sheet) == design.stand_in


def test_the_biggest_and_wordiest_ship_still_fits():
    inert = pb.ThrustSystem(kind="inert", name="w" * 20, label="鷺" * 100)
    sheet = {"mass": 1000, "hull": 1000, "armour": 1000, "systems": [inert]}
    design = checked_design(pb.ThrustDesign(name="鷺" * 100, note="long " * 400, **sheet))
    condition = pb.Condition(lost=[inert.name], wrecked=[inert.name])
    assert max(map(cell_len, draw(design, condition, "x" * 100).splitlines())) <= 80

import os
import re
import subprocess
from pathlib import Path

import pytest
from rich.cells import cell_len

from starledger import v1 as pb
from starledger.app.offline.designs import laid_out
from starledger.cli.systems.hex.ship_sheet import draw
from starledger.domain.hex.ships.shipyard import checked_design
from starledger.formats.catalogue import catalogue, find_design
from starledger.formats.ship_file import read_ship_file
from tests.support.servers import STARLEDGER

HERON = "examples/heron.toml"


@pytest.fixture
def heron(cli):
    return read_ship_file(Path(HERON).read_bytes()).designs[0]


def test_list_gives_json_in_the_fixed_form(cli):
    listed = cli.json("ships list --system hex")
    assert listed["notices"] == []
    assert [(each["name"], each["system"], each["points"]) for each in listed["ships"]] == [
        (each.name, "hex", each.bpv) for each in catalogue()
    ]


def test_json_has_the_boxes_in_the_same_order_on_every_run(cli):
    boxes = list(cli.json("ships show Gable")["ships"][0]["design"]["boxes"])
    assert boxes == sorted(boxes)


def test_list_takes_filters(cli):
    ships = cli.json("ships list --navy KILNS --class dd,ff --class pf")["ships"]
    assert {each["navy"] for each in ships} == {"Tolmaru Kilns"}
    assert {each["class"] for each in ships} == {"PF", "FF", "DD"}
    assert {each["cadet"] for each in cli.json("ships list --cadet")["ships"]} == {True}
    assert "Primer" not in cli("ships list --no-cadet")
    assert "No design" in cli.attempt("ships list --cadet --class BB").err
    assert "Choose from PF, FF" in cli.refusal("ships list --class C")
    assert "Ostrand Charter" in cli.refusal("ships list --navy Ruritania")


def test_show_finds_a_design_by_name(cli):
    assert "Old Queen (Ommerlin Hives)" in cli("ships show 'old queen'")
    assert 'Did you mean "Gable"?' in cli.refusal("ships show Gabel")
    assert "no design called" in cli.refusal(f"ships show {'x' * 5000}")
    assert "Cannot read mine.toml" in cli.refusal("ships show mine.toml")


def test_a_file_named_after_a_design_needs_its_folder(cli):
    for name in ("Gable", "mine"):
        Path(name).write_bytes(Path(HERON).read_bytes())
    shown = [cli.json(f"ships show {each}")["ships"][0] for each in ("Gable", "./Gable", "mine")]
    assert [each["name"] for each in shown] == ["Gable", "Heron", "Heron"]


def test_notices_go_to_standard_error_or_into_the_json(cli):
    assert 'Warning: Ship "Heron"' in cli.attempt(f"ships show {HERON}").err
    [notice] = cli.json(f"ships show {HERON}")["notices"]
    assert "barracks" in notice


def test_show_makes_refits(cli):
    [ship] = cli.json(f"ships show {HERON} --refit plus")["ships"]
    assert (ship["points"], ship["class"], ship["design"]["boxes"]["awr"]) == (131, "CA", 2)
    assert 'Choose from "Plus"' in cli.refusal(f"ships show {HERON} --refit Minus")


def test_a_bad_file_is_refused_by_its_field(cli):
    Path("bad.toml").write_text(Path(HERON).read_text().replace("2 photon", "2 foton"))
    assert 'Ship "Heron", weapons line 1 ("2 foton FA")' in cli.refusal("ships show bad.toml")


def test_the_sheet_has_the_shields_round_the_ship(heron):
    rows = [re.findall(r"#(\d): (\d+)", line) for line in draw(*laid_out(heron)).splitlines()]
    assert [row for row in rows if row] == [
        [("1", "28")],
        [("6", "24"), ("2", "24")],
        [("5", "19"), ("3", "19")],
        [("4", "17")],
    ]


def test_the_sheet_has_the_turn_modes_of_its_scale(heron):
    assert re.search(r"Speed +2-4 +5-9 +10-14 +15-20 +21-27 +28\+\n", draw(*laid_out(heron)))
    heron.cadet = True
    assert re.search(r"Speed +2-7 +8\+\n", draw(*laid_out(heron)))


def test_damage_is_crossed_out(heron):
    damage = pb.Damage(
        shields=[7, 0, 0, 0, 0, 0],
        boxes={"impulse": 3, "sensor": 2, "inert": 1},
        weapons={"photon2": 0},
        crew=4,
        crippled=True,
    )
    sheet = " ".join(draw(*laid_out(heron), damage, "Grey Lady").split())
    for expected in (
        "Grey Lady, Heron class",
        "#1: 21 of 28 XXXXX XXooo ooooo",
        "Impulse 1 XXXo",
        "Sensor [X][X][5][3][1][0]",
        "barracks Xo",
        "[ ] photon1 [X] photon2",
        "Crew 30 of 34",
        "CRIPPLED",
    ):
        assert expected in sheet


def test_every_catalogue_sheet_is_ascii_within_80_columns_and_has_every_box():
    for design in catalogue():
        sheet = draw(*laid_out(design))
        assert sheet.isascii()
        assert max(map(len, sheet.splitlines())) <= 80
        boxes = "".join(re.findall(r"\bo+\b", sheet))
        assert len(boxes) == sum(design.shields) + sum(design.boxes.values()), design.name
        assert sheet.count("[ ]") == len(design.weapons)


def test_the_biggest_and_wordiest_ship_still_fits(heron):
    heron.name, heron.notes = "鷺" * 100, "long " * 400
    heron.shields[:] = [200, 0, 190, 0, 1, 200]
    heron.inert["w" * 100] = heron.boxes["cargo"] = 200
    heron.damage_control[:] = [20] * 20
    heron.turn_mode = "F"
    damage = pb.Damage(shields=[100] * 6, boxes={"cargo": 500})
    assert (
        max(map(cell_len, draw(*laid_out(checked_design(heron)), damage, "x" * 100).splitlines()))
        <= 80
    )


def test_a_sheet_prints_on_an_ascii_terminal(cli):
    data = Path(HERON).read_text().replace("Heron", "Héron").encode()
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [STARLEDGER, "ships", "show", "-"], input=data, env=environment, capture_output=True
    )
    assert done.returncode == 0
    assert b"H?ron (Home Fleet)" in done.stdout


def test_a_sheet_shows_a_cloak_fighters_a_flotilla_and_packs():
    design = pb.HexDesign(cloak=7, flotilla=3, boxes={"booster-pack": 4})
    design.MergeFrom(find_design("Satchel"))
    gun = pb.Mount(name="ph1", kind="phaser-3", arc="FA")
    design.fighters.add(count=2, speed=12, damage=9, weapons=[gun])
    sheet = draw(*laid_out(design))
    assert "Cloak 7 energy   Flotilla of 3" in sheet
    assert re.search("Booster packs +4 oooo", sheet)
    assert "2 of speed 12, destroyed by 9 damage: 1 phaser-3 FA" in sheet

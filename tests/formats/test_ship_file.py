import json
import re
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.ships.boxes import COUNTED
from starledger.domain.hex.ships.shipyard import refitted
from starledger.domain.hex.ships.weapon_kinds import KINDS
from starledger.domain.hex.space.arcs import ARCS
from starledger.formats.ship_file import MAX_BYTES, read_ship_file
from tests.support.ship_files import HERON, REFIT, wren

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "ships.md").read_text()


def design(more="", **keys):
    [only] = read_ship_file(wren(more, **keys)).designs
    return only


def armed(*lines, **keys):
    return design(weapons=json.dumps(lines), **keys).weapons


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read_ship_file(data)
    return caught.value


def test_the_example_is_read_as_written():
    [heron], notices = read_ship_file(HERON.encode())
    assert (heron.name, heron.bpv, heron.move_cost, heron.breakdown) == ("Heron", 122, "2/3", 5)
    assert heron.shields == [28, 24, 19, 17, 19, 24]
    assert (heron.boxes["forward-hull"], heron.boxes["auxiliary-control"]) == (8, 1)
    assert heron.weapons[3] == pb.Mount(name="disruptor2", kind="disruptor", arc="FA", range=30)
    assert heron.weapons[-1].drones == ["IV-M", "I-M", "I-M"]
    assert heron.refits[0].remove == ["ph3", "ph4", "ph5", "ph6"]
    assert heron.inert == {"barracks": 2}
    assert ["barracks" in each for each in notices] == [True]


def test_the_manuals_pieces_make_one_ship():
    [ship], _ = read_ship_file("".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.S)).encode())
    names = [mount.name for mount in refitted(ship, ["Plus"]).weapons]
    assert names == ["photon1", "ph1", "ph2", "ph5", "ph6"]


def test_the_manual_has_every_word():
    words = [*KINDS, *ARCS, *(box.replace("-", "_") for box in COUNTED)]
    assert [word for word in words if f"`{word}`" not in MANUAL] == []


@pytest.mark.parametrize("size_class", range(1, 6))
def test_the_defaults_are_those_in_the_manual(size_class):
    table = MANUAL.partition("### Defaults")[2].partition("###")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", table, re.M)
    spelled_out = {key: f'"{cells.split(" | ")[size_class - 1]}"' for key, cells in rows}
    assert len(spelled_out) == 11
    assert design(size_class=size_class) == design(size_class=size_class, **spelled_out)


@pytest.mark.parametrize(
    ("key", "written", "meant"),
    [
        ("shields", "[6, 5, 4, 3, 2, 1]", [6, 5, 4, 3, 2, 1]),
        ("shields", '"30/24/20/18"', [30, 24, 20, 18, 20, 24]),
        ("shields", "9", [9] * 6),
        ("sensor", '"6-4-0"', [6, 4, 0]),
        ("bpv", '"100/120"', 120),
        ("bpv", "70.0", 70),
        ("breakdown", '"4+"', 4),
        ("turn_mode", '"aa"', "AA"),
        ("nimble", '"Yes"', True),
        ("move_cost", "1.5", "1.5"),
        ("move_cost", '"1,5"', "1.5"),
        ("move_cost", '"1½"', "1.5"),
        ("move_cost", "0.67", "2/3"),
        ("move_cost", "0.333", "1/3"),
        ("move_cost", "0.3", "0.3"),
    ],
)
def test_values_are_read_as_sheets_print_them(key, written, meant):
    assert getattr(design(**{key: written}), key) == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("warp = 12", {"left-warp": 6, "right-warp": 6}),
        ("warp = [4, 5, 6]", {"left-warp": 4, "centre-warp": 5, "right-warp": 6}),
        ("warp = [4, 6]\nCenter_Warp = 5", {"left-warp": 4, "centre-warp": 5, "right-warp": 6}),
        ("hull = 7", {"centre-hull": 7}),
        ("[boxes]\nARMOR = 3\nlabs = 2", {"armour": 3, "lab": 2}),
    ],
)
def test_boxes_have_short_forms(written, meant):
    assert design(written).boxes == {"bridge": 1, "excess": 4, **meant}


@pytest.mark.parametrize(
    ("line", "number", "kind", "arc"),
    [
        ("2 PH-1 fa", 2, "phaser-1", "FA"),
        ("3x ph3 LF/L", 3, "phaser-3", "LF+L"),
        ("2xPhaser_2 (FA, R)", 2, "phaser-2", "FA+R"),
        ("phaser 3 360°", 1, "phaser-3", "360"),
        ("4 photon torpedoes FA", 4, "photon", "FA"),
        ("plasma R R", 1, "plasma-r", "R"),
        ("2 ADDs", 2, "anti-drone", "360"),
        ("Drone Rack B", 1, "rack-b", "360"),
    ],
)
def test_weapons_go_by_their_usual_abbreviations(line, number, kind, arc):
    assert [(mount.kind, mount.arc) for mount in armed(line)] == [(kind, arc)] * number


def test_weapons_take_options():
    lines = ("add 12 rounds", "drone-b 2xiv-f VI", "2 photon FA group c named Port Stbd")
    anti_drone, rack, port, starboard = armed(*lines, size_class=5)
    assert (anti_drone.rounds, rack.drones) == (12, ["IV-F", "IV-F", "VI"])
    assert (port.name, starboard.name, port.group) == ("port", "stbd", "C")


def test_weapons_may_be_rows_of_one_string():
    assert design(weapons='"""\n2 ph-1 FA\n\n  add\n"""').weapons == armed("2 ph-1 FA", "add")


def test_a_cadet_ship_needs_no_size_class_and_carries_cadet_drones():
    assert armed("rack-a", cadet="true", size_class=None)[0].drones == ["CADET"] * 4


@pytest.mark.parametrize(
    "name",
    [
        *("rack-h", "drone rack h", "plasma-l", "phaser-5", "ph-5", "phaser-10", "phaser-1x"),
        *("laser", "xray", "blaster", "plasma cannon", "disruptor cannon", "heavy photon"),
        *("web snare", "web", "sfg", "pds", "pulser", "pulsar gun", "crates", "long range gun"),
    ],
)
def test_another_weapon_is_no_misspelling_of_one_that_is_known(name):
    ship = design(weapons=f'["2 {name} FA"]')
    assert (ship.inert, list(ship.weapons)) == ({name: 2}, [])


def test_a_known_weapon_that_is_listed_as_inert_stays_so():
    [ship], [notice] = read_ship_file(wren("[inert]\nplasma-f = 2"))
    assert (ship.inert, list(ship.weapons)) == ({"plasma-f": 2}, [])
    assert "To use it, move it from inert to the weapons." in notice


@pytest.mark.parametrize(
    ("name", "key"), [("uim", "uim"), ("stealth", "ecm"), ("engine doubling", "engine_doubling")]
)
def test_other_equipment_that_is_listed_as_inert_stays_so(name, key):
    [ship], [notice] = read_ship_file(wren(f'[inert]\n"{name}" = 2'))
    assert (ship.inert, ship.ecm, ship.engine_doubling) == ({name: 2}, 0, False)
    assert f"To use it, give {key} above any [heading]." in notice


def test_unknown_equipment_is_inert_with_a_notice():
    [ship], notices = read_ship_file(
        wren("[inert]\nMine_Rack = 1", weapons='["2 Tachyon Lance FA"]')
    )
    assert (ship.inert, list(ship.weapons)) == ({"mine rack": 1, "tachyon lance": 2}, [])
    assert '"mine rack", so it is loaded as 1 inert box' in notices[0]
    assert '"tachyon lance", so it is loaded as 2 inert boxes' in notices[1]


def test_an_arc_that_does_nothing_is_accepted_with_a_notice():
    lines = '["2 esg FA", "rack-a ls", "esg", "esg 360", "rack-g FA", "plasma-d LS", "photon FA"]'
    [ship], notices = read_ship_file(wren(weapons=lines))
    assert len(ship.weapons) == 8
    assert notices == [
        'Ship "Wren": Every esg works all round, so its arc is ignored.',
        'Ship "Wren": Every rack-a works all round, so its arc is ignored.',
    ]


def test_unknown_equipment_in_a_refit_is_left_out_with_a_notice():
    [ship], [notice] = read_ship_file(wren(REFIT + 'weapons = ["mauler"]'))
    assert (ship.inert, list(ship.refits[0].weapons)) == ({}, [])
    assert notice.startswith('Ship "Wren", refit "Plus": The referee does not know "mauler"')


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2 phasor-1 FA", 'Did you mean "phaser-1"?'),
        ("hp-1 FA", 'Did you mean "phaser-1"?'),
        ("photn FA", 'Did you mean "photon"?'),
        ("2 foton FA", 'Did you mean "photon"?'),
        ("2 photon tubes FA", 'Did you mean "photon"?'),
        ("photon torpido", 'Did you mean "photon"?'),
        ("photon forward", 'Did you mean "photon"?'),
        ("2 phaser-II LS", 'Did you mean "phaser-2"?'),
        ("type 1 phaser FA", 'Did you mean "phaser-1"?'),
        ("type R plasma FA", 'Did you mean "plasma-r"?'),
        ("disruptor-30 FA", 'Did you mean "disruptor"?'),
        ("ADD-12", 'Did you mean "anti-drone"?'),
        ("drone launcher", "Say which type: rack-a"),
        ("photon LFRF", '"LFRF" is not an arc'),
        ("2 plasmas FA", "Say which type: plasma-"),
        ("phasor FA", "Say which type: phaser-1, phaser-2, phaser-3, phaser-4 or phaser-g."),
        ("mauler, 2 photon FA", "Give each kind of weapon a line of its own."),
        ("2 tractor", "This is not a weapon"),
        ("2 FA", "Write a number, a kind and an arc"),
        ("photon FZ", '"FZ" is not an arc'),
        ("disruptor FA rnage 30", 'Did you mean "range"?'),
        ("disruptor FA range", "needs a value"),
        ("disruptor FA range 0", "above 0"),
        ("disruptor FA range 99", "from 8 to 40"),
        ("photon FA range 30", "cannot be given for photon"),
        ("rack-a 3xIV", "more than its 4 spaces"),
        ("rack-a VII", '"VII" is not known'),
        ("2 photon named a", "2 weapons but 1 name"),
        ("0 photon", "from 1 to 100"),
    ],
)
def test_a_bad_weapon_is_refused_by_its_line(line, cause):
    refused = refusal(wren(weapons=json.dumps(["3 ph-1 FA", line])))
    assert (refused.reason, refused.field) == (pb.REASON_BAD_VALUE, "weapons[2]")
    assert refused.message.startswith(f'Ship "Wren", weapons line 2 ("{line}"): ')
    assert cause in refused.message


@pytest.mark.parametrize(
    ("data", "field", "cause"),
    [
        (wren(bpv=None), "bpv", "missing"),
        (wren(bpv="0x" + "f" * 5000), "bpv", "far too big"),
        (wren(bpv="nan"), "bpv", "whole number"),
        (wren(bpv="true"), "bpv", "whole number"),
        (wren(bpv="1979-05-27"), "bpv", "whole number"),
        (wren(size_class=0), "size_class", "from 1"),
        (wren(shields="[1, 2, 3]"), "shields", "not 3"),
        (wren(impluse=2), "impluse", 'Did you mean "impulse"?'),
        (wren(mauler=1), "mauler", "goes under inert"),
        (wren(photons=2), "photons", "Weapons go in a list"),
        (wren(Armor=-1), "Armor", "from 0 to 200"),
        (wren(warp=13), "warp", "[left-warp, right-warp]"),
        (wren(warp=12, c_warp=4), "c_warp", "already given, as warp"),
        (wren(TM='"Q"'), "TM", '"Q" is not known'),
        (wren(damcon="[0, 2]"), "damcon", "best box to its worst"),
        (wren(move_cost="[1]"), "move_cost", "number or a fraction"),
        (wren(weapons="[{kind = 1}]"), "weapons", "list of lines"),
        (wren("[inert]\nlab = 2"), "inert.lab", "go above any [heading]"),
        (wren(REFIT + "crew = 3"), "refit[1].crew", "go above any [heading]"),
        (wren(REFIT + "apr = -1"), "refit[1].apr", "not -1"),
        (wren(REFIT + 'weapons = ["add rounds 99"]'), "refit[1].weapons[1]", "not 99"),
        (wren(REFIT + 'remove = ["photon"]'), "refit[1].remove[1]", "none of these"),
        (wren(REFIT + 'remove = ["ph1"]'), "refit[1].remove", '"ph1" is not known'),
        (wren(REFIT + REFIT), "refit[2].name", "Two refits"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_refusal_names_the_ship_and_the_field_as_written(data, field, cause):
    refused = refusal(data)
    assert (refused.reason, refused.field) == (pb.REASON_BAD_VALUE, field)
    assert refused.message.startswith('Ship "Wren", ')
    assert cause in refused.message


def test_a_refit_does_not_guess_which_weapon_to_remove():
    weapons = '["ph-2 LS", "ph-2 RS"]'
    assert "LS or RS" in refusal(wren(REFIT + 'remove = ["ph-2"]', weapons=weapons)).message
    assert design(REFIT + 'remove = ["ph-2 RS"]', weapons=weapons).refits[0].remove == ["ph2"]


def test_keys_above_the_first_ship_hold_for_all():
    data = (
        b'navy = "Ours"\nlab = 2\n[[ship]]\n' + wren() + b"[[ship]]\n" + wren(name='"Tit"', labs=1)
    )
    ships = read_ship_file(data).designs
    assert [(each.navy, each.boxes["lab"]) for each in ships] == [("Ours", 2), ("Ours", 1)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no ship"),
        (b"# Nothing yet\n", "no ship"),
        (b"PK\x03\x04\x00\x00", "not text"),
        (HERON.encode("utf-16")[:-1], "cut short"),
        (wren(move_cost="2/3"), "Line 5 (move_cost = 2/3): Words and fractions go in quotation"),
        (wren("bpv = 3"), "Line 5 (bpv = 3): This is given twice"),
        (wren('weapons = [\n"add"\n"add"]'), "A comma or a closing bracket is missing"),
        (wren('weapons = ["add",'), "still open"),
        (wren(lab="9" * 5000), "too long"),
        (wren(lab="[" * 5000), "nests too deeply"),
        (b"a." * 100_000 + b"a = 1", "nests too deeply"),
        (b"[[ship]]\n" + wren(REFIT), "Write [[ship.refit]]"),
        (b"[[ship]]\n" + wren(name=None), "ship 1, name: It is missing"),
        ((b"[[ship]]\n" + wren()) * 2, 'Two ships are called "Wren"'),
        (b"[[ship]]\n" * 201, "200 ships"),
        (b" " * (MAX_BYTES + 1), "bytes for a ship file"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    assert cause in refusal(data).message


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_it_does_not_matter_how_the_file_was_saved(encoding, ending):
    text = HERON.replace("Heron", "Héron")
    saved = read_ship_file(text.replace("\n", ending).encode(encoding))
    assert saved.designs == read_ship_file(text.encode()).designs
    assert ("read as Windows-1252" in saved.notices[0]) == (encoding == "cp1252")
    assert saved.designs[0].name == "Héron"


def test_a_file_may_be_pasted_with_its_code_fence():
    assert read_ship_file(f"```toml\n{HERON}```\n".encode()) == read_ship_file(HERON.encode())


def test_curled_quotation_marks_are_straightened_only_where_they_must_be():
    curled = re.sub(r'"(.*?)"', "\u201c\\1\u201d", HERON)
    assert read_ship_file(curled.encode()) == read_ship_file(HERON.encode())
    assert design(notes='"The \u201cTub\u201d"').notes == "The \u201cTub\u201d"


def test_a_cloak_is_given_by_its_cost():
    assert design(cloak=6).cloak == design(Cloaking_Device=6).cloak == 6
    assert design(cloak="false").cloak == 0


def test_a_pf_can_have_a_flotilla_and_booster_packs():
    boat = design(size_class=5, flotilla=4, booster_packs=6)
    assert (boat.flotilla, boat.boxes["booster-pack"]) == (4, 6)


def test_a_web_caster_is_a_weapon():
    mounts = armed("2 web casters FA", "WC")
    assert [(each.kind, each.name) for each in mounts] == [
        ("web-caster", f"caster{number}") for number in (1, 2, 3)
    ]


def test_a_plain_count_of_fighters_is_of_the_early_type():
    [early] = design(shuttle=4, fighters=3).fighters
    assert (early.count, early.speed, early.damage) == (3, 8, 8)
    assert [(each.kind, len(each.drones)) for each in early.weapons] == [
        ("phaser-3", 0),
        ("rack-a", 2),
    ]
    assert not design(fighters=0).fighters


def test_each_type_of_fighter_has_a_table():
    fast = '[[fighters]]\ncount = 2\nspeed = 15\ndamage = 11\nweapons = ["ph-2 FA"]\n'
    late, early = design(fast + "[[fighters]]\ncount = 1", shuttle=3).fighters
    assert (late.count, late.speed, late.damage) == (2, 15, 11)
    assert [(each.kind, each.arc) for each in late.weapons] == [("phaser-2", "FA")]
    assert (early.count, early.speed) == (1, 8)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("cloak = true", "cloak: Give the energy"),
        ("cloak = 201", "cloak: The cloak must be from 0 to 200"),
        ("flotilla = 2", "flotilla: Only PFs"),
        ("booster_pack = 2", "booster_pack: Only PFs"),
        ("speed = 12", "speed: Only fighters"),
        ("fighters = 3", "fighters: Each fighter takes a shuttle box, and 2 are left"),
        ("fighters = [{count = 2}, {count = 1}]", "fighters 2, count: Each fighter takes"),
        ("fighters = {speed = 9}", "count: It is missing"),
        ("fighters = {count = 1, speed = 0}", "speed: It must be at least 1"),
        ("fighters = {count = 1, speed = 31}", "speed: A fighter's speed must be from 1 to 30"),
        ('fighters = {count = 1, weapons = ["photon"]}', "weapons: A fighter carries phasers"),
        ('fighters = {count = 1, weapons = ["lance"]}', "weapons: A fighter carries phasers"),
    ],
)
def test_equipment_that_cannot_be_is_refused_by_its_field(line, saying):
    with pytest.raises(Refusal, match=saying):
        design(line, shuttle=2)

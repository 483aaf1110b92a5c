import json

import pytest

from starledger.common.refusal import Refusal
from starledger.domain.thrust.ships.system_words import described
from starledger.formats.thrust_file import (
    is_thrust_file,
    read_thrust_file,
    share_code,
    write_thrust_file,
)
from tests.support.programs import EXAMPLES
from tests.support.ship_files import CODE, managed

DRIVE = {"name": "drive", "thrust": 4}
BARE_POINTS = 90 + 2 * 20 + 2 * 18


def built(*systems, **changes):
    """A ship builder's design of mass 90. Its lists are read alike, so one will do."""
    ship = {"name": "Skua", "mass": 90, "hull": {"points": 20}, "systems": [DRIVE, *systems]}
    return ship | changes


def read(document, only=""):
    text = document if isinstance(document, str) else json.dumps(document)
    return read_thrust_file(text.encode(), only)


def lines(design):
    return [described(each) for each in design.systems]


def refusal(document, only=""):
    with pytest.raises(Refusal) as caught:
        read(document, only)
    return caught.value.message


class TestShipBuilder:
    def test_the_example(self):
        [gannet], notices = read_thrust_file((EXAMPLES / "gannet.json").read_bytes())
        assert (gannet.name, gannet.type, gannet.points) == ("Gannet", "Salvage Frigate", 178)
        assert (gannet.mass, gannet.hull, gannet.armour, gannet.thrust) == (50, 13, 2, 6)
        assert gannet.marines == 2
        assert notices == ['Ship "Gannet": The referee does not know "grapeshot": loaded as inert.']

    @pytest.mark.parametrize(
        ("item", "played", "price"),
        [
            ({"name": "beam", "class": 1, "numArcs": 2}, ["beam class 1 360"], 3),
            (
                {"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 2},
                ["beam class 2 AP FP"],
                3,
            ),
            ({"name": "BEAM ", "class": 3, "leftArc": "F"}, ["beam class 3 F FS AS"], 18),
            ({"name": "torpedoPulse", "leftArc": "FP", "numArcs": 2}, ["torpedo FP F"], 15),
            ({"name": "needle", "class": 1, "leftArc": "F", "numArcs": 2}, ["needle F FS"], 6),
            ({"name": "submunition", "leftArc": "FP", "numArcs": 3}, ["submunition FP F FS"], 3),
            ({"name": "salvo"}, ["rack FP F FS"], 12),
            ({"name": "salvo", "modifier": "er"}, ["rack extended FP F FS"], 15),
            ({"name": "magazine"}, ["magazine salvos 2"], 12),
            (
                {"name": "magazine", "capacity": 3, "modifier": "er"},
                ["magazine salvos 3 extended"],
                27,
            ),
            ({"name": "spinalWave"}, ["wave-gun"], 36),
            ({"name": "screen", "level": 2}, ["screen", "screen"], 30),
            ({"name": "hangar"}, ["hangar fighters 0"], 27),
            ({"name": "sensors"}, ["sensors"], 8),
            ({"name": "sensors", "advanced": True}, ["sensors superior"], 16),
            ({"name": "ecm", "area": True}, ["ecm area"], 6),
            ({"name": "cloakField"}, ["cloak"], 90),
            ({"name": "ftl", "transferMass": 50}, ["ftl tug 50"], 38),
            ({"name": "bay", "type": "troop", "capacity": 10}, ["hold mass 4"], 0),
            ({"name": "bay", "type": "cargo", "capacity": 2.5}, ["hold mass 3"], 0),
            ({"name": "bay", "type": "boat", "capacity": 2.5}, ["hold mass 4"], 0),
            ({"name": "bay", "type": "tender", "capacity": 10}, ["hold mass 15"], 45),
            ({"name": "bay", "type": "cargo", "capacity": 10, "ratio": 2}, ["hold mass 20"], 0),
            ({"name": "damageControl"}, [], 5),
        ],
    )
    def test_each_system_at_the_builders_price(self, item, played, price):
        [design], notices = read(built(item, points=BARE_POINTS + price))
        assert (lines(design), notices) == (played, [])

    def test_the_hull_and_its_options(self):
        ship = built(hull={"points": 20, "rows": 6}, civilian=True, orientation="beta", armour=[3])
        ship["systems"] = [DRIVE | {"advanced": True}]
        [design], notices = read(ship)
        assert (design.rows, design.armour, notices) == (6, 3, [])
        assert (design.merchant, design.turned_arcs, design.advanced_drive) == (True, True, True)
        assert design.points == 90 + 20 + 2 * 3 + 3 * 18

    def test_launchers_and_fighters_are_linked_by_id(self):
        ship = built(
            *({"name": name, "id": name + id} for name in ("magazine", "hangar") for id in "AB"),
            ordnance=[{"name": "salvoLauncher", "magazine": "magazineB"}],
            fighters=[{"number": 4}, {"mods": ["fast"], "hangar": "hangarA"}],
        )
        assert lines(read(ship).designs[0])[2:] == [
            "hangar fighters 6 fast",
            "hangar fighters 4",
            "launcher FP F FS from magazine-2",
        ]

    @pytest.mark.parametrize(
        ("stored", "said"),
        [
            (27, ["The file's 193 points leave out 18 for its fighters."]),
            (27 + 18, []),
            (30, ["It is played at the file's 196 points, but costs 211."]),
        ],
    )
    def test_stored_points_are_used_with_or_without_fighters(self, stored, said):
        points = BARE_POINTS + stored
        [design], notices = read(built({"name": "hangar"}, fighters=[{}], points=points))
        assert (design.points, notices) == (points, [f'Ship "Skua": {each}' for each in said])

    def test_with_an_unknown_system_only_too_low_a_price_is_noticed(self):
        assert len(read(built({"name": "graser"}, points=999)).notices) == 1
        assert "at least 166" in read(built({"name": "graser"}, points=100)).notices[1]

    def test_a_flawed_design_costs_a_fifth_less(self):
        assert read(built(flawed=True)).designs[0].points == 133

    @pytest.mark.parametrize(
        ("ship", "said"),
        [
            (
                built(*[{"name": "graser"}] * 2, {"name": "spinalNova"}),
                '(2 of them) and "spinalNova"',
            ),
            (built(armour=[[3, 1]]), "regenerating armour is played as plain"),
            (built(hull={"points": 20, "stealth": "1"}), "stealth hull"),
            (built(hull={"points": 20, "streamlining": "full"}), "streamlining"),
            (built({"name": "screen", "area": True}), '"area" screen'),
            (built({"name": "torpedoPulse", "modifier": "long"}), '"long" torpedoPulse'),
            (built({"name": "needle", "class": 3}), "class-3 needle"),
            (built({"name": "cloakDevice"}), "full cloaking field"),
            (built({"name": "salvoLauncher"}), "no magazine"),
            (built({"name": "hangar"}, fighters=[{"type": "graser"}]), '"graser" fighters'),
            (built({"name": "hangar"}, fighters=[{"number": 8}]), "played as 6"),
            (built(fighters=[{}]), "no hangar"),
            (built(gunboatSquadrons=[{}]), "gunboats"),
            (built(DRIVE), "several drives"),
            (built(systems=[]), "no drive"),
        ],
    )
    def test_whatever_is_approximated_gets_a_notice(self, ship, said):
        assert said in read(ship).notices[0]

    def test_fleets_and_preset_lists_may_repeat_a_name(self):
        fleet = {"name": "Reds", "ships": [built(), built(mass=91), built(name="Tern")]}
        presets = [fleet, {"name": "Blues", "ships": [built(name=None), {"name": "Broken"}]}]
        assert [each.mass for each in read(fleet).designs] == [90, 91, 90]
        assert len(read(presets, "reds").designs) == 3
        assert [each.mass for each in read(presets, "skua").designs] == [90]
        assert 'Did you mean "Tern"?' in refusal(presets, "Turn")
        assert refusal(presets) == 'Ship "Broken", mass: It is missing.'

    @pytest.mark.parametrize(
        ("document", "message"),
        [
            (built(hull=20), 'Ship "Skua", hull: It must be a table'),
            (built(hull={"points": 0}), 'Ship "Skua", hull, points: The number of hull boxes'),
            (built(mass=float("nan")), 'Ship "Skua", mass: It must be a whole number'),
            (built(points=1e99), "points: The number is far too big"),
            (built({"name": "beam", "leftArc": "Q"}), 'systems 2, leftArc: It must be "F", "FS"'),
            (built({"name": "magazine", "capacity": -1}), "systems 2: The number of salvos"),
            (built({}), "systems 2, name: It is missing"),
            (built(weapons={}), "weapons: It must be a list"),
            (built(*[{"name": "pds"}] * 151), "systems 152: A ship has at most 150 systems"),
            ({"name": "Reds", "ships": [built(), 7]}, 'Fleet "Reds", ships 2: It must be a table'),
            ({"ships": []}, "no ship in it"),
            ('{"name": "Skua",\n"mass": }', "broken at line 2, column 9"),
            ('{"a":' * 50_000, "nests too deeply"),
            ([built()] * 1001, "1,000 ships"),
        ],
        ids=lambda each: each[:30] if isinstance(each, str) else "",
    )
    def test_a_broken_file_gets_the_ship_the_field_and_the_cause(self, document, message):
        assert message in refusal(document)

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
    def test_however_it_was_saved(self, encoding):
        text = json.dumps(built(name="Épée"), indent=1, ensure_ascii=False).replace("\n", "\r\n")
        assert read_thrust_file(text.encode(encoding)).designs == read(built(name="Épée")).designs

    @pytest.mark.parametrize(
        ("turret", "arcs"),
        [
            ({"leftArc": "AS", "numArcs": 3}, "AS A AP"),
            ({"leftArc": "FP", "facingArc": "FS", "numArcs": 4}, "FS AS A AP"),
            ({"numArcs": 5}, "AP FP F FS AS"),
            ({"leftArc": "AP", "numArcs": 6}, "360"),
        ],
    )
    def test_a_weapon_in_a_turret_has_its_arcs_and_its_own_price(self, turret, arcs):
        beam = {"name": "beam", "class": 3, "leftArc": "F", "numArcs": 1}
        turret = {"name": "turret", "weapons": ["in"], **turret}
        [ship], notices = read(built(turret, weapons=[beam | {"id": "in"}, beam | {"id": "out"}]))
        assert lines(ship)[1:] == [f"beam class 3 {arcs}", "beam class 3 F"]
        assert ship.points == BARE_POINTS + 2 * 12
        assert "A turret's weapons have its arcs" in notices[0]

    @pytest.mark.parametrize("capacity", [-0.5, "lots", True, float("nan")])
    def test_a_bays_capacity_is_a_number(self, capacity):
        bay = {"name": "bay", "capacity": capacity}
        assert "capacity: It must be a number from 0 to 10,000" in refusal(built(bay))


class TestShareCodes:
    @pytest.mark.parametrize(
        "text",
        [CODE, f" {CODE[:70]}\r\n{CODE[70:]}\n", f"https://example.org/b/?x=1&ship={CODE}#top"],
    )
    def test_a_code_alone_wrapped_or_in_a_link(self, text):
        [design] = read(text).designs
        assert (design.name, lines(design)) == ("Épée 鷺🚀", ["firecon", "pds", "pds"])

    def test_a_plus_survives_a_url(self):
        assert share_code.share_code_in("?x&ship=N4Ig%2Bab cd") == "N4Ig+ab+cd"

    def test_a_code_that_is_cut_short(self):
        assert "cut short" in refusal(CODE[:100])

    def test_what_a_code_unpacks_to_is_limited(self, monkeypatch):
        monkeypatch.setattr(share_code, "MOST_UNPACKED", 100)
        assert "100 characters" in refusal(CODE)


class TestFleetManager:
    def test_a_design_is_costed_by_the_fleet_book(self):
        ship = managed(
            {"uid": "a", "type": "beam", "class": 2, "arcs": ["F", "FS", "FP"]},
            {"uid": "b", "type": "screen", "level": 2},
            {"uid": "c", "type": "hangar", "bays": 2},
            {"uid": "d", "type": "sm_launcher", "arcs": ["F", "FS", "AS"]},
            {"uid": "e", "type": "sm_magazine", "capacity": 2},
            {"uid": "f", "type": "sm_magazine", "capacity": 7, "feeds": ["d"]},
            {"uid": "g", "type": "tug_drive", "tow_mass": 10},
            ftl=True,
            hull_kind="merchant",
            default_loadout={
                "fighters": [{"hangar": "c", "type": "fast"}],
                "magazines": [{"magazine": "f", "salvos": ["er", "er"]}],
            },
        )
        [design], notices = read(ship)
        assert lines(design) == [
            *("ftl tug 10", "beam class 2 FP F FS", "screen", "screen"),
            *("hangar fighters 6 fast", "hangar fighters 0", "launcher F FS AS from magazine-2"),
            *("magazine salvos 1", "magazine salvos 2 extended"),
        ]
        assert (design.merchant, notices) == (True, [])
        assert design.points == BARE_POINTS + 22 + 6 + 27 + 2 * 27 + 24 + 9 + 3 * (2 + 7)

    def test_what_is_not_played_is_still_paid_for(self):
        heavy = {"fighters": [{"hangar": "h", "type": "heavy"}]}
        systems = {"uid": "h", "type": "hangar"}, {"type": "nova_cannon"}
        [design], notices = read(managed(*systems, default_loadout=heavy, streamlining="partial"))
        assert design.points == BARE_POINTS + 27 + 30 + 60 + 18
        assert len(notices) == 2

    def test_notices_and_refusals(self):
        assert "leave out what is not known" in read(managed({"type": "graser"})).notices[1]
        assert '"ftcd"' in read({"designs": [managed(ruleset="ftcd")]}).notices[0]
        assert refusal(managed(hull_boxes=None)) == 'Ship "Skua", hull_boxes: It is missing.'


def own(*systems, more=""):
    return f'name = "Skua"\nmass = 90\nhull = 20\nthrust = 4\nsystems = {list(systems)}\n{more}'


class TestOwnFormat:
    def test_lines_as_people_write_them(self):
        text = own(
            "2x Beams class 2 ap+fp+f named Port1 port2",
            "Pulse Torpedoes",
            "fighter bay fast",
            "hold mass 5: Ore",
            more='Armor = "2"\ndamaged = ["PORT2", "drive"]',
        )
        [design], notices = read(text)
        assert lines(design)[1:3] == ["beam class 2 AP FP F", "torpedo F"]
        assert lines(design)[3] == "hangar fighters 6 fast"
        assert (design.systems[4].label, design.damaged) == ("Ore", ["port2", "drive"])
        assert (design.points, notices) == (BARE_POINTS + 12 + 12 + 51 + 4, [])

    def test_what_is_written_reads_back_the_same(self):
        odd = own("2 pds named b a", 'inert: "K" é', more="rows = 5\ndamaged = ['a']\nmarines = 1")
        designs = [
            *read(odd).designs,
            *read_thrust_file((EXAMPLES / "gannet.json").read_bytes())[0],
        ]
        assert read(write_thrust_file(designs)).designs == designs

    def test_breaking_the_design_rules_is_only_a_warning(self):
        [design], notices = read(own("5 wave-gun", more="points = 10"))
        assert design.points == 10
        assert "weigh 98" in notices[0]
        assert "costs 346" in notices[1]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            (
                own("pds", "beem"),
                'systems line 2 ("beem"): "beem" is not a kind of system. Did you',
            ),
            (own("beam-2"), 'Write a beam as "beam class 2"'),
            (own("beam 2"), 'Its options are "class N"'),
            (own("beam class"), "A number must follow"),
            (own("0 pds"), "from 1 to 150"),
            (own("2 pds named a"), "one name for each"),
            (own("pds", "pds F"), 'line 2 ("pds F"): "arcs" is only for'),
            (own(more="trhust = 1"), 'Ship "Skua", trhust: There is no such field. Did you'),
            (own(more="Mass = 1"), "given twice"),
            (own(more='damaged = ["pds-1"]'), 'Ship "Skua", damaged: "pds-1" is not one of'),
            ('[[ship]]\nname = "Skua"\nmass = 9', 'Ship "Skua", hull: It is missing'),
        ],
    )
    def test_refusals(self, text, message):
        assert message in refusal(text)


def test_files_are_told_from_hex_ones():
    assert all(is_thrust_file(text.encode()) for text in (own(), "{", "[{}]", CODE))
    assert not is_thrust_file((EXAMPLES / "heron.toml").read_bytes())
    assert not is_thrust_file(b'[[ship]]\nname = "Wren"')

"""Kra'Vak and Phalon systems and layered armour, in each of the three formats."""

import json

import pytest

from starledger.common.refusal import Refusal
from starledger.domain.thrust.ships.costing import mass_used
from starledger.domain.thrust.ships.system_words import described
from starledger.formats.thrust_file import read_thrust_file, write_thrust_file
from tests.support.ship_files import managed

FORE = ["FP", "F", "FS"]
BARE = {"name": "Skua", "mass": 90, "hull": {"points": 20}}
BARE_POINTS = 90 + 2 * 20

# Our line, the Ship Builder's item, the Fleet Manager's, the mass and the points.
SYSTEMS = [
    ("k-gun class 1 360", {"name": "kgun"}, {"type": "kgun", "class": 1}, 2, 8),
    (
        "k-gun class 2 F FS",
        {"name": "kgun", "class": 2, "leftArc": "F", "numArcs": 2},
        {"type": "kgun", "class": 2, "arcs": ["F", "FS"]},
        *(4, 16),
    ),
    ("k-gun class 2 F", {"name": "kgun", "class": 2}, {"type": "kgun", "class": 2}, 3, 12),
    ("k-gun class 5 F", {"name": "kgun", "class": 5}, {"type": "kgun", "class": 5}, 11, 44),
    ("scattergun 360", {"name": "scatterGun"}, {"type": "scattergun"}, 1, 5),
    ("mkp FS", {"name": "mkp", "arc": "FS"}, {"type": "mkp", "arcs": ["FS"]}, 1, 4),
    (
        "pulser medium F",
        {"name": "pulser", "leftArc": "F", "numArcs": 1},
        {"type": "pulser", "arcs": ["F"]},
        *(2, 10),
    ),
    (
        "pulser medium FP F FS",
        {"name": "pulser", "leftArc": "FP", "numArcs": 3},
        {"type": "pulser", "arcs": FORE},
        *(3, 15),
    ),
    (
        "pulser medium 360",
        {"name": "pulser"},
        {"type": "pulser", "arcs": [*FORE, "AS", "A", "AP"]},
        *(4, 20),
    ),
    (
        "plasma-bolt class 3 FP F FS",
        {"name": "pbl", "class": 3},
        {"type": "plasma_bolt_launcher", "class": 3, "arcs": FORE},
        *(15, 45),
    ),
    ("shroud", {"name": "shroud"}, {"type": "vapour_shroud"}, 5, 15),
]


def read(document):
    text = document if isinstance(document, str) else json.dumps(document)
    [design], notices = read_thrust_file(text.encode())
    return design, notices


def own(*lines, armour=0):
    return f'name = "Skua"\nmass = 90\nhull = 20\nthrust = 0\n{armour = }\nsystems = {list(lines)}'


def built(*systems, **changes):
    return BARE | {"systems": [{"name": "drive", "thrust": 0}, *systems]} | changes


def in_manager(*systems, **changes):
    bare = {"tmf": 90, "hull_boxes": 20, "thrust": 0, "ftl": False, "armour": 0}
    return managed(*systems, **bare | changes)


@pytest.mark.parametrize(("line", "item", "entry", "mass", "points"), SYSTEMS)
def test_each_system_loads_from_every_format_at_its_price(line, item, entry, mass, points):
    for document in (own(line), built(item), in_manager(entry)):
        design, notices = read(document)
        assert (list(map(described, design.systems)), notices) == ([line], [])
        assert (mass_used(design), design.points) == (20 + mass, BARE_POINTS + points)


def test_layers_load_innermost_first_and_each_costs_more():
    documents = (
        own(armour=[8, 4, 1]),
        built(armour=[[8, 0], [4, 0], 1, [0, 0]]),
        in_manager(armour=13, armour_layers=[8, 4, 1]),
    )
    for design, notices in map(read, documents):
        assert (design.armour, design.armour_layers, notices) == (13, [8, 4, 1], [])
        assert design.points == BARE_POINTS + 16 + 16 + 6


def test_one_layer_is_plain_armour():
    assert read(own(armour=[8, 0])) == read(own(armour=8))
    design, [notice] = read(in_manager(armour=5, armour_layers=[8, 4]))
    assert (design.armour, design.armour_layers, "do not add up" in notice) == (5, [], True)


def test_a_pulser_has_the_setting_that_its_file_gives():
    loadout = {"pulsers": [{"pulser": "p", "mode": "C"}]}
    documents = (
        own("pulser close"),
        built({"name": "pulser", "range": "short"}),
        in_manager({"type": "pulser", "uid": "p"}, default_loadout=loadout),
    )
    assert [read(each)[0].systems[0].setting for each in documents] == ["close"] * 3


@pytest.mark.parametrize(
    ("word", "setting", "noticed"),
    [("Close", "close", 0), ("l", "long", 0), ("undefined", "medium", 0), ("far", "medium", 1)],
)
def test_a_setting_is_read_in_any_spelling_or_gets_a_notice(word, setting, noticed):
    loadout = {"pulsers": [{"pulser": "p", "mode": word}]}
    documents = (
        built({"name": "pulser", "range": word}),
        in_manager({"type": "Pulser ", "uid": "p"}, default_loadout=loadout),
    )
    for design, notices in map(read, documents):
        assert (design.systems[0].setting, len(notices)) == (setting, noticed)


def test_long_range_may_be_two_words():
    typed, exact = (
        own("hangar Long Range", "pulser long range"),
        own("hangar long-range", "pulser long"),
    )
    assert read(typed) == read(exact)


def test_a_kravak_ship_from_the_fleet_manager_has_an_advanced_drive():
    assert read(in_manager(race="kravak"))[0].advanced_drive
    assert not read(in_manager(race="phalon"))[0].advanced_drive
    assert read(in_manager(race="human", drive_advanced=True))[0].advanced_drive


def test_an_alien_design_is_written_and_read_back():
    design, _ = read(own("2 pulser long F", "kgun class 3", "pbl", "vapour shroud", armour=[2, 3]))
    assert read(write_thrust_file([design]))[0] == design


@pytest.mark.parametrize(
    ("document", "saying"),
    [
        (own("pulser far"), 'Its options are "close", "medium" and "long"'),
        (own("k-gun class 13"), "K-gun's class"),
        (own(armour=[3, -1]), "armour: A layer of armour"),
        (own(armour=[1] * 11), "number of layers"),
        (own(armour=[600, 600]), "armour: The armour"),
        (own("2 pulsar close FP F FS"), 'Did you mean "pulser"'),
        (own("K-3 F"), 'Write a K-gun as "k-gun class 3"'),
        (own("pulser", "4 firecon") + '\ndamaged = ["pds-1"]', "its systems. Choose from"),
    ],
)
def test_refusals(document, saying):
    with pytest.raises(Refusal, match=saying):
        read(document)


def test_arcs_that_no_shipyard_would_fit_get_a_notice():
    _, [notice] = read(own("k-gun class 3 F FS"))
    assert "k-gun-1 must have one arc" in notice


@pytest.mark.parametrize(
    "weapon",
    [
        *("graser", "phaser", "gatling", "grapeshot", "plasma-cannon", "nova-cannon", "emp", "ads"),
        *("missile", "mine", "rocket-pod", "stinger", "spicule", "fusion", "meson", "particle"),
        *("pulse torp F", "pulse laser", "plasma torpedo", "scatter pack", "launch tube"),
    ],
)
def test_no_hint_offers_another_weapon_for_a_real_one(weapon):
    with pytest.raises(Refusal, match='as "inert: its name"'):
        read(own(weapon))

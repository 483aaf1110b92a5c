from bisect import bisect_left
from collections import Counter
from importlib.resources import files
from itertools import combinations

import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.ships.boxes import COUNTED
from starledger.domain.hex.ships.design import BANDS, TOP_BPV, design_of
from starledger.domain.hex.ships.shipyard import refitted
from starledger.domain.hex.ships.weapon_kinds import DRONES, KINDS
from starledger.formats import catalogue as package
from starledger.formats.catalogue import catalogue, find_design
from starledger.formats.ship_file import read_ship_file

# Size classes, turn modes, and the least and most warp and boxes on shield #1.
ENVELOPES = {
    "PF": ({5}, {"AA"}, (6, 6), (9, 15)),
    "FF": ({4}, {"A"}, (12, 16), (14, 21)),
    "DD": ({4}, {"A", "B"}, (15, 24), (16, 25)),
    "CL": ({3, 4}, {"B", "C"}, (24, 32), (24, 30)),
    "CA": ({3}, {"B", "C", "D"}, (30, 30), (30, 30)),
    "BC": ({3}, {"C", "D"}, (30, 32), (30, 36)),
    "DN": ({2, 3}, {"D", "E"}, (45, 48), (39, 45)),
    "BB": ({2}, {"E", "F"}, (60, 64), (50, 60)),
    "Abomination": ({2}, {"D", "E"}, (64, 90), (60, 75)),
}


def band(design):
    return BANDS[bisect_left(TOP_BPV, design.bpv)]


def test_there_are_ships_of_every_class_in_several_navies():
    designs = catalogue()
    assert len(designs) >= 66
    assert min(Counter(map(band, designs))[each] for each in BANDS) >= 3
    assert len({each.navy for each in designs}) >= 6
    assert designs == sorted(designs, key=lambda each: (each.navy, each.bpv))


def test_no_design_is_hidden_by_another_of_its_name_or_has_unknown_equipment():
    navies = [each for each in files(package).iterdir() if each.name.endswith(".toml")]
    read = [read_ship_file(each.read_bytes()) for each in navies]
    assert sum(len(each.designs) for each in read) == len(catalogue())
    assert [notice for each in read for notice in each.notices] == []


def test_every_kind_of_weapon_drone_and_box_is_used():
    mounts = [mount for design in catalogue() for mount in design.weapons]
    own = {weapon.name for design in catalogue() for weapon in design.own_weapons}
    assert {mount.kind for mount in mounts} == {*KINDS, *own}
    loaded = {drone.partition("-")[0] for mount in mounts for drone in mount.drones}
    assert loaded == {drone.partition("-")[0] for drone in DRONES}
    assert {box for design in catalogue() for box in design.boxes} == set(COUNTED)


def test_there_are_cadet_ships_and_a_base():
    cadets = [each for each in catalogue() if each.cadet]
    assert len(cadets) >= 6
    assert {each.turn_mode for each in cadets} >= {"B", "C", "D"}
    [base] = [each for each in catalogue() if not design_of(each).warp]
    assert "phaser-4" in {mount.kind for mount in base.weapons}


def test_every_ship_has_what_the_rules_ask_for():
    for design in catalogue():
        assert design.notes, design.name
        assert design.boarding_parties, design.name
        assert len(design.name.split()) <= 2, design.name
        usual = {"bridge", "lab", "transporter", "tractor", "shuttle", "probe", "battery", "excess"}
        assert usual <= set(design.boxes), design.name


def test_full_scale_ships_are_typical_of_their_class():
    for design in catalogue():
        if (warp := design_of(design).warp) and not design.cadet:
            sizes, turn_modes, engines, shield = ENVELOPES[band(design)]
            assert design.size_class in sizes, design.name
            assert design.turn_mode in turn_modes, design.name
            assert engines[0] <= warp <= engines[1], design.name
            assert shield[0] <= design.shields[0] <= shield[1], design.name


def test_any_refits_go_together_and_some_change_the_class():
    promoted = 0
    for design in catalogue():
        names = [refit.name for refit in design.refits]
        for chosen in (c for n in range(len(names)) for c in combinations(names, n + 1)):
            ship = refitted(design, chosen)
            assert ship.bpv > design.bpv
            promoted += band(ship) != band(design)
    assert promoted >= 3


def test_a_design_is_found_however_its_name_is_typed():
    assert find_design("  old   QUEEN ").name == "Old Queen"
    with pytest.raises(Refusal, match='Did you mean "Architrave"') as caught:
        find_design("Architrav")
    assert caught.value.reason == pb.REASON_NOT_FOUND


def test_changing_a_design_does_not_change_the_catalogue():
    before = [each.bpv for each in catalogue()]
    find_design("Gable").bpv += 1
    catalogue()[0].bpv += 1
    assert [each.bpv for each in catalogue()] == before


def test_there_are_cloaks_carriers_flotillas_and_lone_pfs():
    designs = catalogue()
    assert len({each.navy for each in designs if each.cloak}) >= 2
    assert sum(bool(each.fighters) for each in designs) >= 3
    assert {each.flotilla for each in designs if each.size_class == 5} >= {0, 2, 6}

import tomllib
from collections import Counter
from importlib import resources

import pytest

from starledger.common.refusal import Refusal
from starledger.common.words import fold
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE
from starledger.domain.thrust.ships.costing import faults, mass_used, points_of
from starledger.domain.thrust.ships.design import has_tug_drive, towing_thrust
from starledger.domain.thrust.ships.fighter_types import FAST, TYPES
from starledger.formats import thrust_catalogue
from starledger.formats.catalogue import catalogue
from starledger.formats.thrust_catalogue import (
    designs,
    find_design,
    find_fleet,
    fleets,
    privateers,
)
from starledger.scenarios.grave_yard.catalogue import card_designs

MERCHANTS = {
    "AC": (20, 47, 4, 4, {"beam": 1, "firecon": 1}, [2, 2, 2, 2]),
    "2H": (40, 67, 2, 4, {"pds": 1}, [7, 7, 7, 6]),
    "3H": (80, 131, 2, 8, {"pds": 1}, [14, 14, 14, 13]),
}


def kinds(design):
    return Counter(system.kind for system in design.systems)


def test_every_design_is_legal_full_and_costed_by_the_formulas():
    for design in designs():
        assert faults(design) == [], design.name
        assert (mass_used(design), points_of(design)) == (design.mass, design.points), design.name


def test_every_card_has_its_ships_and_all_but_the_merchants_are_stand_ins():
    for code, card in CARDS.items():
        ships = card_designs(code)
        assert tuple(each.name for each in ships) == card.labels
        assert {each.stand_in for each in ships} == {code not in MERCHANTS}
    assert len(designs()) == 56 + len(privateers()) + 3 + 4


@pytest.mark.parametrize("code", MERCHANTS)
def test_the_merchants_are_the_fleet_books(code):
    *figures, equipment, holds = MERCHANTS[code]
    [ship] = card_designs(code)
    assert [ship.mass, ship.points, ship.thrust, ship.hull] == figures
    assert (ship.merchant, ship.armour) == (True, 0)
    assert kinds(ship) == equipment | {"ftl": 1, "hold": 4}
    assert [each.rating for each in ship.systems if each.kind == "hold"] == holds


def test_the_special_cards_have_what_their_rules_need():
    for card in (each for each in CARDS.values() if each.automaton or each.locked_out):
        for ship in card_designs(card.code):
            assert kinds(ship).keys() & set(DIRECT_FIRE), ship.name
    assert card_designs("QH")[0].mass != 20
    for kind, codes in {"wave-gun": "2D", "cloak": "2C 3C", "hangar": "JS 4C 8C JC 10D"}.items():
        assert all(kinds(ship)[kind] for code in codes.split() for ship in card_designs(code))


def test_every_weapon_can_be_fired():
    for design in designs():
        assert kinds(design)["firecon"] or not any(each.arcs for each in design.systems)
        assert all(each.magazine for each in design.systems if each.kind == "launcher")


def test_privateers_can_board_and_between_them_have_every_weapon():
    assert all(each.marines and each.thrust >= 6 for each in privateers())
    carried = {kind for fleet in fleets() for each in fleet.designs for kind in kinds(each)}
    assert carried >= {*DIRECT_FIRE, "launcher", "hangar", "wave-gun", "cloak"}
    assert carried >= {"plasma-bolt", "shroud"}


def test_the_carriers_have_every_type_of_fighter_but_the_fast():
    systems = (system for each in find_fleet("Murmuration").designs for system in each.systems)
    assert {name for system in systems for name in system.fighter_types} == TYPES.keys() - {FAST}


def test_tugs_tow_what_their_notes_say():
    tugs = list(filter(has_tug_drive, privateers()))
    assert len(tugs) == 3
    for tug in tugs:
        load = int(tug.note.split("mass ")[1].split()[0])
        assert [towing_thrust(tug.thrust, tug.mass, mass) for mass in (load, load + 1)] == [2, 1]


def test_fleets_come_close_to_their_limits_and_have_a_tug():
    assert Counter(fleet.limit for fleet in fleets()) == {400: 3, 600: 5, 1000: 3}
    for fleet in fleets():
        assert 0.95 * fleet.limit <= fleet.points <= fleet.limit
        assert any(map(has_tug_drive, fleet.designs))


def test_no_name_means_two_things():
    files = (each for each in resources.files(thrust_catalogue).iterdir() if ".toml" in each.name)
    tables = (table for file in files for table in tomllib.loads(file.read_text()).values())
    names = [each["name"] for table in tables if isinstance(table, list) for each in table]
    names += (each.name for each in catalogue())
    assert len(set(map(fold, names))) == len(designs()) + len(fleets()) + len(catalogue())
    assert len(names) == len(set(names))


def test_a_name_is_found_in_any_case_or_with_a_suggestion():
    assert find_design("hornet\u2019s DUE").name == "Hornet's Due"
    with pytest.raises(Refusal, match='Did you mean "Limpet"'):
        find_design("Limpit")
    with pytest.raises(Refusal, match='Did you mean "Wreckers"'):
        find_fleet("Wrecker")


def test_changing_a_design_does_not_change_the_catalogue():
    before = [each.points for each in designs()]
    for each in (*designs(), *privateers(), *card_designs("AS"), *fleets()[0].designs):
        each.points += 1
    assert [each.points for each in designs()] == before

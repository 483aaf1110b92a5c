from itertools import combinations

import pytest

from starledger.domain.hex.space.map import HEXES
from tests.support.battle import Skirmish, design, face_off
from tests.support.table import refused

MIDDLE = HEXES["2115"]


def deployed(*seats):
    """A ship for each, named by its number, and placed by the referee."""
    battle = Skirmish()
    for number, seat in enumerate(seats):
        battle.place(seat, f"Ship {number}", design(), "", "")
    return battle.start().battle_view.ships


@pytest.mark.parametrize("sides", [2, 3])
def test_sides_start_evenly_spaced_twelve_hexes_from_the_middle(sides):
    ships = deployed(*["Blue", "Red", "Gold"][:sides])
    assert [ship.hex.range_to(MIDDLE) for ship in ships] == [12] * sides
    assert len({one.range_to(other) for one, other in combinations(ships, 2)}) == 1
    assert all(ship.hex.step(ship.facing).range_to(MIDDLE) == 11 for ship in ships)


def test_two_sides_start_24_hexes_apart():
    blue, red = deployed("Blue", "Red")
    assert blue.range_to(red) == 24


def test_a_sides_ships_start_side_by_side():
    *blue, _ = deployed("Blue", "Blue", "Blue", "Red")
    assert [blue[0].range_to(ship) for ship in blue] == [0, 1, 1]
    assert len({ship.hex for ship in blue}) == 3


def test_a_ship_can_be_given_its_hex_and_facing():
    assert face_off(at="4230", facing="f").where("Brand") == ("4230", "F")


def test_a_ship_starts_at_speed_max_and_free_to_turn():
    battle = face_off()
    battle.allocate(Anvil={"speed": 31})
    battle.run_to(1, 2)
    assert {each.facing for each in battle.asked("Blue").hex.moves} == {"F", "A", "B"}


def test_a_ship_cannot_start_off_the_map():
    with refused("BAD_VALUE", "from 0101 to 4230", "ships[1].hex"):
        face_off(at="4301")


def test_a_battle_needs_two_sides():
    battle = Skirmish().place("Blue", "Anvil", design(), "2020", side="Fleet")
    battle.place("Red", "Brand", design(), "2010", side="fleet")
    with refused("IMPOSSIBLE", "at least two sides"):
        battle.start()

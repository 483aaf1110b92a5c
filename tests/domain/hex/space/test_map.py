import pytest

from tests.support.battle import Skirmish, design, face_off

NEIGHBOURS = {
    "2115": {"A": "2114", "B": "2214", "C": "2215", "D": "2116", "E": "2015", "F": "2014"},
    "2215": {"A": "2214", "B": "2315", "C": "2316", "D": "2216", "E": "2116", "F": "2115"},
}


@pytest.mark.parametrize("start", NEIGHBOURS)
@pytest.mark.parametrize("facing", "ABCDEF")
def test_even_columns_sit_half_a_hex_lower(start, facing):
    battle = face_off(at=start, facing=facing)
    battle.allocate(Brand={"speed": 16})
    battle.move("Brand")
    assert battle.where("Brand") == (NEIGHBOURS[start][facing], facing)


@pytest.mark.parametrize(
    ("here", "there", "hexes"),
    [
        ("2020", "2020", 0),
        ("2020", "2121", 1),
        ("2020", "2119", 2),
        ("2020", "2220", 2),
        ("2020", "2015", 5),
        ("2020", "2615", 8),
        ("0101", "4230", 50),
    ],
)
def test_range_is_the_fewest_hexes_between_two_units(here, there, hexes):
    battle = Skirmish().place("Blue", "Anvil", design("phaser-1"), here)
    battle.place("Red", "Brand", design(), there).allocate()
    battle.fire("Anvil", "ph1", "Brand")
    assert battle.events("fired")[0].range == hexes


def test_ships_share_a_hex_without_colliding():
    battle = face_off(distance=1)
    battle.allocate(Anvil={"speed": 16})
    battle.move("Anvil")
    assert battle.where("Anvil")[0] == battle.where("Brand")[0] == "2019"
    battle.move("Anvil")
    assert battle.where("Anvil") == ("2018", "A")
    assert not battle.events("hit")

from itertools import product

import pytest

from starledger.domain.thrust.ships.design import has_tug_drive
from starledger.scenarios.grave_yard.fleets import even_privateers


@pytest.mark.parametrize(("players", "ships"), list(product([2, 3, 4, 5], [1, 2, 4])))
def test_the_sides_are_even_and_each_player_has_boarders_and_a_tug(players, ships):
    for seed in range(10):
        musters = even_privateers(players, ships, seed)
        fleets = [[ship.design for ship in each.thrust.ships] for each in musters]
        north, south = (sum(d.points for each in fleets[n::2] for d in each) for n in (0, 1))
        assert abs(north - south) <= (north / 8 if players % 2 else 0)
        for fleet in fleets:
            assert (len(fleet), sum(map(has_tug_drive, fleet))) == (ships, ships > 1)
            assert all(design.marines for design in fleet)

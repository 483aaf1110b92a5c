from itertools import product

import pytest

from starledger.domain.thrust.house_rules import OFFERED, HouseRules
from starledger.scenarios.grave_yard.bot.cinematic_drive import CinematicDrive
from starledger.scenarios.grave_yard.bot.goals import Forecast, matching
from starledger.scenarios.grave_yard.bot.motion import HEADINGS, Motion
from starledger.scenarios.grave_yard.bot.navigation import Bounds, route
from starledger.scenarios.grave_yard.bot.vector_drive import VectorDrive

HOUSE = HouseRules.of({each.name: each.options[0].value for each in OFFERED})


def under_way(x, y, course, velocity):
    return Motion(x, y, course, velocity, HEADINGS[course])


@pytest.mark.parametrize(
    "drive", [*(CinematicDrive(n, False, HOUSE) for n in (4, 6, 8)), VectorDrive(4, 2)]
)
def test_no_route_takes_a_short_cut_over_an_edge(drive):
    """Each ship can stop at once, so none has to leave."""
    for course, speed, y in product((5, 7), (8, 16), (-20, -10, 0)):
        start = under_way(0, -23.9, course, drive.thrust)
        mark = Forecast([under_way(-10, y, 9, speed)])
        way = route(start, [drive], matching(mark, 6), Bounds(-24, 24))
        assert min(each.y for each in (*way.forecast.motions, *way.openings.values())) >= -24

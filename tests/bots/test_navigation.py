from itertools import product

import pytest

from starledger.domain.thrust.house_rules import OFFERED, HouseRules
from starledger.scenarios.grave_yard.bot.goals import Forecast, matching
from starledger.scenarios.grave_yard.bot.motion import Drive, Motion
from starledger.scenarios.grave_yard.bot.navigation import Bounds, route

HOUSE = HouseRules.of({each.name: each.options[0].value for each in OFFERED})


@pytest.mark.parametrize("thrust", [4, 6, 8])
def test_no_route_takes_a_short_cut_over_an_edge(thrust):
    """Each ship can stop at once, so none has to leave."""
    for course, speed, y in product((5, 7), (8, 16), (-20, -10, 0)):
        start, mark = Motion(0, -23.9, course, thrust), Forecast([Motion(-10, y, 9, speed)])
        way = route(start, [Drive(thrust, False, HOUSE)], matching(mark, 6), Bounds(-24, 24))
        assert min(each.y for each in (*way.forecast.motions, *way.openings.values())) >= -24

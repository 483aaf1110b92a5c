"""What the referee does in the Grave Yard. The facts that it reports are scored like any."""

from starledger.domain.game.contracts.scenario import Referee
from starledger.domain.scenarios.grave_yard.refereed.briefs import add_briefs
from starledger.domain.scenarios.grave_yard.refereed.hindsight import HINDSIGHT
from starledger.domain.scenarios.grave_yard.refereed.narration import tell
from starledger.domain.scenarios.grave_yard.refereed.pilot import forecast
from starledger.domain.scenarios.grave_yard.refereed.rules import GraveYardRules
from starledger.domain.scenarios.grave_yard.refereed.rulings import OFFERED
from starledger.domain.thrust.house_rules import closes_sheets
from starledger.domain.thrust.narration.briefing import BRIEFING
from starledger.domain.thrust.space.geometry import ARC_DEGREES

REFEREE = Referee(
    GraveYardRules,
    tell,
    BRIEFING,
    HINDSIGHT,
    {},
    OFFERED,
    turn_limit=30,
    seals_fleets=closes_sheets,
    system="thrust",
    arcs=ARC_DEGREES,
    add_briefs=add_briefs,
    forecast=forecast,
    start_field="grave_yard",
)

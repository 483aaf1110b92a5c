"""What the referee does in the Grave Yard. The facts that it reports are scored like any."""

from starledger.domain.game.protocols import Referee
from starledger.domain.scenarios.grave_yard.refereed.briefs import add_briefs
from starledger.domain.scenarios.grave_yard.refereed.pilot import forecast
from starledger.domain.scenarios.grave_yard.refereed.rules import GraveYardRules
from starledger.domain.scenarios.grave_yard.refereed.rulings import OFFERED
from starledger.domain.scenarios.grave_yard.refereed.telling import tell
from starledger.domain.thrust.briefing import BRIEFING
from starledger.domain.thrust.geometry import ARC_DEGREES
from starledger.domain.thrust.house_rules import closes_sheets

REFEREE = Referee(
    GraveYardRules,
    tell,
    BRIEFING,
    {},
    OFFERED,
    turn_limit=30,
    seals_fleets=closes_sheets,
    system="thrust",
    arcs=ARC_DEGREES,
    add_briefs=add_briefs,
    forecast=forecast,
)

"""Star Ship Grave Yard, for Full Thrust: privateers race to bring derelicts home."""

from starledger.common.points import ZERO
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.scenarios.grave_yard.narration import show_working, tell
from starledger.domain.scenarios.grave_yard.refereed import REFEREE
from starledger.domain.scenarios.grave_yard.rulings import OFFERED
from starledger.domain.scenarios.grave_yard.scorer import Scorer
from starledger.domain.scenarios.grave_yard.status import ship_at
from starledger.domain.scenarios.grave_yard.tables import tables

GRAVE_YARD = Scenario(
    name="grave-yard",
    title="Star Ship Grave Yard",
    rulings=OFFERED,
    scorers={1: Scorer},
    tell=tell,
    show_working=show_working,
    tables=tables,
    side_target=ZERO,
    declarations=("insure",),
    ship_at=ship_at,
    referee=REFEREE,
)

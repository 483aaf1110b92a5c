"""The fleet battle: sides fight it out on a fixed map, for shares of each other's BPV."""

from functools import partial

from starledger.domain.game.contracts.scenario import Referee, Scenario
from starledger.domain.hex import house_rules
from starledger.domain.hex.narration import events
from starledger.domain.hex.narration.briefing import BRIEFING
from starledger.domain.hex.rules import HexRules
from starledger.domain.hex.space import arcs
from starledger.domain.scenarios.fleet_battle.arena import OpenSpace
from starledger.domain.scenarios.fleet_battle.claims import SHARES, show_working
from starledger.domain.scenarios.fleet_battle.scorer import Scorer
from starledger.domain.scenarios.fleet_battle.tables import tables
from starledger.domain.scoring.narration import tell

FLEET_BATTLE = Scenario(
    name="fleet-battle",
    title="Fleet battle",
    rulings=(*house_rules.OFFERED, *SHARES),
    scorers={1: Scorer},
    tell=tell,
    show_working=show_working,
    tables=tables,
    table=False,
    referee=Referee(
        partial(HexRules, arena=OpenSpace()),
        events.tell,
        BRIEFING,
        house_rules.FAST_PLAY,
        arcs=arcs.DEGREES,
    ),
)

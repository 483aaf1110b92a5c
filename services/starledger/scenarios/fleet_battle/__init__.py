"""The fleet battle: sides fight it out on a fixed map, for shares of each other's BPV."""

from functools import partial

from starledger import v1 as pb
from starledger.bots.captain import Captain
from starledger.domain.game.contracts.bots import BotSetup
from starledger.domain.game.contracts.catalogue import CatalogueResolver
from starledger.domain.game.contracts.scenario import Referee, Sample, Scenario
from starledger.domain.hex import house_rules
from starledger.domain.hex.hindsight import HINDSIGHT
from starledger.domain.hex.narration import events
from starledger.domain.hex.narration.board_brief import add_briefs
from starledger.domain.hex.narration.briefing import BRIEFING
from starledger.domain.hex.rules import HexRules
from starledger.domain.hex.space import arcs
from starledger.domain.scenarios.fleet_battle.arena import OpenSpace
from starledger.domain.scenarios.fleet_battle.charts import tables
from starledger.domain.scenarios.fleet_battle.claims import SHARES, show_working
from starledger.domain.scenarios.fleet_battle.scorer import Scorer
from starledger.domain.scoring.narration import tell
from starledger.scenarios.battle_summary import summary
from starledger.scenarios.fleet_battle import fleets
from starledger.scenarios.fleet_battle.forms import FORMS

FLEET_BATTLE = Scenario(
    name="fleet-battle",
    order=2,
    title="Fleet battle",
    description="Share out your power, then out-turn and outgun a fleet on the hex map.",
    forms=FORMS,
    rulings=(*house_rules.OFFERED, *SHARES),
    awards=[pb.AwardKind(name="claim", title="Shares of BPV", rule="shares")],
    pays_sides=True,
    scorers={1: partial(Scorer, counts_boxes=False), 2: Scorer},
    tell=tell,
    show_working=show_working,
    tables=tables,
    table=False,
    referee=Referee(
        partial(HexRules, arena=OpenSpace()),
        events.tell,
        BRIEFING,
        HINDSIGHT,
        house_rules.FAST_PLAY,
        arcs=arcs.DEGREES,
        add_briefs=add_briefs,
    ),
    catalogue=CatalogueResolver(muster=fleets.from_the_catalogue),
    bots=BotSetup(
        Captain, fleets.even_fleets, summary, players=2, ships=3, fleets_worth=fleets.fleets_worth
    ),
    sample=Sample(ships=2, turns=8),
)

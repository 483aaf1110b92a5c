"""Spring Cleaning, for Star Fleet Battles. Its rule SG--.51 is cited as SG.51."""

from starledger.domain.game.contracts.scenario import Referee, Scenario
from starledger.domain.hex.narration.briefing import BRIEFING
from starledger.domain.hex.space import arcs
from starledger.domain.scenarios.spring_cleaning.narration import show_working
from starledger.domain.scenarios.spring_cleaning.refereed import rules
from starledger.domain.scenarios.spring_cleaning.refereed.narration import tell as tell_arena
from starledger.domain.scenarios.spring_cleaning.rulings import OFFERED
from starledger.domain.scenarios.spring_cleaning.scorer import Scorer
from starledger.domain.scenarios.spring_cleaning.tables import tables
from starledger.domain.scoring.narration import tell

SPRING_CLEANING = Scenario(
    name="spring-cleaning",
    title="Spring Cleaning",
    rulings=OFFERED,
    scorers={1: Scorer},
    tell=tell,
    show_working=show_working,
    tables=tables,
    sheet=True,
    referee=Referee(
        rules.SpringCleaningRules,
        tell_arena,
        BRIEFING,
        rules.FAST_PLAY,
        rules.OFFERED,
        musters=False,
        open_seating=True,
        arcs=arcs.DEGREES,
    ),
)

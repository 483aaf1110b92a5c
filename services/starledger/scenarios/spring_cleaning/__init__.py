"""Spring Cleaning, for Star Fleet Battles. Its rule SG--.51 is cited as SG.51."""

from dataclasses import replace
from functools import partial
from importlib.resources import files

from starledger import v1 as pb
from starledger.bots.captain import Captain
from starledger.common.refusal import bad_value
from starledger.domain.game.contracts.bots import BotSetup
from starledger.domain.game.contracts.catalogue import CatalogueResolver
from starledger.domain.game.contracts.scenario import Referee, Sample, Scenario, SizeChart, Sizing
from starledger.domain.hex.hindsight import HINDSIGHT
from starledger.domain.hex.narration.board_brief import add_briefs
from starledger.domain.hex.narration.briefing import BRIEFING
from starledger.domain.hex.space import arcs
from starledger.domain.scenarios.spring_cleaning.charts import tables
from starledger.domain.scenarios.spring_cleaning.narration import show_working, tell
from starledger.domain.scenarios.spring_cleaning.refereed import rules
from starledger.domain.scenarios.spring_cleaning.refereed.narration import tell as tell_arena
from starledger.domain.scenarios.spring_cleaning.refereed.pile import is_cruiser
from starledger.domain.scenarios.spring_cleaning.rulings import (
    OFFERED,
    VALUES,
    class_of,
    offered_with,
)
from starledger.domain.scenarios.spring_cleaning.scorer import Scorer
from starledger.domain.scenarios.spring_cleaning.size_factors import CHART
from starledger.formats.catalogue import catalogue
from starledger.scenarios.battle_summary import summary
from starledger.scenarios.spring_cleaning.forms import DRAWS, FORMS
from starledger.scenarios.spring_cleaning.stakes import SizeFactors

_CLUB_NIGHT = files(__name__).joinpath("club-night.csv")


def _fill_the_pile(start: pb.Start) -> None:
    if not start.arena.without_catalogue:
        designs = catalogue()
        start.arena.designs.extend(filter(is_cruiser, designs) if start.arena.cruisers else designs)
        start.arena.without_catalogue = True


def _empty_fleets(players: int, ships: int, seed: int) -> list[pb.Muster]:
    if ships != 1:
        message = f"In Spring Cleaning each player draws one ship at a time, not {ships}."
        raise bad_value("ships", message)
    return [pb.Muster() for _ in range(players)]


def _club_night() -> pb.CreateGameRequest:
    return pb.CreateGameRequest(
        request_id="sample",
        setup=pb.Setup(title="Club night (sample)"),
        sheet=_CLUB_NIGHT.read_bytes(),
    )


def _sizing(chart: SizeChart) -> Sizing:
    return Sizing(chart, _sized_by, partial(class_of, chart))


def _sized_by(chart: SizeChart) -> Scenario:
    captain = partial(Captain, stakes=partial(SizeFactors, chart=chart))
    return replace(
        SPRING_CLEANING,
        sizing=_sizing(chart),
        rulings=offered_with(chart),
        scorers={1: partial(Scorer, chart=chart)},
        tables=partial(tables, chart=chart),
        bots=SPRING_CLEANING.bot_setup._replace(bot=captain),
    )


SPRING_CLEANING: Scenario = Scenario(
    name="spring-cleaning",
    order=1,
    title="Spring Cleaning",
    description="Draw a ship, shoot at everybody, and swap your wreck for the next one.",
    forms=FORMS,
    draws=DRAWS,
    rulings=OFFERED,
    values=VALUES,
    awards=(
        pb.AwardKind(name="damage", title="Damage", rule="SG.51"),
        pb.AwardKind(name="kill", title="Shuttles and fighters", rule="SG.513"),
        pb.AwardKind(name="tough_guy", title="Tough-Guy", rule="SG.531"),
        pb.AwardKind(name="gunner", title="Legendary Gunner", rule="SG.533"),
        pb.AwardKind(name="stuffing", title="Stuffing", rule="SG.534"),
    ),
    sizing=_sizing(CHART),
    scorers={1: Scorer},
    tell=tell,
    show_working=show_working,
    tables=tables,
    sheet=True,
    referee=Referee(
        rules.SpringCleaningRules,
        tell_arena,
        BRIEFING,
        HINDSIGHT,
        rules.FAST_PLAY,
        rules.OFFERED,
        musters=False,
        open_seating=True,
        arcs=arcs.DEGREES,
        add_briefs=add_briefs,
        start_field="arena",
    ),
    catalogue=CatalogueResolver(start=_fill_the_pile),
    bots=BotSetup(partial(Captain, stakes=SizeFactors), _empty_fleets, summary, players=6, ships=1),
    sample=Sample(_club_night, players=4, turns=5, sheet=_CLUB_NIGHT.read_bytes),
)

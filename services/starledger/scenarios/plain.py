"""What a package's scenario is built on, and what stands in for it when the package is missing."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Judgement, Scenario
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.hex import charts
from starledger.domain.hex.house_rules import OFFERED, TURN_LENGTH
from starledger.domain.scenarios.table.scorer import Scorer
from starledger.scenarios.fleet_battle import FLEET_BATTLE
from starledger.scenarios.table import TABLE

ON_HEXES = replace(
    TABLE,
    rulings=[TURN_LENGTH if each.name == TURN_LENGTH.name else each for each in TABLE.rulings],
    referee=FLEET_BATTLE.refereeing._replace(rulings=[x for x in OFFERED if x != TURN_LENGTH]),
    tables=lambda rulings: charts.tables(),
    catalogue=FLEET_BATTLE.catalogue,
    bots=FLEET_BATTLE.bots,
)
"""The table scenario, which can now be refereed too. Its fleets start as in a fleet battle."""


class _NoScorer(Scorer):
    """It knows only how long a turn is."""

    def __init__(self, missing: str, rulings: Mapping[str, str]) -> None:
        super().__init__(rulings)
        self._missing = missing

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        raise Refusal(pb.REASON_MISSING_PACKAGE, self._missing)


def stand_in(
    created: pb.GameCreated, terms: pb.RulesChanged, installed: pb.ScenarioPackage | None
) -> Scenario:
    """It has only what the record says. `installed` is a version of the package that won't do."""
    package = created.package
    needed = f"This game's rules are in the package {package.name} {package.version}"
    missing = f"{needed}, which is not installed here or did not load."
    if installed:
        missing = f"{needed}. Version {installed.version}, which is installed here, lacks them."
    return replace(
        ON_HEXES if created.setup.refereed else TABLE,
        name=created.setup.scenario,
        title=package.title,
        description=missing,
        scorers={created.scorer_version: partial(_NoScorer, missing)},
        victory=terms.victory,
        bots=None,
        package=package,
        missing=missing,
        tracer=Scorer,
        house_rules=terms.rules,
    )

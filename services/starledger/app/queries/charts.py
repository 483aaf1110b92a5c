"""The rules' tables, as the API lists them."""

from functools import lru_cache

from starledger import v1 as pb
from starledger.common.refusal import not_found
from starledger.common.words import suggestion
from starledger.domain.game.contracts.scenario import Scenario
from starledger.scenarios import SCENARIOS, scenario_for


@lru_cache(maxsize=32)
def _tables_of(scenario: Scenario) -> dict[str, pb.RulesTable]:
    return {table.name: table for table in scenario.tables(scenario.settle({}, refereed=False))}


def tables_for(request: pb.ListTablesRequest) -> list[pb.RulesTable]:
    setup = pb.Setup(scenario=request.scenario, rules=request.rules)
    scenarios = [scenario_for(setup)] if setup.scenario or setup.rules else SCENARIOS.values()
    tables = {name: table for each in scenarios for name, table in _tables_of(each).items()}
    for name in request.names:
        if name not in tables:
            message = f'There is no table called "{name[:40]}".{suggestion(name, tables)}'
            raise not_found("names", message)
    return [table for name, table in tables.items() if not request.names or name in request.names]

"""The rules' tables, as the API lists them."""

from functools import cache

from starledger import v1 as pb
from starledger.common.refusal import not_found
from starledger.common.words import suggestion
from starledger.scenarios import SCENARIOS, find_scenario


@cache
def _tables_of(scenario: str) -> dict[str, pb.RulesTable]:
    return {table.name: table for table in SCENARIOS[scenario].tables()}


def tables_for(request: pb.ListTablesRequest) -> list[pb.RulesTable]:
    scenarios = [find_scenario(request.scenario).name] if request.scenario else list(SCENARIOS)
    tables = {name: table for each in scenarios for name, table in _tables_of(each).items()}
    for name in request.names:
        if name not in tables:
            message = f'There is no table called "{name[:40]}".{suggestion(name, tables)}'
            raise not_found("names", message)
    return [table for name, table in tables.items() if not request.names or name in request.names]

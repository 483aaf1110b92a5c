"""A fleet battle's tables, as data."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import table
from starledger.domain.hex import charts as hex_charts
from starledger.domain.scenarios.fleet_battle.claims import PERCENTAGES


def tables(rulings: Mapping[str, str]) -> list[pb.RulesTable]:
    shares = ((condition, int(rulings[f"{condition}-share"])) for condition in PERCENTAGES)
    note = "Of an enemy ship's BPV. Each is a ruling, and these are the defaults."
    columns = ["Condition", "Percent"]
    return [*hex_charts.tables(), table("fleet-battle/shares", "Shares", columns, shares, note)]

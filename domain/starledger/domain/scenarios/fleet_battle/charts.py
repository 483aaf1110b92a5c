"""A fleet battle's tables, as data."""

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import table
from starledger.domain.hex import charts as hex_charts
from starledger.domain.scenarios.fleet_battle.claims import PERCENTAGES


def tables() -> list[pb.RulesTable]:
    shares = ((condition, usual) for condition, (usual, *_) in PERCENTAGES.items())
    note = "Of an enemy ship's BPV. Each is a ruling, and these are the defaults."
    columns = ["Condition", "Percent"]
    return [*hex_charts.tables(), table("fleet-battle/shares", "Shares", columns, shares, note)]

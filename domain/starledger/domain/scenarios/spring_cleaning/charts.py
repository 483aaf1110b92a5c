"""Spring Cleaning's charts, as data."""

from collections.abc import Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import spans_from, table
from starledger.domain.game.contracts.scenario import SizeChart
from starledger.domain.hex import charts as hex_charts
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.size_factors import CHART, beside_100, source_of


def tables(rulings: Mapping[str, str], chart: SizeChart = CHART) -> list[pb.RulesTable]:
    classes, up_to, factors = chart
    smaller, larger = beside_100(chart)
    doubt = f" A ruling may make a BPV of 100 a {larger}." if smaller != larger else ""
    values = Rulings.of(rulings).values
    points = {craft: values[craft] for craft in ("shuttle", "fighter")}
    if not all(isinstance(each, int) for each in points.values()):  # A column is of one kind.
        points = {craft: Decimal(each) for craft, each in points.items()}
    return [
        *hex_charts.tables(),
        table(
            "spring-cleaning/size-classes",
            "Size classes",
            ["Class", "BPV"],
            zip(classes, spans_from([0, *(top + 1 for top in up_to)]), strict=True),
            f"{source_of(chart)}.{doubt}",
        ),
        table(
            "spring-cleaning/size-factors",
            "Size factors",
            ["Defender", *classes],
            ((name, *map(Decimal, row)) for name, row in zip(classes, factors, strict=True)),
            f"{source_of(chart)}. Each column is an attacker.",
        ),
        table("spring-cleaning/small-craft", "Small craft", ["Craft", "Points"], points.items()),
    ]

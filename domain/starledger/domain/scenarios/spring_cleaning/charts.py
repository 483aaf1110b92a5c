"""Spring Cleaning's charts, as data."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import spans_from, table
from starledger.domain.hex import charts as hex_charts
from starledger.domain.hex.ships.design import BANDS, TOP_BPV
from starledger.domain.scenarios.spring_cleaning.rulings import VALUES
from starledger.domain.scenarios.spring_cleaning.size_factors import CHART
from starledger.domain.scoring.values import usual_values


def tables() -> list[pb.RulesTable]:
    sizes = spans_from([0, *(top + 1 for top in TOP_BPV)])
    return [
        *hex_charts.tables(),
        table(
            "spring-cleaning/size-classes",
            "Size classes",
            ["Class", "BPV"],
            zip(BANDS, sizes, strict=True),
            "SG.521. A ruling may make a BPV of 100 a CL.",
        ),
        table(
            "spring-cleaning/size-factors",
            "Size factors",
            ["Defender", *BANDS],
            ((band, *map(Decimal, row)) for band, row in zip(BANDS, CHART.factors, strict=True)),
            "SG.521. Each column is an attacker.",
        ),
        table(
            "spring-cleaning/small-craft",
            "Small craft",
            ["Craft", "Points"],
            [(craft, usual_values(VALUES)[craft]) for craft in ("shuttle", "fighter")],
        ),
    ]

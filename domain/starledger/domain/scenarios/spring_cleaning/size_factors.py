"""SG.521: the size factor chart."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import SizeChart
from starledger.domain.hex.ships.design import BANDS, TOP_BPV

# A row for each defender, and a column for each attacker, both in the order of BANDS.
_CHART = """
    1     0.75  0.5   0.25  0     -0.25 -0.5  -1    -2
    1.25  1     0.75  0.5   0.25  0     -0.25 -0.5  -1.5
    1.5   1.25  1     0.75  0.5   0.25  0     -0.25 -1
    1.75  1.5   1.25  1     0.75  0.5   0.25  0     -0.5
    2     1.75  1.5   1.25  1     0.75  0.5   0.25  0
    2.5   2     1.75  1.5   1.25  1     0.75  0.5   0.25
    3.5   3     2.5   2     1.5   1.25  1     0.75  0.5
    5     4     3.25  2.75  2     1.5   1.25  1     0.75
    8     6     5     4.5   3.25  2     1.5   1.25  1
"""
CHART = SizeChart(BANDS, TOP_BPV, tuple(tuple(row.split()) for row in _CHART.strip().splitlines()))


def source_of(chart: SizeChart) -> str:
    return "SG.521" if chart == CHART else "The rules file's chart"


def beside_100(chart: SizeChart) -> tuple[str, str]:
    """The classes that bpv-100 chooses between. They are one, unless a class ends at 100."""
    smaller, larger = (chart.classes[bisect_left(chart.up_to, bpv)] for bpv in (100, 101))
    return smaller, larger


@dataclass(frozen=True, eq=False)
class Chart:
    """A size chart under the ruling bpv-100. It is quick to hash."""

    sizes: SizeChart
    hundred_goes_up: bool

    def size_class(self, bpv: int) -> int:
        return bisect_left(self.sizes.up_to, bpv + (bpv == 100 and self.hundred_goes_up))


chart_for = lru_cache(maxsize=256)(Chart)


@lru_cache(maxsize=1024)
def size_factor(attacker_bpv: int, defender_bpv: int, chart: Chart) -> pb.SizeFactor:
    """The message is shared, so copy it rather than change it."""
    column, row = chart.size_class(attacker_bpv), chart.size_class(defender_bpv)
    return pb.SizeFactor(
        attacker_bpv=attacker_bpv,
        attacker_class=chart.sizes.classes[column],
        defender_bpv=defender_bpv,
        defender_class=chart.sizes.classes[row],
        factor=chart.sizes.factors[row][column],
    )

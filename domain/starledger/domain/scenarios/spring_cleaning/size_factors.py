"""SG.521: the size factor chart."""

from bisect import bisect_left
from functools import lru_cache

from starledger import v1 as pb
from starledger.domain.hex.ships.design import BANDS, TOP_BPV
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings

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
FACTORS = [row.split() for row in _CHART.strip().splitlines()]


def _size_class(bpv: int, rulings: Rulings) -> int:
    return BANDS.index("CL") if bpv == 100 and rulings.hundred_is_cl else bisect_left(TOP_BPV, bpv)


@lru_cache(maxsize=1024)
def size_factor(attacker_bpv: int, defender_bpv: int, rulings: Rulings) -> pb.SizeFactor:
    """The message is shared, so copy it rather than change it."""
    column, row = _size_class(attacker_bpv, rulings), _size_class(defender_bpv, rulings)
    return pb.SizeFactor(
        attacker_bpv=attacker_bpv,
        attacker_class=BANDS[column],
        defender_bpv=defender_bpv,
        defender_class=BANDS[row],
        factor=FACTORS[row][column],
    )

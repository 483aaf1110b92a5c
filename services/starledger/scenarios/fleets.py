"""Choosing designs that add up to a size."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from starledger import v1 as pb
from starledger.common.refusal import bad_value

Design = TypeVar("Design", pb.HexDesign, pb.ThrustDesign)

MOST_POINTS = 10_000
FLEETS_TRIED = 24


def nearest(
    choices: Iterable[Sequence[Design]], sizes: Iterable[float], size_of: Callable[[Design], int]
) -> list[Design]:
    """A design for each size. What one is short of it, the next makes up."""
    chosen, owed = [], 0.0
    for designs, size in zip(choices, sizes, strict=True):
        owed += size
        chosen.append(min(designs, key=lambda each: abs(size_of(each) - owed)))
        owed -= size_of(chosen[-1])
    return chosen


def best_buy(
    yards: Sequence[Sequence[Design]],
    points: int,
    cost_of: Callable[[Design], int],
    random: Random,
    first: Sequence[Design] = (),
) -> list[Design]:
    """The dearest of some random fleets within the points, each from one yard."""
    least = min(cost_of(design) for yard in yards for design in yard)
    if not least <= points <= MOST_POINTS:
        message = f"A fleet can be suggested for {least} to {MOST_POINTS:,} points, not {points:,}."
        raise bad_value("points", message)
    yards = [yard for yard in yards if min(map(cost_of, yard)) <= points]

    def random_fleet() -> list[Design]:
        yard = random.choice(yards)
        leaders = [each for each in first if cost_of(each) <= points / 2]
        fleet = [random.choice(leaders)] if leaders else []
        left = points - sum(map(cost_of, fleet))
        while affordable := [each for each in yard if cost_of(each) <= left]:
            fleet.append(random.choice(affordable))
            left -= cost_of(fleet[-1])
        return fleet

    fleets = (random_fleet() for _ in range(FLEETS_TRIED))
    return max(fleets, key=lambda fleet: sum(map(cost_of, fleet)))

"""What a player's rolls were worth, against what fair dice give. docs/statistics.md has why."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import erfc, fsum, sqrt
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import count

EXACT_UP_TO = 60
"""Rolls. Beyond that, the normal curve is near enough, and much quicker."""
ORDINARY, REMARKABLE, RAREST = 0.3, 0.05, 1_000_000
_HAIR = 1e-9


class Odds(NamedTuple):
    chances: tuple[tuple[float, float], ...]
    """Each value that a roll can have, with its probability."""
    mean: float
    variance: float


def _added(
    so_far: Mapping[float, float], more: Sequence[tuple[float, float]]
) -> dict[float, float]:
    """The distribution of a sum. Values are whole or halves, so they add exactly."""
    sums = defaultdict[float, float](float)
    for value, chance in more:
        for earlier, its_chance in so_far.items():
            sums[earlier + value] += chance * its_chance
    return sums


@lru_cache(maxsize=4096)
def _odds(dice: int, sides: int, chart: tuple[float, ...]) -> Odds:
    totals: Mapping[float, float] = {0: 1}
    for _ in range(dice):
        totals = _added(totals, [(face, 1) for face in range(sides)])
    ways, throws = defaultdict[float, float](float), sides**dice
    for total, number in totals.items():
        ways[chart[int(total)]] += number
    mean = fsum(value * number for value, number in ways.items()) / throws
    variance = fsum((value - mean) ** 2 * number for value, number in ways.items()) / throws
    return Odds(tuple((value, number / throws) for value, number in ways.items()), mean, variance)


def odds_of(roll: pb.RollRow) -> Odds:
    return _odds(len(roll.faces), roll.sides, tuple(roll.chart))


class Fortune:
    """Some weighed rolls, added up."""

    def __init__(self) -> None:
        self._rolls = Counter[Odds]()
        self._value = 0.0

    def add(self, roll: pb.RollRow) -> None:
        self._rolls[odds_of(roll)] += 1
        self._value += roll.value

    def luck(self, player: str, purpose: str = "") -> pb.Luck:
        expected = fsum(odds.mean * number for odds, number in self._rolls.items())
        deviation = sqrt(fsum(odds.variance * number for odds, number in self._rolls.items()))
        luck = pb.Luck(
            player=player,
            purpose=purpose,
            rolls=self._rolls.total(),
            value=self._value,
            expected=round(expected, 9),
            luck=round(self._value - expected, 9) or 0,
            deviation=round(deviation, 9),
            chance=float(f"{self._chance(expected, deviation):.9g}"),
        )
        luck.text = _told(luck)
        return luck

    def _chance(self, expected: float, deviation: float) -> float:
        distance = abs(self._value - expected)
        if self._rolls.total() > EXACT_UP_TO and deviation:
            return erfc(max(0, distance - 0.5) / deviation / sqrt(2))
        sums: Mapping[float, float] = {0: 1}
        for odds in self._rolls.elements():
            sums = _added(sums, odds.chances)
        return min(1, fsum(p for x, p in sums.items() if abs(x - expected) >= distance - _HAIR))


def _figure(number: float) -> str:
    return f"{round(number, 1) or 0:,.1f}".removesuffix(".0")


def _how_often(chance: float) -> str:
    if chance > 0.5:
        return "more often than not"
    if chance < 1 / RAREST:
        return "less than once in a million times"
    return f"about 1 time in {float(f'{round(1 / chance):.2g}'):,.0f}"


def _told(luck: pb.Luck) -> str:
    verdict = "had ordinary luck"
    if luck.chance < ORDINARY:
        degree = "very" if luck.chance < REMARKABLE else "a little"
        verdict = f"was {degree} {'lucky' if luck.luck > 0 else 'unlucky'}"
    rolls = count(luck.rolls, "roll") + (f" for {luck.purpose}" if luck.purpose else "")
    return (
        f"{luck.player} {verdict}: {rolls} came to {_figure(luck.value)}, against "
        f"{_figure(luck.expected)} expected. Fair dice are that far out, one way or the other, "
        f"{_how_often(luck.chance)}."
    )

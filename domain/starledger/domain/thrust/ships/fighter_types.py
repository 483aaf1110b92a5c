"""More Thrust's types of fighter, at Fleet Book 1's prices."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Any

from starledger import v1 as pb

Chart = Sequence[int]
"""What a die scores, by its face."""


class Arms(Enum):
    """What fighters have for use against ships."""

    NONE = auto()
    BEAMS = auto()
    TORPEDOES = auto()


@dataclass(frozen=True)
class Fighters:
    """Standard ones, unless it says otherwise."""

    points: int = 18
    """For a group of six."""
    reach: int = 24
    endurance: int = 6
    arms: Arms = Arms.BEAMS
    strafing_bonus: int = 0
    dogfight: Chart = (0, 0, 0, 1, 1, 2)
    dogfight_bonus: int = 0
    heavy: bool = False

    def meeting(self, kills: Chart) -> Chart:
        """What point defence or fighters score against them. A 4 is stopped as by a screen."""
        return (*kills[:3], 0, *kills[4:]) if self.heavy else kills

    def against(self, foe: "Fighters") -> Chart:
        return with_bonus(foe.meeting(self.dogfight), self.dogfight_bonus)


STANDARD = Fighters()
FAST = "fast"
_ONLY_ON_A_SIX = (0, 0, 0, 0, 0, 1)

TYPES: Mapping[str, Mapping[str, Any]] = {
    FAST: {"points": 24, "reach": 36},
    "long-range": {"points": 24, "endurance": 9},
    "heavy": {"points": 30, "heavy": True},
    "interceptor": {"points": 18, "arms": Arms.NONE, "dogfight_bonus": 1},
    "attack": {"points": 24, "arms": Arms.BEAMS, "strafing_bonus": 1, "dogfight": _ONLY_ON_A_SIX},
    "torpedo": {"points": 36, "arms": Arms.TORPEDOES, "dogfight": _ONLY_ON_A_SIX},
}
"""How each differs from the standard."""
ROLES = tuple(name for name, changes in TYPES.items() if "arms" in changes)
"""A group has at most one of these, and any of the other types."""


def with_bonus(chart: Chart, bonus: int) -> Chart:
    """For dice that each have so much added."""
    return (*chart[bonus:], *[chart[-1]] * bonus)


def named(types: Iterable[str], *, fast: bool) -> tuple[str, ...]:
    """Hangars and groups have a flag of their own for being fast."""
    return (FAST, *types) if fast else tuple(types)


def types_in(hangar: pb.ThrustSystem) -> tuple[str, ...]:
    return named(hangar.fighter_types, fast=hangar.improved)


@cache
def fighters_of(types: tuple[str, ...]) -> Fighters:
    """Each type adds what it costs above the standard."""
    fighters = STANDARD
    for changes in map(TYPES.__getitem__, types):
        points = fighters.points + changes["points"] - STANDARD.points
        fighters = replace(fighters, **{**changes, "points": points})
    return fighters

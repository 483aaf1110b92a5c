"""The kinds of weapon, and the types of drone."""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple


class Family(Enum):
    PHASER = auto()
    PHOTON = auto()
    DISRUPTOR = auto()
    FUSION = auto()
    HELLBORE = auto()
    PLASMA = auto()
    RACK = auto()
    ANTI_DRONE = auto()
    WEB = auto()


TORPEDOES = (Family.PHOTON, Family.DISRUPTOR, Family.FUSION, Family.PLASMA)
"""What a Torp hit destroys."""
DRONE_WEAPONS = (Family.RACK, Family.ANTI_DRONE, Family.HELLBORE, Family.WEB)
"""What a Drone hit destroys."""
HEAVY = (*TORPEDOES, Family.HELLBORE, Family.WEB)
SEEKING = (Family.RACK, Family.PLASMA)


class Kind(NamedTuple):
    family: Family
    tag: str
    """The start of its name on a sheet."""
    repair: int
    """Points of continuous repair."""
    shot: Fraction = Fraction(0)
    """For a phaser: the energy of one shot."""
    per_turn: int = 1
    spaces: int = 0
    """For a rack."""


# From the least valuable to the most.
KINDS = {
    "anti-drone": Kind(Family.ANTI_DRONE, "add", 3),
    "phaser-3": Kind(Family.PHASER, "ph", 2, Fraction(1, 2)),
    "phaser-2": Kind(Family.PHASER, "ph", 4, Fraction(1)),
    "rack-a": Kind(Family.RACK, "rack", 3, spaces=4),
    "rack-c": Kind(Family.RACK, "rack", 3, per_turn=2, spaces=4),
    "rack-b": Kind(Family.RACK, "rack", 3, spaces=6),
    "phaser-g": Kind(Family.PHASER, "ph", 6, Fraction(1, 4), per_turn=4),
    "phaser-1": Kind(Family.PHASER, "ph", 5, Fraction(1)),
    "fusion": Kind(Family.FUSION, "fusion", 6),
    "plasma-f": Kind(Family.PLASMA, "plasma", 8),
    "disruptor": Kind(Family.DISRUPTOR, "disruptor", 8),
    "photon": Kind(Family.PHOTON, "photon", 8),
    "phaser-4": Kind(Family.PHASER, "ph", 10, Fraction(2)),
    "plasma-g": Kind(Family.PLASMA, "plasma", 10),
    "web-caster": Kind(Family.WEB, "caster", 10),
    "hellbore": Kind(Family.HELLBORE, "hellbore", 10),
    "plasma-s": Kind(Family.PLASMA, "plasma", 10),
    "plasma-r": Kind(Family.PLASMA, "plasma", 10),
}
WORTH = {kind: place for place, kind in enumerate(KINDS)}


class Drone(NamedTuple):
    speed: int
    turns: int
    warhead: int
    toughness: int
    """The damage that kills it."""
    spaces: Fraction
    self_guiding: bool = False
    warhead_on_pf: int = 0
    warhead_on_craft: int = 0
    """Where they differ."""


_STANDARD = {
    "I": Drone(8, 3, 12, 4, Fraction(1)),
    "II": Drone(12, 2, 12, 4, Fraction(1)),
    "III": Drone(12, 25, 12, 4, Fraction(1), self_guiding=True),
    "IV": Drone(8, 3, 24, 6, Fraction(2)),
    "V": Drone(12, 2, 24, 6, Fraction(2)),
    "VI": Drone(12, 1, 2, 3, Fraction(1, 2), warhead_on_pf=4, warhead_on_craft=8),
}
_ENGINES = {"M": 20, "F": 32}
DRONES = {
    **_STANDARD,
    **{
        f"{name}-{engine}": drone._replace(speed=speed)
        for name, drone in _STANDARD.items()
        for engine, speed in _ENGINES.items()
    },
    "CADET": Drone(32, 3, 6, 4, Fraction(1)),
}
USUAL_DRONE, CADET_DRONE = "I-M", "CADET"

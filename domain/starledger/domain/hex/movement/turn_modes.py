"""Turn modes: how many hexes a unit must fly straight before it may turn."""

from bisect import bisect_right

from starledger import v1 as pb
from starledger.common.words import fold
from starledger.domain.hex.ships.design import CRAFT

# For each category, the speeds at which turn modes 1, 2, 3 and so on begin.
CATEGORIES = {
    "AA": (2, 9, 17, 25),
    "A": (2, 7, 13, 20, 27),
    "B": (2, 6, 11, 16, 22, 29),
    "C": (2, 5, 10, 15, 21, 28),
    "D": (2, 5, 9, 13, 18, 25),
    "E": (2, 4, 7, 11, 15, 21, 30),
    "F": (2, 4, 6, 10, 14, 18, 24, 30),
}
CRAFT_SPEEDS = (1, 12, 24)
# The speed at which a cadet-scale ship's turn mode becomes 2.
CADET_THRESHOLDS = {"AA": 9, "A": 9, "B": 9, "C": 8, "D": 7, "E": 7, "F": 7}
# The fast-play text gives its thresholds by navy. They are those of these categories.
NAVIES = {
    "federation": "D",
    "fed": "D",
    "gorn": "D",
    "romulan": "D",
    "kzinti": "C",
    "klingon": "B",
    "tholian": "B",
    "orion": "A",
}


def turn_mode(design: pb.HexDesign, speed: int) -> int:
    if design.size_class == CRAFT:
        return bisect_right(CRAFT_SPEEDS, speed)
    if design.cadet:
        return bisect_right((2, easy_threshold(design)), speed)
    return bisect_right(CATEGORIES[design.turn_mode], speed)


def easy_threshold(design: pb.HexDesign) -> int:
    """With easy turns, the speed from which a ship may turn only after it moves."""
    words = (word.removesuffix("s") for word in fold(design.navy).split())
    category = next((NAVIES[word] for word in words if word in NAVIES), design.turn_mode)
    return CADET_THRESHOLDS[category] if design.cadet else CATEGORIES[category][2]

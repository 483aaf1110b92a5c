"""Charts typed as they are printed, and the referee's reading of them."""

import re

from starledger import v1 as pb
from starledger.domain.hex.fire.shots import Aim, Sight, outcomes
from starledger.domain.hex.ships.weapon_kinds import KINDS


def rows(text):
    """Cells are separated by two or more spaces."""
    return [re.split(r" {2,}", line.strip()) for line in text.strip().splitlines()]


def span(cell):
    """The numbers in "5", "6-8" or "25+", where 31 is the top speed."""
    first, _, last = cell.replace("+", "-31").partition("-")
    return range(int(first), int(last or first) + 1)


def columns(text):
    """For each range in the top row, the cells beneath it. The first column is labels."""
    _, *cells = zip(*rows(text), strict=True)
    return {distance: under for heading, *under in cells for distance in span(heading)}


def faces(cell):
    return [] if cell == "-" else [int(each) for each in cell.split()]


def hit_or_miss(highest, damage, dice=1):
    """By roll, the damage of a weapon that hits on `highest` or less."""
    if "-" in (highest, damage):
        return []
    return [int(damage) * (roll <= int(highest)) for roll in range(dice, 6 * dice + 1)]


def damage_by_roll(kind, distance, load=pb.LOAD_UNSPECIFIED, target="ship", **aim):
    """With a lock-on and a sound scanner. It is empty if the shot cannot be made."""
    seen = Sight(range=distance, effective=distance, bearing=0, what=target, ecm=0)
    return list(outcomes(Aim(KINDS[kind], load, **aim), seen).values())

"""How many boarding factors a ship has of its own."""

from starledger import v1 as pb
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.design import crew_factors, crew_left

WARSHIP_BOXES, MERCHANT_BOXES = 4, 10
"""The hull boxes that make a boarding factor, in More Thrust."""


def troops(design: pb.ThrustDesign, house: HouseRules, boxes_lost: int = 0) -> int:
    """Without its marines. By the hull, a ship that is still there has at least one."""
    if not house.boarders_by_hull:
        crew = crew_left(design, boxes_lost) if boxes_lost else crew_factors(design)
        return house.factors_per_crew * crew
    boxes = design.hull - boxes_lost
    return max(boxes // (MERCHANT_BOXES if design.merchant else WARSHIP_BOXES), min(boxes, 1))


def boarding_factors(design: pb.ThrustDesign, house: HouseRules) -> int:
    """As it is mustered."""
    return troops(design, house) + design.marines

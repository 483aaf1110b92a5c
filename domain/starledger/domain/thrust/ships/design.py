"""What is on a Full Thrust ship's sheet."""

from enum import StrEnum
from itertools import accumulate

from starledger import v1 as pb


class Kind(StrEnum):
    BEAM = "beam"
    TORPEDO = "torpedo"
    NEEDLE = "needle"
    SUBMUNITION = "submunition"
    LAUNCHER = "launcher"
    MAGAZINE = "magazine"
    RACK = "rack"
    WAVE_GUN = "wave-gun"
    PDS = "pds"
    ADFC = "adfc"
    FIRECON = "firecon"
    SCREEN = "screen"
    HANGAR = "hangar"
    CLOAK = "cloak"
    SENSORS = "sensors"
    ECM = "ecm"
    FTL = "ftl"
    HOLD = "hold"
    K_GUN = "k-gun"
    SCATTERGUN = "scattergun"
    MKP = "mkp"
    PULSER = "pulser"
    PLASMA_BOLT = "plasma-bolt"
    SHROUD = "shroud"
    INERT = "inert"


class Setting(StrEnum):
    """A pulser's, for a whole game."""

    CLOSE = "close"
    MEDIUM = "medium"
    LONG = "long"


ONE_SHOT = (Kind.SUBMUNITION, Kind.RACK, Kind.SCATTERGUN, Kind.MKP)
CLASSED = (Kind.BEAM, Kind.K_GUN, Kind.PLASMA_BOLT)
"""The weapons whose rating is a class."""

DRIVE = "drive"
BRIDGE, LIFE_SUPPORT, POWER_CORE = CORE_SYSTEMS = ("bridge", "life-support", "power-core")
"""With the drive, the systems that every ship has and no design lists."""

ARCS = ("F", "FS", "AS", "A", "AP", "FP")
"""Clockwise from the bow."""

USUAL_ROWS = 4
FIGHTERS_IN_A_GROUP = 6


def system_names(design: pb.ThrustDesign) -> list[str]:
    return [DRIVE, *CORE_SYSTEMS, *(system.name for system in design.systems)]


def stages_of(system: str) -> int:
    """How many times it can be lost."""
    return 2 if system == DRIVE else 1


def thrusts_by_hits(design: pb.ThrustDesign) -> tuple[int, int, int]:
    """With a whole drive, after one hit on it, and after two."""
    return design.thrust, design.thrust // 2, 0


def armour_layers(design: pb.ThrustDesign) -> list[int]:
    """The boxes of each, the innermost first. There is always one."""
    return design.armour_layers[:] or [design.armour]


def hull_rows(design: pb.ThrustDesign) -> list[int]:
    """As equal as may be, the longer first. A tiny hull has empty rows."""
    rows = design.rows or USUAL_ROWS
    length, longer = divmod(design.hull, rows)
    return [length + (row < longer) for row in range(rows)]


def rows_completed(design: pb.ThrustDesign, boxes_lost: int) -> int:
    return sum(end <= boxes_lost for end in accumulate(hull_rows(design)))


def crew_factors(design: pb.ThrustDesign) -> int:
    return -(-design.mass // (50 if design.merchant else 20))


def crew_marks(design: pb.ThrustDesign) -> list[int]:
    """The hull box, from 1, with which each crew factor dies."""
    crew = crew_factors(design)
    step = -(-design.hull // crew)
    return [min(mark * step, design.hull) for mark in range(1, crew + 1)]


def crew_left(design: pb.ThrustDesign, boxes_lost: int) -> int:
    return sum(box > boxes_lost for box in crew_marks(design))


def has_tug_drive(design: pb.ThrustDesign) -> bool:
    return any(system.kind == Kind.FTL and system.rating for system in design.systems)


def towing_thrust(thrust: int, tug_mass: int, towed_mass: int) -> int:
    return thrust * tug_mass // (tug_mass + towed_mass)

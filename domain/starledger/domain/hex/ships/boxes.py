"""The kinds of box on a ship's sheet, weapons aside."""

from enum import StrEnum


class Box(StrEnum):
    LEFT_WARP = "left-warp"
    CENTRE_WARP = "centre-warp"
    RIGHT_WARP = "right-warp"
    IMPULSE = "impulse"
    APR = "apr"
    AWR = "awr"
    BATTERY = "battery"
    BRIDGE = "bridge"
    FLAG_BRIDGE = "flag-bridge"
    EMERGENCY_BRIDGE = "emergency-bridge"
    AUXILIARY_CONTROL = "auxiliary-control"
    SECURITY = "security"
    FORWARD_HULL = "forward-hull"
    CENTRE_HULL = "centre-hull"
    AFT_HULL = "aft-hull"
    CARGO = "cargo"
    LAB = "lab"
    TRANSPORTER = "transporter"
    TRACTOR = "tractor"
    SHUTTLE = "shuttle"
    PROBE = "probe"
    ARMOUR = "armour"
    EXCESS = "excess"
    PACK = "booster-pack"
    UIM = "uim"
    DERFACS = "derfacs"
    # A design gives the rest in fields of their own.
    SENSOR = "sensor"
    SCANNER = "scanner"
    DAMAGE_CONTROL = "damage-control"
    INERT = "inert"


WARP = (Box.LEFT_WARP, Box.RIGHT_WARP, Box.CENTRE_WARP)
HULL = (Box.FORWARD_HULL, Box.AFT_HULL, Box.CENTRE_HULL)
CONTROL = (Box.BRIDGE, Box.FLAG_BRIDGE, Box.EMERGENCY_BRIDGE, Box.AUXILIARY_CONTROL)
TRACKS = (Box.SENSOR, Box.SCANNER, Box.DAMAGE_CONTROL)
AIDS = (Box.UIM, Box.DERFACS)
"""For disruptors. No roll for damage falls on these."""
COUNTED = tuple(box for box in Box if box not in (*TRACKS, Box.INERT))
"""Those that a design's `boxes` may name."""
INTERIOR = tuple(
    box for box in Box if box not in (*TRACKS, Box.ARMOUR, Box.EXCESS, Box.PACK, *AIDS)
)

SHIELDS = tuple(f"shield-{number}" for number in range(1, 7))

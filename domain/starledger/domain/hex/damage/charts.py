"""The three damage allocation charts. A row is read from the left, and ends in excess damage."""

import re
from typing import NamedTuple

from starledger.domain.hex.ships.boxes import HULL, INTERIOR, WARP, Box
from starledger.domain.hex.ships.design import Design


class Cell(NamedTuple):
    system: str
    once: bool
    """Whether it can score only once in a volley."""


class Chart(NamedTuple):
    dice: int
    rows: dict[int, tuple[Cell, ...]]


def _chart(dice: int, text: str) -> Chart:
    rows = (re.findall(r"([\w-]+)(\*?)", line) for line in text.strip().splitlines())
    cells = (tuple(Cell(system, bool(star)) for system, star in row) for row in rows)
    return Chart(dice, dict(enumerate(cells, dice)))


STANDARD = _chart(
    2,
    """
    Bridge* Flag* Sensor* DamCon* AHull* LWarp Trans Tractor Shuttle Lab FHull RWarp
    Drone* Phaser* Impulse LWarp RWarp AHull Shuttle DamCon* CWarp Lab Battery Phaser
    Phaser* Trans* RWarp Impulse FHull AHull LWarp APR Lab Trans Probe CWarp
    RWarp* AHull Cargo Battery Shuttle Torp* LWarp Impulse RWarp Tractor Probe Weapon
    FHull Impulse Lab LWarp Sensor* Tractor Shuttle RWarp Phaser Trans Battery Weapon
    Cargo FHull Battery CWarp Shuttle APR Lab Phaser Warp Probe AHull Weapon
    AHull APR Shuttle RWarp Scanner* Tractor Lab LWarp Phaser Trans Battery Weapon
    LWarp* FHull Cargo Battery Lab Drone* RWarp Impulse LWarp Tractor Probe Weapon
    Phaser* Tractor* LWarp Impulse AHull FHull RWarp APR Lab Trans Probe CWarp
    Torp* Phaser* Impulse RWarp LWarp FHull Tractor DamCon* CWarp Lab Battery Phaser
    Aux* Emer* Scanner* Probe* FHull* RWarp Trans Shuttle Tractor Lab AHull LWarp
    """,
)
CADET = _chart(
    1,
    """
    Hull   Engine Other  Weapon
    Hull   Other  Weapon Engine
    Engine Hull   Other  Weapon
    Other  Engine Weapon Hull
    Weapon Hull   Other  Engine
    Other  Weapon Engine Hull
    """,
)
PF = _chart(
    1,
    """
    Hull CWarp   LWarp RWarp   Any
    Hull LWarp   CWarp Impulse Any
    Hull RWarp   CWarp Impulse Any
    Hull Battery APR   Bridge  Any
    Hull A       B     C       Any
    Hull B       A     C       Any
    """,
)

# The boxes that a hit can fall on, where the first that is left must take it.
IN_ORDER: dict[str, tuple[Box, ...]] = {
    "Bridge": (Box.BRIDGE,),
    "Flag": (Box.FLAG_BRIDGE, Box.SECURITY),
    "Emer": (Box.EMERGENCY_BRIDGE,),
    "Aux": (Box.AUXILIARY_CONTROL,),
    "Sensor": (Box.SENSOR,),
    "Scanner": (Box.SCANNER,),
    "DamCon": (Box.DAMAGE_CONTROL,),
    "FHull": (Box.FORWARD_HULL, Box.CENTRE_HULL),
    "AHull": (Box.AFT_HULL, Box.CENTRE_HULL),
    "LWarp": (Box.LEFT_WARP,),
    "RWarp": (Box.RIGHT_WARP,),
    "CWarp": (Box.CENTRE_WARP,),
    "Impulse": (Box.IMPULSE,),
    "Battery": (Box.BATTERY,),
    "Cargo": (Box.CARGO, Box.INERT),
    "Lab": (Box.LAB,),
    "Trans": (Box.TRANSPORTER,),
    "Tractor": (Box.TRACTOR,),
    "Shuttle": (Box.SHUTTLE,),
    "Probe": (Box.PROBE,),
    "Excess": (Box.EXCESS, Box.CARGO),
}
# Where the owner chooses. Without a default of theirs, the first that is left goes.
BY_CHOICE: dict[str, tuple[Box, ...]] = {
    "APR": (Box.APR, Box.AWR),
    "Hull": (Box.CARGO, Box.INERT, *HULL),
    "Other": (Box.LAB, Box.SHUTTLE, Box.TRANSPORTER, Box.BATTERY, Box.APR, Box.AWR),
    "Any": tuple(reversed(INTERIOR)),
}
# Likewise, but the largest goes.
ENGINES: dict[str, tuple[Box, ...]] = {"Warp": WARP, "Engine": (*WARP, Box.IMPULSE)}


def chart_for(design: Design) -> Chart:
    return CADET if design.cadet else PF if design.is_pf else STANDARD

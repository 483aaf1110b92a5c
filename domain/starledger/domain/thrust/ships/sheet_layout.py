"""What the rules make of a design, for those who draw its sheet."""

from starledger import v1 as pb
from starledger.domain.thrust.damage.hull import threshold
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.missiles import Launcher
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE, reach
from starledger.domain.thrust.ships.design import Kind, crew_marks, hull_rows


def layout_of(design: pb.ThrustDesign) -> pb.ThrustLayout:
    """The design must have been checked."""
    layout = pb.ThrustLayout(crew_marks=crew_marks(design))
    for row, boxes in enumerate(filter(None, hull_rows(design)), 1):
        layout.rows.add(boxes=boxes, fails_on=threshold(row))
    layout.rows[-1].fails_on = 0
    fitted = {system.name: system for system in design.systems}
    for name, system in fitted.items():
        if system.kind in DIRECT_FIRE:
            layout.ranges[name] = reach(system)
        elif system.kind in (Kind.LAUNCHER, Kind.RACK):
            layout.ranges[name] = Launcher(system, fitted.get(system.magazine, system), 0).reach
        elif system.kind == Kind.WAVE_GUN:
            layout.ranges[name] = wave_gun.REACH
    return layout

"""What the rules make of a design, for those who draw its sheet."""

from starledger import v1 as pb
from starledger.domain.thrust.damage.hull import threshold
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.missiles import LAUNCHERS, Launcher
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE, reach
from starledger.domain.thrust.ships.design import (
    Kind,
    crew_marks,
    has_tug_drive,
    hull_rows,
    thrusts_by_hits,
)
from starledger.domain.thrust.ships.system_words import described

_WEAPONS = (
    *(Kind.BEAM, Kind.TORPEDO, Kind.NEEDLE, Kind.SUBMUNITION, Kind.WAVE_GUN),
    *(Kind.K_GUN, Kind.MKP, Kind.SCATTERGUN, Kind.PULSER, Kind.PLASMA_BOLT),
    *(Kind.LAUNCHER, Kind.MAGAZINE, Kind.RACK, Kind.HANGAR),
)
_PANELS = {
    "Weapons": _WEAPONS,
    "Systems": tuple(kind for kind in Kind if kind not in (*_WEAPONS, Kind.INERT)),
    "Inert: these only take hits": (Kind.INERT,),
}


def _panel(design: pb.ThrustDesign, title: str) -> pb.SheetPanel:
    alike: dict[str, list[str]] = {}
    for system in (each for kind in _PANELS[title] for each in design.systems if each.kind == kind):
        line = described(system) + f": {system.label}" * bool(system.label)
        alike.setdefault(line, []).append(system.name)
    lines = (pb.SheetLine(text=text, systems=names) for text, names in alike.items())
    return pb.SheetPanel(title=title, lines=lines)


def layout_of(design: pb.ThrustDesign) -> pb.ThrustLayout:
    """The design must have been checked."""
    layout = pb.ThrustLayout(
        crew_marks=crew_marks(design),
        panels=(_panel(design, title) for title in _PANELS),
        thrusts=thrusts_by_hits(design),
        tug=has_tug_drive(design),
    )
    for row, boxes in enumerate(filter(None, hull_rows(design)), 1):
        layout.rows.add(boxes=boxes, fails_on=threshold(row))
    layout.rows[-1].fails_on = 0
    fitted = {system.name: system for system in design.systems}
    for name, system in fitted.items():
        if system.kind in DIRECT_FIRE:
            layout.ranges[name] = reach(system)
        elif system.kind in LAUNCHERS:
            layout.ranges[name] = Launcher(system, fitted.get(system.magazine, system), 0).reach
        elif system.kind == Kind.WAVE_GUN:
            layout.ranges[name] = wave_gun.REACH
    return layout

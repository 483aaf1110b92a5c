"""A Full Thrust ship's sheet, drawn in ASCII so that any terminal or printer can show it."""

import textwrap
from collections.abc import Iterable, Iterator

from starledger import v1 as pb
from starledger.cli.render.sheet_lines import (
    MARKED,
    WHOLE,
    banner,
    fives,
    labelled,
    left,
    sheet,
    wrapped,
)
from starledger.common.words import count
from starledger.domain.thrust.ships.design import (
    BRIDGE,
    CORE_SYSTEMS,
    DRIVE,
    LIFE_SUPPORT,
    POWER_CORE,
    Kind,
    crew_factors,
    crew_left,
    has_tug_drive,
)
from starledger.domain.thrust.ships.sheet_layout import layout_of
from starledger.formats.thrust_file.lines import described

_CREW = "*"
_BOXES_MARGIN, _SYSTEMS_MARGIN = 22, 34
_WEAPONS = (
    *(Kind.BEAM, Kind.TORPEDO, Kind.NEEDLE, Kind.SUBMUNITION, Kind.WAVE_GUN),
    *(Kind.LAUNCHER, Kind.MAGAZINE, Kind.RACK, Kind.HANGAR),
)
_SECTIONS = {
    "Weapons": _WEAPONS,
    "Systems": tuple(kind for kind in Kind if kind not in (*_WEAPONS, Kind.INERT)),
    "Inert: these only take hits": (Kind.INERT,),
}


def draw(design: pb.ThrustDesign, condition: pb.Condition | None = None, title: str = "") -> str:
    """The sheet of a checked design, with any damage crossed out. `title` is the ship's name."""
    marks = pb.Condition(lost=design.damaged) if condition is None else condition
    sections: dict[str, Iterable[str]] = {f"Hull: {_CREW} is a crew factor": _hull(design, marks)}
    for name, kinds in _SECTIONS.items():
        fitted = [each for kind in kinds for each in design.systems if each.kind == kind]
        sections[name] = _systems(fitted, marks)
    sections["Drive and core"] = _core(marks)
    return sheet(_heading(design, marks, title), sections)


def _heading(design: pb.ThrustDesign, marks: pb.Condition, title: str) -> Iterator[str]:
    name = f"{title}, {design.name} class" if title else design.name
    yield from banner(name + f" ({design.type})" * bool(design.type), count(design.points, "point"))
    if design.stand_in:
        yield "A stand-in: the design is Starledger's own, and the name only a label."
    yield from wrapped(design.note)
    thrust = (design.thrust, design.thrust // 2, 0)[marks.lost[:].count(DRIVE)]
    crew = crew_factors(design)
    figures = (
        f"Mass {design.mass}",
        f"Thrust {left(design.thrust, design.thrust - thrust)}",
        f"Hull {left(design.hull, marks.hull)}",
        f"Crew {left(crew, crew - crew_left(design, marks.hull))}",
    )
    traits = {
        f"Marines {design.marines}": design.marines,
        f"Extra damage control {design.damage_control}": design.damage_control,
        "Merchant": design.merchant,
        "Tug": has_tug_drive(design),
        "Advanced drive": design.advanced_drive,
        "Arcs turned 30 degrees clockwise": design.turned_arcs,
    }
    yield from wrapped("   ".join((*figures, *(trait for trait, has in traits.items() if has))))


def _hull(design: pb.ThrustDesign, marks: pb.Condition) -> Iterator[str]:
    if design.armour:
        yield from labelled("Armour", fives(design.armour, marks.armour), _BOXES_MARGIN, " ")
    layout, first = layout_of(design), 1
    crew = layout.crew_marks
    for row, each in enumerate(layout.rows):
        numbers = range(first, first + each.boxes)
        first += each.boxes
        boxes = (MARKED if n <= marks.hull else _CREW if n in crew else WHOLE for n in numbers)
        check = f"check {each.fails_on}{'+' * bool(row)}" if each.fails_on else "destroyed"
        drawn = textwrap.wrap("".join(boxes), 5)
        yield from labelled(f"Row {row + 1}, {check}", drawn, _BOXES_MARGIN, " ")


def _box(name: str, marks: pb.Condition, state: str = "") -> str:
    lost = marks.lost[:].count(name)
    mark = "/" if name == DRIVE and lost == 1 else MARKED if lost else " "
    state = "beyond repair" if name in marks.wrecked else state
    return f"[{mark}] {name}" + f" ({state})" * bool(state)


def _state(system: pb.ThrustSystem, marks: pb.Condition) -> str:
    if spent := marks.spent.get(system.name):
        return f"{system.rating - spent} left" if system.rating else "fired"
    charge = marks.charges.get(system.name)
    return f"charge {charge}" if charge else ""


def _systems(systems: Iterable[pb.ThrustSystem], marks: pb.Condition) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for system in systems:
        line = described(system) + f": {system.label}" * bool(system.label)
        alike.setdefault(line, []).append(_box(system.name, marks, _state(system, marks)))
    for line, boxes in alike.items():
        yield from labelled(line, boxes, _SYSTEMS_MARGIN, "  ")


def _core(marks: pb.Condition) -> Iterator[str]:
    bridge, life = marks.bridge_turns, marks.life_support_turns
    states = {
        BRIDGE: f"out for {count(bridge, 'turn')}" if bridge else "",
        LIFE_SUPPORT: f"fails in {count(life, 'turn')}" if life else "",
        POWER_CORE: "dumped" if marks.core_dumped else "",
    }
    boxes = (_box(name, marks, states.get(name, "")) for name in (DRIVE, *CORE_SYSTEMS))
    return filter(str.strip, labelled("", boxes, 0, "  "))

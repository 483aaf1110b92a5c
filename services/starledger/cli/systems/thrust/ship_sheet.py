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

_CREW = "*"
_BOXES_MARGIN, _SYSTEMS_MARGIN = 22, 34
_DRIVE = "drive"


def draw(
    design: pb.ThrustDesign,
    layout: pb.ThrustLayout,
    condition: pb.Condition | None = None,
    title: str = "",
) -> str:
    """With any damage crossed out. `title` is the ship's name."""
    marks = pb.Condition(lost=design.damaged) if condition is None else condition
    sections: dict[str, Iterable[str]] = {
        f"Hull: {_CREW} is a crew factor": _hull(design, layout, marks),
        **{panel.title: _systems(design, panel, marks) for panel in layout.panels},
        "Drive and core": _core(marks),
    }
    return sheet(_heading(design, layout, marks, title), sections)


def _heading(
    design: pb.ThrustDesign, layout: pb.ThrustLayout, marks: pb.Condition, title: str
) -> Iterator[str]:
    name = f"{title}, {design.name} class" if title else design.name
    yield from banner(name + f" ({design.type})" * bool(design.type), count(design.points, "point"))
    if design.stand_in:
        yield "A stand-in: the design is Starledger's own, and the name only a label."
    yield from wrapped(design.note)
    thrust = layout.thrusts[marks.lost[:].count(_DRIVE)]
    crew = layout.crew_marks
    figures = (
        f"Mass {design.mass}",
        f"Thrust {left(design.thrust, design.thrust - thrust)}",
        f"Hull {left(design.hull, marks.hull)}",
        f"Crew {left(len(crew), sum(box <= marks.hull for box in crew))}",
    )
    traits = {
        f"Marines {design.marines}": design.marines,
        f"Extra damage control {design.damage_control}": design.damage_control,
        "Merchant": design.merchant,
        "Tug": layout.tug,
        "Advanced drive": design.advanced_drive,
        "Arcs turned 30 degrees clockwise": design.turned_arcs,
    }
    yield from wrapped("   ".join((*figures, *(trait for trait, has in traits.items() if has))))


def _hull(design: pb.ThrustDesign, layout: pb.ThrustLayout, marks: pb.Condition) -> Iterator[str]:
    lost = marks.armour_layers[:] or [0] * len(design.armour_layers)
    for layer, size in reversed(list(enumerate(design.armour_layers))):
        yield from labelled(
            f"Armour, layer {layer + 1}", fives(size, lost[layer]), _BOXES_MARGIN, " "
        )
    if design.armour and not design.armour_layers:
        yield from labelled("Armour", fives(design.armour, marks.armour), _BOXES_MARGIN, " ")
    crew, first = layout.crew_marks, 1
    for row, each in enumerate(layout.rows):
        numbers = range(first, first + each.boxes)
        first += each.boxes
        boxes = (MARKED if n <= marks.hull else _CREW if n in crew else WHOLE for n in numbers)
        check = f"check {each.fails_on}{'+' * bool(row)}" if each.fails_on else "destroyed"
        drawn = textwrap.wrap("".join(boxes), 5)
        yield from labelled(f"Row {row + 1}, {check}", drawn, _BOXES_MARGIN, " ")


def _box(name: str, marks: pb.Condition, state: str = "") -> str:
    lost = marks.lost[:].count(name)
    mark = "/" if name == _DRIVE and lost == 1 else MARKED if lost else " "
    state = "beyond repair" if name in marks.wrecked else state
    return f"[{mark}] {name}" + f" ({state})" * bool(state)


def _state(system: pb.ThrustSystem, marks: pb.Condition) -> str:
    if system.name in marks.disarmed:
        return f"{system.rating - marks.spent[system.name]} left, torpedoes fired"
    if spent := marks.spent.get(system.name):
        return f"{system.rating - spent} left" if system.rating else "fired"
    charge = marks.charges.get(system.name)
    return f"charge {charge}" if charge else ""


def _systems(design: pb.ThrustDesign, panel: pb.SheetPanel, marks: pb.Condition) -> Iterator[str]:
    fitted = {system.name: system for system in design.systems}
    for line in panel.lines:
        boxes = [_box(name, marks, _state(fitted[name], marks)) for name in line.systems]
        yield from labelled(line.text, boxes, _SYSTEMS_MARGIN, "  ")


def _core(marks: pb.Condition) -> Iterator[str]:
    bridge, life = marks.bridge_turns, marks.life_support_turns
    states = {
        _DRIVE: "",
        "bridge": f"out for {count(bridge, 'turn')}" if bridge else "",
        "life-support": f"fails in {count(life, 'turn')}" if life else "",
        "power-core": "dumped" if marks.core_dumped else "",
    }
    boxes = (_box(name, marks, state) for name, state in states.items())
    return filter(str.strip, labelled("", boxes, 0, "  "))

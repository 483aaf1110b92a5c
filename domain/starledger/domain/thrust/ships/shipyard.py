"""Checking a design that somebody wrote. Whether it could be built is for `costing` to say."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value, require_within
from starledger.common.words import A_SLIP, clean_name, clean_text, fold, listed, suggestion, tidy
from starledger.domain.thrust.ships.costing import points_of
from starledger.domain.thrust.ships.design import (
    ARCS,
    CLASSED,
    CORE_SYSTEMS,
    DRIVE,
    FIGHTERS_IN_A_GROUP,
    USUAL_ROWS,
    Kind,
    Setting,
    stages_of,
    system_names,
)
from starledger.domain.thrust.ships.fighter_types import FAST, ROLES, TYPES
from starledger.domain.thrust.space.geometry import FORWARD_ARCS

Systems = Sequence[pb.ThrustSystem]

MOST_SYSTEMS = 150
MOST_MASS = 1_000
MOST_POINTS = 10_000
MOST_LAYERS = 10

USUAL_ARCS = {
    Kind.BEAM: FORWARD_ARCS,
    Kind.TORPEDO: ("F",),
    Kind.NEEDLE: ("F",),
    Kind.SUBMUNITION: ("F",),
    Kind.LAUNCHER: FORWARD_ARCS,
    Kind.RACK: FORWARD_ARCS,
    Kind.K_GUN: ("F",),
    Kind.SCATTERGUN: ARCS,
    Kind.MKP: ("F",),
    Kind.PULSER: FORWARD_ARCS,
    Kind.PLASMA_BOLT: FORWARD_ARCS,
}
"""Of the kinds that have arcs."""
IMPROVABLE = (Kind.MAGAZINE, Kind.RACK, Kind.HANGAR, Kind.SENSORS, Kind.ECM)

_ALL_ROUND = ((Kind.BEAM, 1), (Kind.K_GUN, 1), (Kind.SCATTERGUN, 0))
_SYSTEM_NAME = re.compile(r"[a-z][a-z0-9-]{0,19}")
_LIMITS = {
    "mass": ("The mass", 1, MOST_MASS),
    "hull": ("The number of hull boxes", 1, MOST_MASS),
    "rows": ("The number of hull rows", 3, 6),
    "thrust": ("The thrust", 0, 20),
    "marines": ("The number of marines", 0, 50),
    "damage_control": ("The number of extra damage control parties", 0, 50),
}
_RATINGS = {
    Kind.BEAM: ("A beam's class", 1, 8),
    Kind.K_GUN: ("A K-gun's class", 1, 12),
    Kind.PLASMA_BOLT: ("A plasma bolt's class", 1, 12),
    Kind.MAGAZINE: ("The number of salvos", 0, 100),
    Kind.HANGAR: ("The number of fighters", 0, FIGHTERS_IN_A_GROUP),
    Kind.HOLD: ("A hold's mass", 0, MOST_MASS),
    Kind.FTL: ("The mass that a tug carries", 0, 5 * MOST_MASS),
}
_TAKEN_BY: dict[str, Collection[Kind]] = {
    "rating": _RATINGS,
    "arcs": USUAL_ARCS,
    "improved": IMPROVABLE,
    "magazine": (Kind.LAUNCHER,),
    "setting": (Kind.PULSER,),
    "fighter_types": (Kind.HANGAR,),
}
# Each of these can put a piece on the table, or sweep it.
_MOST_OF_A_KIND = {
    Kind.HANGAR: 24,
    Kind.LAUNCHER: 24,
    Kind.RACK: 48,
    Kind.WAVE_GUN: 8,
    Kind.PLASMA_BOLT: 24,
}


def checked_design(design: pb.ThrustDesign) -> pb.ThrustDesign:
    """A copy with its words tidied and its blanks filled, or a refusal naming the field."""
    design = copied(design)
    design.name = clean_name(design.name, "name")
    design.type = _optional_name(design.type, "type")
    design.note = clean_text(design.note, "note")
    design.rows = design.rows or USUAL_ROWS
    _layer(design)
    for field, (what, least, most) in _LIMITS.items():
        require_within(getattr(design, field), least, most, field, what)
    _fit_out(design.systems[:])
    design.damaged[:] = _damaged(design)
    design.points = design.points or points_of(design)
    require_within(design.points, 1, MOST_POINTS, "points", "The points")
    return design


def in_order(arcs: Collection[str]) -> list[str]:
    """Clockwise, from where the first run of them begins."""
    firsts = (at for at, arc in enumerate(ARCS) if arc in arcs and ARCS[at - 1] not in arcs)
    start = next(firsts, 0)
    return [arc for arc in ARCS[start:] + ARCS[:start] if arc in arcs]


def kind_hint(word: str) -> str:
    """Only for a slip of the pen, since a phaser or a pulse torp is no pulser."""
    typed = fold(word[: limits.NAME_LENGTH])
    alike = (kind for kind in Kind if kind[0] == typed[:1] and abs(len(kind) - len(typed)) <= 1)
    return suggestion(word, alike, A_SLIP)


def checked_setting(word: str, field: str) -> str:
    return _one_of(word, list(Setting), field, "a pulser's setting")


def _layer(design: pb.ThrustDesign) -> None:
    """A single layer is plain armour."""
    layers = design.armour_layers[:]
    require_within(len(layers), 0, MOST_LAYERS, "armour_layers", "The number of layers")
    for boxes in layers:
        require_within(boxes, 0, MOST_MASS, "armour_layers", "A layer of armour")
    if layers and design.armour not in (0, sum(layers)):
        message = f"The layers have {sum(layers)} boxes, but the armour is {design.armour}."
        raise bad_value("armour_layers", message)
    design.armour = design.armour or sum(layers)
    require_within(
        design.armour, 0, MOST_MASS, "armour_layers" if layers else "armour", "The armour"
    )
    while layers and not layers[-1]:
        layers.pop()
    design.armour_layers[:] = layers if len(layers) > 1 else ()


def _optional_name(text: str, field: str) -> str:
    return clean_name(text, field) if tidy(text) else ""


def _one_of(word: str, known: Collection[str], field: str, what: str) -> str:
    folded = fold(word[: limits.NAME_LENGTH])
    for each in known:
        if each.lower() == folded:
            return str(each)
    hint = suggestion(word, known, A_SLIP) if len(known) > len(ARCS) else ""
    hint = kind_hint(word) if field == "kind" else hint
    hint = hint or (f" Choose from {listed(list(known), 'or')}." if known else "")
    raise bad_value(field, f'"{word[:40]}" is not {what}.{hint}')


def _fit_out(systems: Systems) -> None:
    require_within(len(systems), 0, MOST_SYSTEMS, "systems", "The number of systems")
    for step in (_complete, _embark, _name, _feed):
        for index, system in enumerate(systems):
            try:
                step(system, systems[:index], systems)
            except Refusal as refusal:
                raise bad_value(f"systems[{index + 1}].{refusal.field}", refusal.message) from None


def _complete(system: pb.ThrustSystem, earlier: Systems, _: Systems) -> None:
    system.kind = kind = Kind(_one_of(system.kind, list(Kind), "kind", "a kind of system"))
    system.label = _optional_name(system.label, "label")
    most = _MOST_OF_A_KIND.get(kind)
    if most and sum(each.kind == kind for each in earlier) == most:
        raise bad_value("kind", f"A ship has at most {most} systems of the kind {kind}.")
    for field, kinds in _TAKEN_BY.items():
        if getattr(system, field) and kind not in kinds:
            raise bad_value(field, f'"{field}" is only for {listed(list(kinds))}, not for {kind}.')
    if kind in CLASSED:
        system.rating = system.rating or 1
    if kind == Kind.PULSER:
        system.setting = checked_setting(system.setting or Setting.MEDIUM, "setting")
    if kind in _RATINGS:
        what, least, most = _RATINGS[kind]
        require_within(system.rating, least, most, "rating", what)
    require_within(len(system.arcs), 0, len(ARCS), "arcs", "The number of arcs")
    arcs = [_one_of(arc, ARCS, "arcs", "an arc") for arc in system.arcs]
    all_round = (kind, system.rating) in _ALL_ROUND
    system.arcs[:] = in_order(ARCS if all_round else arcs or USUAL_ARCS.get(kind, ()))


def _embark(hangar: pb.ThrustSystem, *_: Systems) -> None:
    """Types go in the order of their table, so that fighters that are alike are written alike."""
    field = "fighter_types"
    if not (words := hangar.fighter_types):
        return
    require_within(len(words), 0, len(TYPES), field, "The number of types")
    types = {_one_of(word, TYPES, field, "a type of fighter") for word in words}
    if len(types.intersection(ROLES)) > 1:
        raise bad_value(field, f"Fighters can be only one of {listed(ROLES)}.")
    hangar.improved |= FAST in types
    hangar.fighter_types[:] = (each for each in TYPES if each in types and each != FAST)


def _name(system: pb.ThrustSystem, earlier: Systems, systems: Systems) -> None:
    if not (name := fold(system.name[: limits.NAME_LENGTH])):
        taken = {fold(each.name[: limits.NAME_LENGTH]) for each in systems}
        name = next(n for number in count(1) if (n := f"{system.kind}-{number}") not in taken)
    if not _SYSTEM_NAME.fullmatch(name):
        message = "A system's name is a word such as beam-1: up to 20 letters, digits and dashes."
        raise bad_value("name", message)
    if name in (DRIVE, *CORE_SYSTEMS):
        raise bad_value("name", f'Every ship has a "{name}" already. Choose another name.')
    if any(each.name == name for each in earlier):
        raise bad_value("name", f'Two systems are called "{name}".')
    system.name = name


def _feed(system: pb.ThrustSystem, earlier: Systems, systems: Systems) -> None:
    """Launchers that name no magazine take the magazines in turn. With none, they cannot fire."""
    if system.kind != Kind.LAUNCHER:
        return
    magazines = [each.name for each in systems if each.kind == Kind.MAGAZINE]
    if system.magazine:
        system.magazine = _one_of(system.magazine, magazines, "magazine", "one of its magazines")
    elif magazines:
        fed = Counter(each.magazine for each in earlier)
        system.magazine = min(magazines, key=fed.__getitem__)


def _damaged(design: pb.ThrustDesign) -> list[str]:
    known = system_names(design)
    names: list[str] = []
    for word in design.damaged:
        name = _one_of(word, known, "damaged", "one of its systems")
        names.append(name)
        if names.count(name) > stages_of(name):
            message = f"{name} is listed too often. Only the drive can be damaged twice."
            raise bad_value("damaged", message)
    return names

"""Building a ship by the Fleet Books: what its parts weigh and cost, and what is not allowed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.thrust.ships.design import (
    ARCS,
    FIGHTERS_IN_A_GROUP,
    USUAL_ROWS,
    Kind,
    armour_layers,
)
from starledger.domain.thrust.ships.fighter_types import fighters_of, types_in


class Cost(NamedTuple):
    mass: int
    points: int


PARTY_POINTS = 5
"""For marines or damage control beyond the crew. It is Project Continuum's price."""
LEAST_HULL_PERCENT = 10

# Ordinary, and then improved.
_FIXED = {
    Kind.NEEDLE: (Cost(2, 6),),
    Kind.SUBMUNITION: (Cost(1, 3),),
    Kind.LAUNCHER: (Cost(3, 9),),
    Kind.RACK: (Cost(4, 12), Cost(5, 15)),
    Kind.WAVE_GUN: (Cost(12, 36),),
    Kind.PDS: (Cost(1, 3),),
    Kind.ADFC: (Cost(2, 8),),
    Kind.FIRECON: (Cost(1, 4),),
    Kind.SENSORS: (Cost(1, 15), Cost(2, 30)),
    Kind.ECM: (Cost(2, 20), Cost(3, 30)),
    Kind.SCATTERGUN: (Cost(1, 5),),
    Kind.MKP: (Cost(1, 4),),
    Kind.INERT: (Cost(0, 0),),
}
_HANGAR = Cost(9, 27)
_HALF_POINTS_A_BOX = {3: 6, 4: 4, 5: 3, 6: 2}
"""By the hull's rows. All but 4 are Project Continuum's."""
_ARCS_ALLOWED = {
    Kind.TORPEDO: (1, 2, 3),
    Kind.NEEDLE: (1,),
    Kind.SUBMUNITION: (1,),
    Kind.LAUNCHER: (3,),
    Kind.RACK: (3,),
    Kind.K_GUN: (1,),
    Kind.MKP: (1,),
    Kind.PULSER: (1, 3, 6),
    Kind.PLASMA_BOLT: (3,),
}
_ARCS_BY_CLASS: dict[tuple[str, int], tuple[int, ...]] = {
    (Kind.BEAM, 2): (3, 6),
    (Kind.K_GUN, 1): (6,),
    (Kind.K_GUN, 2): (1, 2),
}


def share(mass: int, percent: int, least: int = 1) -> int:
    """To the nearest whole number, halves up."""
    return max((mass * percent + 50) // 100, least)


def at(points_a_mass: int, mass: int) -> Cost:
    return Cost(mass, mass * points_a_mass)


def beam_mass(beam_class: int, arcs: int) -> int:
    if beam_class <= 2:
        return beam_class + (beam_class == 2 and arcs > 3)
    base = 1 << (beam_class - 1)
    return base + base // 4 * (arcs - 1)


def k_gun_mass(gun_class: int, arcs: int) -> int:
    return {1: 2, 2: 3 + (arcs > 1)}.get(gun_class, 3 * gun_class - 4)


def armour_cost(layers: Sequence[int]) -> Cost:
    """Each layer costs 2 a box more than the one inside it."""
    return Cost(sum(layers), sum(2 * layer * boxes for layer, boxes in enumerate(layers, 1)))


def hull_cost(boxes: int, rows: int) -> Cost:
    return Cost(boxes, (boxes * _HALF_POINTS_A_BOX[rows or USUAL_ROWS] + 1) // 2)


def drive_cost(mass: int, thrust: int, *, advanced: bool) -> Cost:
    return at(3 if advanced else 2, share(mass, 5 * thrust) if thrust else 0)


def fighters_points(hangar: pb.ThrustSystem) -> int:
    return fighters_of(types_in(hangar)).points * hangar.rating // FIGHTERS_IN_A_GROUP


_WEAPONS: dict[Kind, Callable[[int, int], Cost]] = {
    Kind.BEAM: lambda rating, arcs: at(3, beam_mass(rating, arcs)),
    Kind.TORPEDO: lambda _, arcs: at(3, 3 + arcs),
    Kind.K_GUN: lambda rating, arcs: at(4, k_gun_mass(rating, arcs)),
    Kind.PULSER: lambda _, arcs: at(5, 2 + (arcs > 1) + (arcs > 3)),
    Kind.PLASMA_BOLT: lambda rating, _: at(3, 5 * rating),
}
"""By class, and the number of arcs."""


def system_cost(system: pb.ThrustSystem, mass: int) -> Cost:
    """In a ship of that mass. Of screen generators, one on its own."""
    match kind := Kind(system.kind):
        case _ if kind in _WEAPONS:
            return _WEAPONS[kind](system.rating, len(system.arcs))
        case Kind.MAGAZINE:
            return at(3, system.rating * (3 if system.improved else 2))
        case Kind.SCREEN:
            return at(3, share(mass, 5, least=3))
        case Kind.SHROUD:
            return at(3, share(mass, 5))
        case Kind.CLOAK:
            return at(10, share(mass, 10, least=2))
        case Kind.FTL:
            return at(2, share(mass, 10) + (share(system.rating, 20) if system.rating else 0))
        case Kind.HOLD:
            return at(0, system.rating)
        case Kind.HANGAR:
            return Cost(_HANGAR.mass, _HANGAR.points + fighters_points(system))
    return _FIXED[kind][-1 if system.improved else 0]


def _parts(design: pb.ThrustDesign) -> Iterator[Cost]:
    yield hull_cost(design.hull, design.rows)
    yield armour_cost(armour_layers(design))
    yield drive_cost(design.mass, design.thrust, advanced=design.advanced_drive)
    yield Cost(0, PARTY_POINTS * (design.marines + design.damage_control))
    systems = design.systems[:]
    if len(screens := [each for each in systems if each.kind == Kind.SCREEN]) > 1:
        yield at(3, share(design.mass, 10, least=6))  # A level-2 screen is sized as one part.
        systems = [each for each in systems if each.kind != Kind.SCREEN] + screens[2:]
    yield from (system_cost(system, design.mass) for system in systems)


def mass_used(design: pb.ThrustDesign) -> int:
    return sum(part.mass for part in _parts(design))


def points_of(design: pb.ThrustDesign) -> int:
    """With its fighters. Inert systems count for nothing."""
    return design.mass + sum(part.points for part in _parts(design))


def faults(design: pb.ThrustDesign) -> list[str]:
    """In sentences, why a checked design could not be built. It can be played all the same."""
    found = []
    if (used := mass_used(design)) > design.mass:
        found.append(f"Its parts weigh {used}, which is more than its mass of {design.mass}.")
    if design.hull < (least := share(design.mass, LEAST_HULL_PERCENT)):
        found.append(f"A ship of its mass needs at least {least} hull boxes.")
    return found + [fault for system in design.systems if (fault := _arc_fault(system))]


def _arc_fault(system: pb.ThrustSystem) -> str:
    usual = _ARCS_ALLOWED.get(Kind(system.kind))
    allowed = _ARCS_BY_CLASS.get((system.kind, system.rating), usual)
    if not allowed or (len(system.arcs) in allowed and _are_adjacent(system.arcs)):
        return ""
    number = " or ".join(map(str, allowed))
    return f"{system.name} must have {'one arc' if number == '1' else f'{number} adjacent arcs'}."


def _are_adjacent(arcs: Sequence[str]) -> bool:
    return sum(ARCS[ARCS.index(arc) - 1] not in arcs for arc in arcs) <= 1

"""Firing everything: all that bears on one target, as far as a ship's fire controls go."""

from collections.abc import Iterable, Sequence

from starledger import v1 as pb
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.fire.fire_control import (
    Shot,
    bearings,
    checked_shots,
    firecon_for,
    targets_of,
)
from starledger.domain.thrust.ships.design import Kind


def at_each_target(ship: Ship, bearing: Sequence[pb.Bearing]) -> list[pb.Volley]:
    targets = dict.fromkeys(each.target for each in bearing if each.kind != Kind.WAVE_GUN)
    return [_volley(ship, bearing, Ship(ship.battle, name)) for name in targets]


def fire_all(ship: Ship, broadside: pb.Broadside, aim: pb.Volley) -> None:
    """Adds a volley, unless nothing is left that can fire at the target."""
    target, aimed = targets_of(ship).find(aim.target, "target"), checked_shots(ship, broadside)
    if (volley := _volley(ship, bearings(ship), target, aimed, aim.system)).weapons:
        broadside.volleys.append(volley)


def _volley(
    ship: Ship,
    bearing: Iterable[pb.Bearing],
    target: Ship,
    aimed: Sequence[Shot] = (),
    system: str = "",
) -> pb.Volley:
    """Spare fire controls go where they do most harm. Scatterguns are kept, if more can fire."""
    taken = {shot.weapon.name for shot in aimed}
    free = {each.name: each for each in ship.design.systems if each.name not in taken}
    able = [x for x in bearing if x.target == target.name and x.kind != Kind.WAVE_GUN]
    able = [each for each in able if each.kind != Kind.SCATTERGUN] or able
    mark = system or next((name for each in able for name in each.systems), "")
    groups: dict[object, list[pb.Bearing]] = {}
    for each in (each for each in able if each.weapon in free):
        shot = Shot(free[each.weapon], target, mark if each.kind == Kind.NEEDLE else "")
        groups.setdefault(firecon_for(ship, shot), []).append(each)
    busy: set[object] = {firecon_for(ship, shot) for shot in aimed}
    idle = [key for key in groups if key not in busy]
    idle.sort(key=lambda key: -sum(each.expected for each in groups[key]))
    served = busy.union(idle[: ship.firecons - len(busy)])
    firing = [each for key, group in groups.items() if key in served for each in group]
    has_needles = any(each.kind == Kind.NEEDLE for each in firing)
    weapons = [each.weapon for each in firing]
    return pb.Volley(weapons=weapons, target=target.name, system=mark if has_needles else "")

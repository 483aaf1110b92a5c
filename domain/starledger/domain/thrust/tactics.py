"""Plain choices among a prompt's options, for ships that command themselves and for bots."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.domain.thrust.battle_view import BattleView, Group, Ship, Unit
from starledger.domain.thrust.fighters.flights import Hop
from starledger.domain.thrust.fighters.sorties import ATTACK_RANGE, can_attack
from starledger.domain.thrust.ships.design import DRIVE, Kind
from starledger.domain.thrust.space.geometry import Point
from starledger.domain.thrust.space.tracks import coasted

Worth = Mapping[str, float]
"""By ship, what a point of damage to it is worth. Below 0 for one that is to be spared."""


def heading_for(unit: Unit, turns: int = 1) -> Point:
    """Where it will be if it holds its course and speed."""
    return coasted(unit.track, turns)


def best_broadside(options: pb.BroadsideOptions, worth: Worth) -> tuple[pb.Broadside, float]:
    """With what it is expected to be worth. It has no volleys if nothing is worth firing."""
    choices = [_direct_fire(options, worth), *_waves(options, worth)]
    volleys, value = max(choices, key=lambda choice: choice[1])
    return pb.Broadside(ship=options.ship, volleys=volleys), value


def _waves(options: pb.BroadsideOptions, worth: Worth) -> list[tuple[list[pb.Volley], float]]:
    values: dict[str, float] = {}
    for each in options.bearings:
        if each.kind == Kind.WAVE_GUN:
            value = each.expected * worth.get(each.target, 0)
            values[each.weapon] = values.get(each.weapon, 0) + value
    return [([pb.Volley(weapons=[gun])], value) for gun, value in values.items()]


def _direct_fire(options: pb.BroadsideOptions, worth: Worth) -> tuple[list[pb.Volley], float]:
    """Each fire control in turn takes the best volley of the weapons that are left."""
    shares: dict[tuple[str, str], list[pb.Bearing]] = {}
    for each in options.bearings:
        if each.kind != Kind.WAVE_GUN and worth.get(each.target, 0) > 0:
            family = each.kind if each.kind in (Kind.TORPEDO, Kind.NEEDLE) else ""
            shares.setdefault((each.target, family), []).append(each)

    def value(share: list[pb.Bearing]) -> float:
        return sum(each.expected * worth[each.target] for each in share)

    volleys, total, left = list[pb.Volley](), 0.0, list(shares.values())
    while left and len(volleys) < options.firecons:
        best = max(left, key=value)
        weapons, marks = [each.weapon for each in best], best[0].systems
        mark = DRIVE if DRIVE in marks else next(iter(marks), "")
        volleys.append(pb.Volley(weapons=weapons, target=best[0].target, system=mark))
        total += value(best)
        unused = ([each for each in share if each.weapon not in weapons] for share in left)
        left = [share for share in unused if share]
    return volleys, total


def salvos_at(
    battle: BattleView, launchers: Sequence[pb.LauncherOptions], marks: Sequence[Point]
) -> pb.Missiles:
    """Each launcher takes the first of the points that it can reach."""
    missiles, launched = pb.Missiles(), list[tuple[str, str]]()
    for each in launchers:
        ship = battle.ship(each.ship)
        weapon = next(system for system in ship.design.systems if system.name == each.weapon)
        store = (each.ship, weapon.magazine or weapon.name)
        near = (point for point in marks if ship.at.is_within(each.range, point))
        mark = next((p for p in near if not set(each.arcs).isdisjoint(ship.arcs_holding(p))), None)
        if mark and launched.count(store) < each.salvos:
            launched.append(store)
            missiles.salvos.add(ship=each.ship, weapon=each.weapon, at=mark.spot())
    return missiles


def _closing(group: Group, mark: Point, reach: int) -> Hop:
    """Half of an attack's range short of the mark, and facing it."""
    way = max(min(reach, group.at.range_to(mark) - ATTACK_RANGE / 2), 0)
    to = group.at.toward(mark, way)
    return Hop(group, to, to.course_to(mark))


def flight_to(battle: BattleView, options: pb.GroupOptions, mark: Point) -> pb.Flight:
    """The mark must be on the table."""
    hop = _closing(Group(battle, options.group), mark, options.reach)
    return pb.Flight(group=options.group, to=hop.to.spot(), facing=hop.facing)


def sortie_at(
    battle: BattleView, options: pb.GroupOptions, foes: Sequence[Ship | Group]
) -> pb.Sortie:
    """At the first of some foes that it can attack, with a second move if it needs one."""
    group, sortie = Group(battle, options.group), pb.Sortie(group=options.group)
    sortie.target = next((foe.name for foe in foes if foe.name in options.targets), "")
    for foe in foes if not sortie.target and group.state.endurance > 1 else ():
        if can_attack(hop := _closing(group, foe.at, options.reach), foe):
            return pb.Sortie(group=group.name, to=hop.to.spot(), facing=hop.facing, target=foe.name)
    return sortie

"""Placing plasma bolts, keeping fighters out of them, and when to raise a shroud."""

from collections.abc import Iterator, Sequence
from itertools import chain

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.edges import is_between_edges
from starledger.domain.thrust import tactics
from starledger.domain.thrust.battle_view import BEST_SCREEN, Group, Ship, Unit
from starledger.domain.thrust.fighters.sorties import ATTACK_RANGE
from starledger.domain.thrust.fire.plasma_bolts import is_in_blast
from starledger.domain.thrust.movement.helm import movement_of
from starledger.domain.thrust.ships.design import FIGHTERS_IN_A_GROUP
from starledger.domain.thrust.space.geometry import Point
from starledger.scenarios.grave_yard.bot.jobs import Jobs
from starledger.scenarios.grave_yard.bot.motion import Motion
from starledger.scenarios.grave_yard.bot.situation import Situation

_COURSES = range(2, 13, 2)
_OFFSET = 0.6
"""Of a blast's radius, how far a bolt may be put to one side of its target."""
_JUST_INSIDE = 0.98
_CARE = 3
"""How harm to what is to be spared compares with harm to a foe, which may not be there."""


def bolts(
    situation: Situation, launchers: Sequence[pb.LauncherOptions], worth: tactics.Worth
) -> Iterator[pb.Aim]:
    """Each goes where its blast is worth most, if that is anything."""
    if not launchers:
        return
    radius = launchers[0].seeks
    places = {ship.name: _place(situation, ship) for ship in situation.battle.visible_ships}
    places |= {ship.name: _place(situation, ship) for ship in situation.ours}
    groups = [each for each in situation.battle.groups if each.side == situation.side]
    places |= {each.name: each.at for each in groups}
    worth = {**worth, **{e.name: -e.fighters.points / FIGHTERS_IN_A_GROUP for e in groups}}

    def value(mark: Point) -> float:
        caught = (worth[name] for name, place in places.items() if mark.is_within(radius, place))
        return sum(min(each, _CARE * each) for each in caught)

    marks = [place for name, place in places.items() if worth[name] > 0]
    marks += [mark.ahead(course, _OFFSET * radius) for mark in marks for course in _COURSES]
    best = sorted((mark for mark in marks if value(mark) > 0), key=lambda mark: -value(mark))
    yield from tactics.salvos_at(situation.battle, launchers, best).salvos


def _place(situation: Situation, ship: Ship) -> Point:
    """Where it will end this move. The seat knows what it wrote for its own."""
    if ship.seat != situation.seat or ship.tug:
        return situation.forecast(ship).after(1).at
    movement = movement_of(situation.battle)
    move = movement.read(situation.battle.order_for(ship).move)
    return Point.of(movement.flown(ship.true_track, move).at)


def clear_of_bolts(group: Group, reach: int, sortie: pb.Sortie) -> pb.Sortie:
    """If it would end in a blast, it attacks from outside, or else keeps out and holds its fire."""
    battle, name = group.battle, group.name
    blasts = [salvo for salvo in battle.salvos if salvo.bolt]

    def is_safe(at: Point) -> bool:
        return not any(is_in_blast(bolt, at) for bolt in blasts)

    def havens(centre: Point, distance: float) -> Iterator[Point]:
        ring = (centre.ahead(course, _JUST_INSIDE * distance) for course in range(1, 13))
        near = (at for at in ring if group.at.is_within(reach, at))
        return (at for at in near if is_safe(at) and is_between_edges(battle, at.y))

    if sortie.land or is_safe(Point.of(sortie.to) if sortie.HasField("to") else group.at):
        return sortie
    if sortie.target and group.state.endurance > 1:
        foe = Unit(battle, sortie.target).at
        if to := next(havens(foe, ATTACK_RANGE), None):
            facing = to.course_to(foe)
            return pb.Sortie(group=name, to=to.spot(), facing=facing, target=sortie.target)
    if is_safe(group.at):
        return pb.Sortie(group=name)
    to = next(chain(havens(group.at, reach / 2), havens(group.at, reach)), None)
    return pb.Sortie(group=name, to=to.spot()) if to else sortie


def should_shroud(situation: Situation, jobs: Jobs, ship: Ship, end: Motion) -> bool:
    """If that saves more damage than the ship could do."""
    saved, done = 0.0, 0.0
    for foe in situation.hostiles:
        guns, motion = jobs.battery(foe), situation.forecast(foe).after(1)
        saved += guns.against(motion, end.at, ship.screens)
        saved -= guns.against(motion, end.at, BEST_SCREEN)
        done = max(done, jobs.battery(ship).against(end, motion.at))
    return saved > done

"""Fighters attack what their type is good against, and go back to a carrier when spent."""

from collections.abc import Sequence
from statistics import fmean

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.edges import is_between_edges
from starledger.domain.thrust import tactics
from starledger.domain.thrust.battle_view import Group, Ship
from starledger.domain.thrust.fighters.sorties import ATTACK_RANGE
from starledger.domain.thrust.fighters.strikes import damage_chart
from starledger.domain.thrust.fire.weapons import PDS_KILLS
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.ships.fighter_types import STANDARD, Arms, fighters_of, types_in
from starledger.domain.thrust.space.geometry import Point
from starledger.scenarios.grave_yard.bot.bolts import clear_of_bolts
from starledger.scenarios.grave_yard.bot.gunnery import foes, targets
from starledger.scenarios.grave_yard.bot.situation import Situation

_LUCKY_FEW = 0.5
"""The fighters that are counted on to get through any point defence."""


def worth_launching(situation: Situation, ship: Ship, hangars: Sequence[str]) -> list[str]:
    """Interceptors wait for an enemy with fighters, and spent torpedo fighters stay aboard."""
    is_opposed = any(each.side != situation.side for each in situation.battle.groups) or any(
        foe.left_in(hangar) for foe in situation.hostiles for hangar in foe.working(Kind.HANGAR)
    )
    return [
        hangar.name
        for hangar in ship.working(Kind.HANGAR)
        if hangar.name in hangars
        and hangar.name not in ship.condition.disarmed
        and (is_opposed or fighters_of(types_in(hangar)).arms != Arms.NONE)
    ]


def _punch(group: Group, screens: int = 0) -> float:
    """The damage that each of its fighters can expect to do to a ship."""
    return 0 if group.state.disarmed else fmean(damage_chart(group.fighters, screens))


def _prey(situation: Situation, group: Group, worth: tactics.Worth) -> list[Ship | Group]:
    """The best first: ships by what gets through their defences, then groups by their menace."""
    battle, fighters = situation.battle, group.fighters
    if not group.state.endurance:
        return []

    def gain(ship: Ship) -> float:
        losses = len(ship.working(Kind.PDS)) * fmean(fighters.meeting(PDS_KILLS))
        damage = max(group.state.craft - losses, _LUCKY_FEW) * _punch(group, ship.screens)
        return worth[ship.name] * min(damage, situation.boxes_left(ship))

    ships = [] if group.arms == Arms.NONE else list(map(battle.ship, foes(worth)))
    can_dogfight = fighters.dogfight == STANDARD.dogfight
    groups = [each for each in battle.groups if can_dogfight and each.side != group.side]
    return [
        *sorted(ships, key=gain, reverse=True),
        *sorted(groups, key=lambda each: _punch(each) * each.state.craft, reverse=True),
    ]


def _places(situation: Situation, units: Sequence[Ship | Group]) -> list[Point]:
    """Where they will be once the ships have moved, if that is on the table."""
    places = (situation.forecast(e).after(1).at if isinstance(e, Ship) else e.at for e in units)
    return [place for place in places if is_between_edges(situation.battle, place.y)]


def flight(situation: Situation, options: Sequence[pb.GroupOptions]) -> pb.Flight:
    battle, each = situation.battle, options[0]
    group = Group(battle, each.group)
    marks = _places(situation, _prey(situation, group, targets(situation)))
    homes = (
        [] if marks else _places(situation, [e for e in situation.ours if e.working(Kind.HANGAR)])
    )
    if not (marks or homes) or not is_between_edges(battle, group.at.y):
        return pb.Flight(group=group.name) if len(options) > 1 else pb.Flight()
    if homes:
        to = group.at.toward(min(homes, key=group.at.range_to), each.reach)
        return pb.Flight(group=group.name, to=to.spot())
    near = (mark for mark in marks if group.at.is_within(each.reach + ATTACK_RANGE, mark))
    return tactics.flight_to(battle, each, next(near, min(marks, key=group.at.range_to)))


def sorties(situation: Situation, options: Sequence[pb.GroupOptions]) -> pb.Sorties:
    battle, worth, answer = situation.battle, targets(situation), pb.Sorties()
    for each in options:
        group = Group(battle, each.group)
        # A tow can launch from beyond the edge, where a second move might end too.
        may_move = is_between_edges(battle, group.at.y)
        prey = [
            foe
            for foe in _prey(situation, group, worth)
            if foe.name in each.targets or (may_move and is_between_edges(battle, foe.at.y))
        ]
        ships = [foe for foe in prey if isinstance(foe, Ship)]
        sortie = tactics.sortie_at(battle, each, ships)
        if not sortie.target:
            sortie = tactics.sortie_at(battle, each, prey[len(ships) :])
        if not sortie.target and (group.state.endurance < 2 or group.state.disarmed):
            sortie.land = next(iter(each.beside), "")
        sortie = clear_of_bolts(group, each.reach, sortie)
        if sortie.target or sortie.land or sortie.HasField("to"):
            answer.groups.append(sortie)
    return answer

"""Fighters attack the best target that they can reach, and go back to a carrier when spent."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.edges import is_between_edges
from starledger.domain.thrust import tactics
from starledger.domain.thrust.battle_view import Group
from starledger.domain.thrust.fighters.hangars import LANDING_RANGE
from starledger.domain.thrust.fighters.sorties import ATTACK_RANGE
from starledger.domain.thrust.ships.design import Kind
from starledger.scenarios.grave_yard.bot.gunnery import foes, targets
from starledger.scenarios.grave_yard.bot.situation import Situation


def flight(situation: Situation, options: Sequence[pb.GroupOptions]) -> pb.Flight:
    battle, each = situation.battle, options[0]
    group = Group(battle, each.group)
    ships = list(map(battle.ship, foes(targets(situation)))) if group.state.endurance else []
    ships = ships or [ship for ship in situation.ours if ship.working(Kind.HANGAR)]
    places = (situation.forecast(ship).after(1).at for ship in ships)
    marks = [place for place in places if is_between_edges(battle, place.y)]
    if not marks or not is_between_edges(battle, group.at.y):
        return pb.Flight(group=group.name) if len(options) > 1 else pb.Flight()
    if not group.state.endurance:
        to = group.at.toward(min(marks, key=group.at.range_to), each.reach)
        return pb.Flight(group=group.name, to=to.spot())
    near = (mark for mark in marks if group.at.is_within(each.reach + ATTACK_RANGE, mark))
    return tactics.flight_to(battle, each, next(near, min(marks, key=group.at.range_to)))


def sorties(situation: Situation, options: Sequence[pb.GroupOptions]) -> pb.Sorties:
    battle, answer = situation.battle, pb.Sorties()
    names = [e for e in foes(targets(situation)) if is_between_edges(battle, battle.ship(e).at.y)]
    for each in options:
        group = Group(battle, each.group)
        # A tow can launch from beyond the edge, where a second move might end too.
        may_move = is_between_edges(battle, group.at.y)
        sortie = tactics.sortie_at(
            battle, each, [e for e in names if may_move or e in each.targets]
        )
        if not sortie.target:
            fighters = (other.name for other in battle.groups if other.name in each.targets)
            sortie.target = next(fighters, "")
        if not sortie.target and group.state.endurance < 2:
            near = (e for e in each.carriers if group.is_within(LANDING_RANGE, battle.ship(e)))
            sortie.land = next(near, "")
        if sortie.target or sortie.land:
            answer.groups.append(sortie)
    return answer

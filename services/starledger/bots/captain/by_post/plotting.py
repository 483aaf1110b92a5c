"""Moves, written down as the helm makes them in a rehearsal, and a course for when they run out."""

from collections.abc import Iterator, Mapping
from typing import cast

from starledger import v1 as pb
from starledger.bots.captain.helm import steer
from starledger.bots.captain.intents import KNIFE_RANGE, Intent
from starledger.bots.captain.situation import Situation
from starledger.common.clock import Time
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle import Arena, Battle
from starledger.domain.hex.battle_view import Unit
from starledger.domain.hex.movement.order_of_movement import next_wave, plan_waves
from starledger.domain.hex.movement.orders import move_options
from starledger.domain.hex.movement.ship_moves import move_wave
from starledger.domain.hex.movement.speed import make_changes
from starledger.domain.hex.movement.tactical_manoeuvres import tac_options
from starledger.domain.hex.plans.rehearsal import rehearse
from starledger.domain.hex.space.map import MIDDLE


class _EdgeWatcher:
    """An arena in which whoever comes to the edge has flown as far as can be foreseen."""

    def __init__(self) -> None:
        self.reached: set[str] = set()

    def off_the_map(self, battle: Battle, unit: Unit, *_: object) -> None:
        self.reached.add(unit.name)


def plotted_moves(situation: Situation, until: Mapping[str, int]) -> Iterator[pb.PlanStep]:
    """By ship, `until` has the last impulse to plot. Everybody else is taken to fly straight on."""
    seen, edge = situation.battle, _EdgeWatcher()
    known = Position(seen.now, seen.sides, seen.board, seen.lockers)
    battle, _ = rehearse(known, seen.house, cast(Arena, edge))
    for impulse in range(seen.now.impulse, max(until.values(), default=0) + 1):
        if impulse > seen.now.impulse or not battle.cursor.turn_begun:
            battle.move_clock(Time(seen.now.turn, impulse))
            make_changes(battle)
            plan_waves(battle)
        flying = {name for name, last in until.items() if impulse <= last} - edge.reached
        while battle.cursor.waves:
            ships = (each for each in next_wave(battle) if each.name in flying)
            options = [option for ship in ships for option in move_options(ship)]
            moves = list(steer(situation.after(battle), options)) if options else []
            due = (x for x in moves if x.het or battle.ship(x.ship).is_due_to_move)
            yield from (pb.PlanStep(ship=x.ship, impulse=impulse, move=x) for x in due)
            move_wave(battle, {situation.seat: pb.Order(move=pb.Movement(manoeuvres=moves))})


def pivots(situation: Situation) -> Iterator[pb.PlanStep]:
    """For stopped ships, a tactical manoeuvre at the first chance."""
    battle = situation.battle
    stopped = (ship for ship in battle.ships_of(situation.seat) if not ship.helm.speed)
    options = [option for ship in stopped for option in tac_options(ship)]
    for move in steer(situation, options):
        if move.steer:
            yield pb.PlanStep(ship=move.ship, from_impulse=battle.now.impulse, move=move)


def courses(intent: Intent) -> Iterator[pb.PlanStep]:
    """The second takes over if the quarry leaves play."""
    if intent.is_leaving:
        yield pb.PlanStep(course=pb.StandingCourse(heading=pb.HEADING_FLEE))
    elif intent.goal is not None or intent.quarry is None:
        goal = (intent.goal or MIDDLE).label or MIDDLE.label
        yield pb.PlanStep(target=goal, course=pb.StandingCourse(heading=pb.HEADING_FOR))
    else:
        standoff = intent.standoff * (intent.standoff > KNIFE_RANGE)
        pursuit = pb.StandingCourse(heading=pb.HEADING_PURSUE, standoff=standoff)
        yield pb.PlanStep(target=intent.quarry.name, course=pursuit)
        yield pb.PlanStep(course=pursuit)

"""Where each ship comes on, and how it moves in each turn."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.tugs import TOWING_RANGE
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.movement.system import Written
from starledger.scenarios.grave_yard.bot.firepower import CLOSE_RANGE
from starledger.scenarios.grave_yard.bot.goals import Forecast, Goal, engaging, matching
from starledger.scenarios.grave_yard.bot.jobs import Job, Jobs, Task
from starledger.scenarios.grave_yard.bot.motion import Guess, Motion
from starledger.scenarios.grave_yard.bot.navigation import Route, route
from starledger.scenarios.grave_yard.bot.passages import drive_of, way_out
from starledger.scenarios.grave_yard.bot.situation import Situation

_LEADS = (-10, -16, -4)
"""In MU, the places to try, from where a derelict starts."""
_FOES_MINDED = 4
_CAUTION = 0.5
"""How damage that is taken compares with damage that is done."""


class Passage(NamedTuple):
    move: Written
    route: Route
    release: bool = False


def entrance(situation: Situation, options: Sequence[pb.EntryOptions], seed: str) -> pb.Entrance:
    """Nothing is known of the derelicts yet, so the side's ships spread along the line."""
    battle, places = situation.battle, pb.Entrance()
    derelicts = [ship for ship in battle.ships if not ship.seat]
    for each in options:
        ship, random = battle.ship(each.ship), Random(f"{seed} {each.ship}")
        share = (situation.ours.index(ship) + random.random()) / len(situation.ours)
        mark = derelicts[int(share * len(derelicts))] if derelicts else ship
        tried = [min(max(mark.at.x + lead, -each.reach), each.reach) for lead in _LEADS]
        goal = matching(Forecast([Motion.of(mark.track)]), situation.battle.house.boarding_range)
        turns = [_route(situation, ship, goal, x).turns for x in tried]
        places.ships.add(ship=ship.name, x=tried[turns.index(min(turns))])
    return places


def _route(situation: Situation, ship: Ship, goal: Goal, x: float | None = None) -> Route:
    start = Motion.of(ship.true_track)
    start = start if x is None else start._replace(x=x)
    return route(start, [drive_of(ship, ship.thrust())], goal, situation.bounds)


def _directly(way: Route, *, release: bool = False) -> Passage:
    return Passage(next(iter(way.openings)), way, release)


def passage_for(situation: Situation, jobs: Jobs, ship: Ship) -> Passage:
    if tow := ship.tow:
        return _hauling(situation, ship, tow)
    if ship.is_prize:
        return _directly(_exit(ship, ship.thrust(), situation.home))
    job = jobs.of.get(ship)
    is_done = not job and not any(each.seat for each in situation.battle.ships if each.is_prize)
    if is_done or (job and job.task == Task.RUN):
        ways = [_exit(ship, ship.thrust(), edge) for edge in (situation.home, -situation.home)]
        return _directly(min(ways, key=lambda way: way.turns))
    way = _route(situation, ship, _goal(situation, ship, job))
    drive, ends = drive_of(ship, ship.thrust()), dict(way.openings)
    for opening in way.openings.items():
        ends.update(drive.refacings(*opening))
    if len(ends) == 1:
        return _directly(way)
    appeal = _Appeal(situation, jobs, ship)
    return Passage(max(ends, key=lambda move: appeal(ends[move])), way)


def _exit(ship: Ship, thrust: int, edge: int) -> Route:
    """A prize that is still waking will have more thrust in the next turn."""
    drives = (drive_of(ship, thrust), drive_of(ship, thrust and ship.drive))
    return way_out(Motion.of(ship.true_track), drives, edge)


def _hauling(situation: Situation, tug: Ship, tow: Ship) -> Passage:
    """The line is let go if the prize would be home sooner without it, or if nothing can move."""
    haul = situation.haul_home(tug)
    alone = situation.flight_home(tow).turns + 1 if tow.seat else haul.turns
    is_stuck = not tug.thrust() and haul.turns > situation.moves_left
    if tug.is_under_control and (alone < haul.turns or is_stuck):
        drives = [drive_of(tug, tug.thrust(towing=False))]
        goal = matching(Forecast([Motion.of(tow.track)]), situation.battle.house.boarding_range)
        return _directly(route(Motion.of(tug.track), drives, goal, situation.bounds), release=True)
    return _directly(haul)


def _goal(situation: Situation, ship: Ship, job: Job | None) -> Goal:
    if job and job.task == Task.FIGHT:
        return engaging(situation.forecast(job.mark), CLOSE_RANGE)
    if job:
        reach = TOWING_RANGE if job.task == Task.TOW else situation.battle.house.boarding_range
        return matching(situation.forecast(job.mark), reach)
    prizes = [each for each in situation.battle.ships if each.is_prize]
    escorted = max(prizes, key=lambda e: (e in situation.ours, situation.points(e)), default=ship)
    return matching(situation.forecast(escorted), CLOSE_RANGE)


class _Appeal:
    """In points, what else a move offers: shots, safety, and more ships to board."""

    def __init__(self, situation: Situation, jobs: Jobs, ship: Ship) -> None:
        self._guns = jobs.battery(ship)
        self._box = _CAUTION * ship.design.points / situation.boxes_left(ship)
        foes = sorted(situation.hostiles, key=ship.range_to)[:_FOES_MINDED]
        self._foes = [
            (
                situation.forecast(foe).after(1),
                jobs.battery(foe),
                0 if jobs.is_wanted(foe) else situation.points(foe) / situation.boxes_left(foe),
            )
            for foe in foes
        ]
        self._boardings = list(_boardings(situation, jobs, ship))

    def __call__(self, motion: Motion) -> float:
        at = motion.at
        done = [box * self._guns.against(motion, foe.at) for foe, _, box in self._foes]
        taken = sum(guns.against(foe, at) for foe, guns, _ in self._foes)
        boarded = sum(gain / (1 + 2 * guess(*at, motion)) for guess, gain in self._boardings)
        return max(done, default=0) - self._box * taken + boarded


def _boardings(situation: Situation, jobs: Jobs, ship: Ship) -> Iterator[tuple[Guess, float]]:
    """What it is worth to end a move matched with each ship. An enemy may do the boarding."""
    parties, drive = ship.parties_of(situation.side), drive_of(ship, ship.thrust())
    rivals = [foe for foe in situation.hostiles if foe.seat != foe.name and not foe.is_prize]
    prizes = [each for each in situation.battle.visible_ships if each.is_prize]
    for mark in (*sorted(rivals, key=ship.range_to)[:_FOES_MINDED], *prizes):
        post, own = jobs.post(mark), jobs.post(ship)
        gain = post.worth(post.garrison + parties) - post.worth(post.garrison)
        if not mark.is_prize:
            gain -= own.stake * (1 - own.wins(parties, post.enemies))
        yield (
            matching(situation.forecast(mark), situation.battle.house.boarding_range)(1, drive),
            gain / 2,
        )

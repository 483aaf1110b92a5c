"""Dividing the work among a side's privateers. Each job is priced in points."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.tugs import TOWING_RANGE, why_not_tow
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.boarding import defenders_only, free_to_go
from starledger.domain.thrust.ships.design import towing_thrust
from starledger.scenarios.grave_yard.bot.firepower import CLOSE_RANGE, Battery
from starledger.scenarios.grave_yard.bot.passages import drive_of, way_out
from starledger.scenarios.grave_yard.bot.posts import post_of
from starledger.scenarios.grave_yard.bot.situation import Situation

_PATIENCE = 8
"""In turns, the wait that halves what a job is worth."""
_TOO_LATE = 0.1
"""What is left of a job that cannot be done before the turn limit."""
_FIGHT_TURNS = 3
_FIGHTING = 0.4
"""How much of a fight's expected gain is believed. A foe can always run."""
_DENIAL = 0.7
"""The share of a prize's points that it is worth to keep it from the other side."""
_FOES_CONSIDERED, _MARKS_CONSIDERED = 3, 12
_WORTH_DOING = 5.0


class Task(Enum):
    BOARD = auto()
    """To take a ship, or to reinforce it."""
    TOW = auto()
    FIGHT = auto()
    RUN = auto()
    """Off the table, away from the mark, before the ship is lost."""


_SALVAGE = (Task.BOARD, Task.TOW)


class Job(NamedTuple):
    task: Task
    mark: Ship
    value: float


class Jobs:
    """They are for the whole side, so that team-mates who are bots agree on them."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.post = cache(lambda ship: post_of(situation, ship))
        self.battery = cache(lambda ship: Battery(situation, ship))
        self._crossfire = cache(self._fire_and_friends)

    @cached_property
    def of(self) -> dict[Ship, Job]:
        ours = self._situation.ours
        free = [e for e in ours if e.is_under_control and not (e.is_prize or e.tow)]
        offers = [(ship, job) for ship in free for job in self._offers(ship)]
        jobs, taken = dict[Ship, Job](), set[Ship]()
        for ship, job in sorted(offers, key=lambda offer: -offer[1].value):
            is_open = job.task == Task.RUN or job.mark not in taken
            if job.value >= _WORTH_DOING and ship not in jobs and is_open:
                jobs[ship] = job
                taken |= {job.mark} if job.task in _SALVAGE else set()
        return jobs

    @cached_property
    def _marks(self) -> list[Ship]:
        """The ships that can be caught: prizes, and enemies that cannot manoeuvre."""
        situation = self._situation
        return [
            ship
            for ship in situation.battle.visible_ships
            if ship.is_prize or (ship.side != situation.side and not situation.thrust(ship))
        ]

    def is_wanted(self, ship: Ship) -> bool:
        """Whether somebody means to board it or tow it."""
        return ship in self._marks and any(
            job.mark == ship and job.task in _SALVAGE for job in self.of.values()
        )

    def _offers(self, ship: Ship) -> Iterator[Job]:
        situation = self._situation
        foes = sorted(situation.hostiles, key=ship.range_to)[:_FOES_CONSIDERED]
        if foes:
            yield Job(Task.RUN, foes[0], self._running(ship))
        if not situation.thrust(ship):
            return
        yield from (Job(Task.FIGHT, foe, self._fighting(ship, foe)) for foe in foes)
        for mark in sorted(self._marks, key=ship.range_to)[:_MARKS_CONSIDERED]:
            yield Job(Task.BOARD, mark, self._boarding(ship, mark))
            if ship.is_tug and not why_not_tow(ship, mark):
                yield Job(Task.TOW, mark, self._towing(ship, mark))

    def _soon(self, turns: float) -> float:
        """What is left of something that takes so long."""
        late = _TOO_LATE if turns > self._situation.moves_left else 1
        return 0 if turns == inf else late * _PATIENCE / (_PATIENCE + turns)

    def _fire_and_friends(self, place: Ship) -> tuple[float, set[Ship]]:
        situation = self._situation
        fire = sum(self.battery(foe).ahead(foe.range_to(place)) for foe in situation.hostiles)
        return fire, {each for each in situation.ours if each.is_within(CLOSE_RANGE, place)}

    def _peril(self, ship: Ship, place: Ship) -> float:
        """The chance of losing a ship that stays by some other for the length of a fight."""
        fire, friends = self._crossfire(place)
        share = 2 / (2 + len(friends) - (ship in friends))
        damage = _FIGHT_TURNS * fire * share / self._situation.boxes_left(ship)
        return damage * damage / (1 + damage * damage)

    def _running(self, ship: Ship) -> float:
        """A ship that could still be useful stays until it is hurt."""
        is_spent = not (free_to_go(ship, ship.seat) or ship.is_tug or self.battery(ship).close_in)
        hurt = 1 if is_spent else ship.condition.hull / ship.design.hull
        return ship.design.points * self._peril(ship, ship) * (0.1 + hurt)

    def _fighting(self, ship: Ship, foe: Ship) -> float:
        situation = self._situation

        def share(firer: Ship, target: Ship) -> float:
            damage = _FIGHT_TURNS * self.battery(firer).close_in
            return min(damage / situation.boxes_left(target), 1)

        turns = situation.turns_to_match(ship, foe, CLOSE_RANGE)
        if turns + 1 > situation.turns_on_the_table(foe):
            return 0
        won = situation.points(foe) * share(ship, foe) * (_DENIAL if foe.has(pb.Salvage) else 1)
        return _FIGHTING * self._soon(turns) * (won - ship.design.points * share(foe, ship))

    def _boarding(self, ship: Ship, mark: Ship) -> float:
        situation, post = self._situation, self.post(mark)
        parties = post.garrison + max(ship.parties_of(situation.side) - defenders_only(ship), 0)
        turns = situation.turns_to_match(ship, mark) + bool(mark.tug or mark.thrust())
        if turns + 1 > situation.turns_on_the_table(mark) or post.wins(parties, post.enemies) < 0.5:
            return 0
        gain = post.worth(parties) - post.worth(post.garrison)
        passage = situation.flight_home(mark).turns if mark.is_prize else 0
        if mark.side not in ("", situation.side):
            gain, passage = gain * (1 + _DENIAL), _PATIENCE
        risk = ship.design.points * max(self._peril(ship, mark) - self._peril(ship, ship), 0)
        return gain * self._soon(turns + min(passage, _PATIENCE)) - risk / 2

    def _towing(self, tug: Ship, mark: Ship) -> float:
        """A prize that could fly is worth towing only by the turns that it saves."""
        situation = self._situation
        thrust = towing_thrust(tug.thrust(), tug.design.mass, situation.mass(mark))
        is_ready = mark.name in tug.part(pb.Matching).ships
        turns = 1 if is_ready else 1 + max(situation.turns_to_match(tug, mark, TOWING_RANGE), 1)
        start = situation.forecast(mark).after(round(turns))._replace(turned=False)
        towed = turns + way_out(start, (drive_of(tug, thrust),), situation.home).turns
        if not mark.seat:
            return situation.points(mark) * self._soon(towed)
        saving = self._soon(towed) - self._soon(situation.flight_home(mark).turns)
        return situation.points(mark) * saving + self._boarding(tug, mark) if saving > 0 else 0

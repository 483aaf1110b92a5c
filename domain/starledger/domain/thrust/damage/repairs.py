"""Damage control, at the end of the turn."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count, fold, listed
from starledger.domain.game.refereed.name_lookup import by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.damage.core_systems import dump_core, may_explode
from starledger.domain.thrust.damage.hull import restore
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.command import desert
from starledger.domain.thrust.ships.design import (
    BRIDGE,
    DRIVE,
    LIFE_SUPPORT,
    POWER_CORE,
    Kind,
    crew_left,
)
from starledger.domain.thrust.step import Step

MOST_PARTIES = 3

_IDLE = (Kind.FTL, Kind.HOLD, Kind.INERT, Kind.MAGAZINE)
"""A repair of one of these changes nothing in play."""
_URGENT = (
    *(POWER_CORE, LIFE_SUPPORT, BRIDGE, DRIVE),
    *(Kind.FIRECON, Kind.SCREEN, Kind.BEAM, Kind.K_GUN, Kind.PULSER),
)


class Job(NamedTuple):
    ship: Ship
    system: str
    parties: int


class Work(NamedTuple):
    jobs: list[Job]
    dumping: list[Ship]
    abandoning: list[Ship]


def work_parties(ship: Ship) -> int:
    """Where the crew are the boarders, marines are sent first. Those mend only a prize."""
    aboard, design = ship.parties_of(ship.side), ship.design
    if ship.is_prize:
        return aboard
    crew, house = crew_left(design, ship.condition.hull), ship.battle.house
    if not house.boarders_by_hull:
        crew = min(crew, aboard // house.factors_per_crew)
    return crew + design.damage_control


def _kind_of(ship: Ship, name: str) -> str:
    return next((system.kind for system in ship.design.systems if system.name == name), name)


def repairable(ship: Ship) -> list[str]:
    """The most urgent first."""
    condition = ship.part(pb.Condition)
    names = (
        [] if condition.core_dumped else list(Counter(condition.lost) - Counter(condition.wrecked))
    )

    def urgency(name: str) -> int:
        kind = _kind_of(ship, name)
        return _URGENT.index(kind) if kind in _URGENT else len(_URGENT) + (kind in _IDLE)

    return sorted(names, key=urgency)


def _has_work(ship: Ship) -> bool:
    if not ship.seat or not ship.part(pb.Condition).lost:
        return False
    useful = (name for name in repairable(ship) if _kind_of(ship, name) not in _IDLE)
    return may_explode(ship) or (any(useful) and work_parties(ship) > 0)


class Repairing(Step[pb.Repairs]):
    question, answer = pb.QUESTION_REPAIRS, "repairs"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        return by_seat(filter(_has_work, battle.ships))

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for ship in filter(_has_work, battle.ships_of(seat)):
            option = options.repairs.add(ship=ship.name, systems=repairable(ship))
            option.parties, option.core = work_parties(ship), may_explode(ship)
            option.most_on_a_job = MOST_PARTIES

    def default(self, battle: BattleView, seat: str, answer: pb.Repairs) -> None:
        """Three parties at a time, on the most urgent."""
        for ship in filter(_has_work, battle.ships_of(seat)):
            free = work_parties(ship)
            for system in repairable(ship):
                if parties := min(free, MOST_PARTIES):
                    answer.jobs.add(ship=ship.name, system=system, parties=parties)
                    free -= parties

    def read(self, battle: BattleView, seat: str, answer: pb.Repairs) -> Work:
        ships, jobs = battle.own_ships(seat), list[Job]()
        for asked in answer.jobs:
            jobs.append(_checked_job(ships.find(asked.ship, "ship"), asked, jobs))
        giving_up = ships.find_each([*answer.dump_core, *answer.abandon], "ship")
        for ship in giving_up:
            if not may_explode(ship):
                raise illegal("power-core", "ship", f"{ship.name}'s power core is in no danger.")
        return Work(jobs, giving_up[: len(answer.dump_core)], giving_up[len(answer.dump_core) :])

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Repairs]) -> bool:
        for work in [self.read(battle, seat, answer) for seat, answer in answers.items()]:
            for job in work.jobs:
                _attempt(battle, *job)
            for ship in filter(may_explode, work.dumping):
                dump_core(battle, ship)
            for ship in filter(may_explode, work.abandoning):
                desert(battle, ship)
        return True


def _checked_job(ship: Ship, asked: pb.WorkParty, earlier: list[Job]) -> Job:
    systems = {fold(name): name for name in repairable(ship)}
    if (system := systems.get(fold(asked.system[:200]))) is None:
        choice = listed(list(systems.values())) or "nothing"
        raise illegal("repairs", "system", f"{ship.name} can repair {choice}.")
    its = [job for job in earlier if job.ship == ship]
    if not 1 <= asked.parties <= MOST_PARTIES or any(job.system == system for job in its):
        message = f"A system gets one attempt in a turn, by 1 to {MOST_PARTIES} parties."
        raise illegal("repairs", "parties", message)
    if asked.parties + sum(job.parties for job in its) > (free := work_parties(ship)):
        has = count(free, "damage control party", "damage control parties")
        raise illegal("repairs", "parties", f"{ship.name} has {has}.")
    return Job(ship, system, asked.parties)


def mends(roll: int, parties: int, house: HouseRules) -> bool:
    return roll <= parties if house.low_repair_dice else roll > 6 - parties


def _attempt(battle: Battle, ship: Ship, system: str, parties: int) -> None:
    roll, attempt = battle.roll(), pb.Deed(ship=ship.name, systems=[system], amount=parties)
    if mends(roll, parties, battle.house):
        restore(battle, ship, system)
        battle.tell(mended=attempt)
    else:
        battle.tell(repair_failed=attempt)

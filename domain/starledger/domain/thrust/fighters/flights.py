"""Fighter groups move, one at a time, before the ships do."""

from collections.abc import Mapping
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.game.refereed.name_lookup import NameLookup, by_seat
from starledger.domain.thrust.battle import Arena, Battle
from starledger.domain.thrust.battle_view import BattleView, Group
from starledger.domain.thrust.initiative import take_turn, whose_turn
from starledger.domain.thrust.ships.fighter_types import Arms
from starledger.domain.thrust.space.geometry import COURSES, Point
from starledger.domain.thrust.step import Step


class Hop(NamedTuple):
    group: Group
    to: Point
    facing: int


def checked_hop(arena: Arena, group: Group, asked: pb.Flight | pb.Sortie, reach: int) -> Hop:
    to = Point.of(asked.to) if asked.HasField("to") else group.at
    if not group.at.is_within(reach, to):
        raise illegal("fighters", "to", f"{group.name} is at {group.at}, and can go {reach} MU.")
    if to != group.at and not arena.is_on_the_table(group.battle, to):
        raise illegal("fighters", "to", f"{to} is off the table.")
    if asked.facing and asked.facing not in COURSES:
        raise illegal("courses", "facing", f"A facing is from 1 to 12, not {asked.facing}.")
    flown = group.track.course if to == group.at else group.at.course_to(to)
    return Hop(group, to, asked.facing or flown)


def make_hop(battle: Battle, hop: Hop) -> None:
    group, to = hop.group, hop.to.spot()
    battle.umpire.put(group.name, pb.Track(at=to, course=hop.facing, path=[group.track.at]))
    battle.tell(flew=pb.Passage(ship=group.name, at=to, course=hop.facing))


class Flying(Step[pb.Flight]):
    question, answer = pb.QUESTION_FLIGHT, "flight"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        done = battle.cursor.done
        groups = [each for each in battle.groups if not each.state.moved and each.seat not in done]
        due = by_seat([group for group in groups if group.state.fresh] or groups)
        seat = due and whose_turn(battle, due, loser_first=True)
        return {seat: due[seat]} if seat else {}

    def _due(self, battle: BattleView, seat: str) -> list[Group]:
        return [Group(battle, name) for name in self.choosers(battle).get(seat, ())]

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for group in self._due(battle, seat):
            options.groups.add(
                group=group.name, reach=group.fighters.reach, dogfights_only=group.arms == Arms.NONE
            )

    def read(self, battle: BattleView, seat: str, answer: pb.Flight) -> Hop | None:
        if not answer.ByteSize():
            return None
        due = NameLookup(self._due(battle, seat), f"a group that {seat} may move now")
        group = due.find(answer.group, "group")
        return checked_hop(self.arena, group, answer, group.fighters.reach)

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Flight]) -> bool:
        for seat, answer in answers.items():
            hop = self.read(battle, seat, answer)
            take_turn(battle, seat, done=hop is None)
            if hop:
                battle.edit(hop.group, pb.FighterGroup).moved = True
                make_hop(battle, hop)
            else:
                battle.tell(held_back=pb.Deed(seat=seat, cause="moves no more fighters"))
        return not answers

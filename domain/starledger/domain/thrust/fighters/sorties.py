"""Fighters' secondary moves, and their attacks on ships and on each other."""

from collections.abc import Mapping
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.game.refereed.name_lookup import NameLookup, by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Group, Ship
from starledger.domain.thrust.fighters.flights import Hop, checked_hop, make_hop
from starledger.domain.thrust.fighters.hangars import LANDING_RANGE, berth_for, land
from starledger.domain.thrust.fighters.morale import presses_on, send_home_the_broken
from starledger.domain.thrust.fire.weapons import kills
from starledger.domain.thrust.ships.fighter_types import Arms
from starledger.domain.thrust.space.geometry import FORWARD_ARCS
from starledger.domain.thrust.step import Step

SECONDARY_REACH = 12
ATTACK_RANGE = 6


class Mission(NamedTuple):
    hop: Hop
    moves: bool
    target: Ship | Group | None
    carrier: Ship | None


def _quarry(group: Group) -> list[Ship | Group]:
    battle = group.battle
    return [
        *battle.targets_for(group),
        *(each for each in battle.groups if each.side != group.side),
    ]


def _carriers(group: Group) -> list[Ship]:
    return [ship for ship in group.battle.ships if berth_for(ship, group)]


def can_attack(hop: Hop, target: Ship | Group) -> bool:
    """A ship must be ahead too."""
    if isinstance(target, Ship) and hop.group.arms == Arms.NONE:
        return False
    ahead = ("F",) if target.battle.house.fighters_fore_only else FORWARD_ARCS
    return hop.to.is_within(ATTACK_RANGE, target.at) and (
        isinstance(target, Group)
        or any(arc in ahead for arc in hop.to.arcs_holding(hop.facing, target.at))
    )


def _staying(group: Group) -> Hop:
    return Hop(group, group.at, group.track.course)


def _beside(group: Group) -> list[str]:
    return [ship.name for ship in _carriers(group) if group.is_within(LANDING_RANGE, ship)]


def _has_a_choice(group: Group) -> bool:
    return bool(group.state.endurance or _beside(group))


class Sallying(Step[pb.Sorties]):
    question, answer = pb.QUESTION_SORTIES, "sorties"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        return by_seat(filter(_has_a_choice, battle.groups))

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for name in self.choosers(battle).get(seat, ()):
            group = Group(battle, name)
            option = options.groups.add(group=name, carriers=[s.name for s in _carriers(group)])
            option.dogfights_only = group.arms == Arms.NONE
            option.beside.extend(_beside(group))
            if group.state.endurance:
                option.reach, here = SECONDARY_REACH, _staying(group)
                option.strikes = ATTACK_RANGE
                option.targets.extend(e.name for e in _quarry(group) if can_attack(here, e))

    def read(self, battle: BattleView, seat: str, answer: pb.Sorties) -> list[Mission]:
        own = NameLookup(
            (each for each in battle.groups if each.seat == seat), f"a group of {seat}'s"
        )
        groups = own.find_each([each.group for each in answer.groups], "group")
        return [self._mission(*each) for each in zip(groups, answer.groups, strict=True)]

    def _mission(self, group: Group, asked: pb.Sortie) -> Mission:
        hop, name = checked_hop(self.arena, group, asked, SECONDARY_REACH), group.name
        moves, target, carrier = hop != _staying(group), None, None
        if asked.target and asked.land:
            raise illegal("fighters", "land", f"{name} can attack or land, but not both.")
        if moves + bool(asked.target) > (endurance := group.state.endurance):
            message = f"{name} has {endurance} endurance. A second move and an attack take 1 each."
            raise illegal("endurance", "group", message)
        if asked.target:
            target = NameLookup(_quarry(group), f"a target for {name}").find(asked.target, "target")
            if isinstance(target, Ship) and group.arms == Arms.NONE:
                why = "has fired its torpedoes" if group.state.disarmed else "is of interceptors"
                message = f"{name} {why}, and can attack only other fighters."
                raise illegal("fighter-types", "target", message)
            # A group may move away too, so that is judged once all have moved.
            if isinstance(target, Ship) and not can_attack(hop, target):
                message = f"{target.name} must be ahead of {name}, and within {ATTACK_RANGE} MU."
                raise illegal("fighter-attacks", "target", message)
        if asked.land:
            carriers = NameLookup(_carriers(group), "a carrier that has coasted and has room")
            carrier = carriers.find(asked.land, "land")
            if not hop.to.is_within(LANDING_RANGE, carrier.at):
                message = f"To land, {name} must be within {LANDING_RANGE} MU of {carrier.name}."
                raise illegal("carriers", "land", message)
        return Mission(hop, moves, target, carrier)

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Sorties]) -> bool:
        missions = [each for seat in answers for each in self.read(battle, seat, answers[seat])]
        for hop, moves, _, carrier in missions:
            if moves:
                battle.edit(hop.group, pb.FighterGroup).endurance -= 1
                make_hop(battle, hop)
            if carrier:
                land(battle, hop.group, carrier)
        for hop, _, target, _ in missions:
            if target and (target.is_gone or not can_attack(hop, target)):
                battle.foil(hop.group, f"{target.name} is out of reach")
            elif target and presses_on(battle, hop.group, target):
                state = battle.edit(hop.group, pb.FighterGroup)
                state.endurance, state.target = state.endurance - 1, target.name
                battle.tell(attack_declared=pb.Deed(ship=hop.group.name, target=target.name))
        _dogfight(battle)
        send_home_the_broken(battle)
        return True


def _dogfight(battle: Battle) -> None:
    """All fire at once. A group that is attacking nothing fires back at its first attacker."""
    groups = {group.name: group for group in battle.groups}
    duels = {group: groups[group.target] for group in groups.values() if group.target in groups}
    for attacker, defender in list(duels.items()):
        if not defender.target:
            duels.setdefault(defender, attacker)
    strengths = {group: group.state.craft for group in duels}
    for group, foe in duels.items():
        chart = group.fighters.against(foe.fighters)
        number = kills(battle.faces, strengths[group], chart, battle.house)
        shoot_down(battle, group.name, foe, number)
    clear_wreckage(battle)


def shoot_down(battle: Battle, firer: str, group: Group, number: int, *weapons: str) -> None:
    state = battle.edit(group, pb.FighterGroup)
    number = min(number, state.craft)
    state.craft -= number
    battle.tell(defended=pb.Deed(ship=firer, target=group.name, amount=number, systems=weapons))


def clear_wreckage(battle: Battle) -> None:
    for group in battle.groups:
        if not group.state.craft:
            battle.spend(group, "is wiped out")

"""More Thrust's optional rule, by which fighters that have had losses may refuse to attack."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Group, Unit

BREAKING_POINT = 3
"""Failures in a row."""


def is_shaken(group: Group) -> bool:
    """Never in a game without morale, where no complement is noted."""
    return group.state.craft < group.state.complement


def presses_on(battle: Battle, group: Group, target: Unit) -> bool:
    if not is_shaken(group):
        return True
    roll, state = battle.roll(), battle.edit(group, pb.FighterGroup)
    failures = state.failures = state.failures + 1 if roll > state.craft else 0
    battle.tell(morale_rolled=pb.Deed(ship=group.name, target=target.name, amount=failures))
    return not failures


def send_home_the_broken(battle: Battle) -> None:
    for group in battle.groups:
        if group.state.failures == BREAKING_POINT:
            battle.spend(group, "has lost its nerve, and goes home for good")

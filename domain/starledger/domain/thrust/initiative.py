"""Who goes first, and whose turn it is when sides alternate."""

from collections.abc import Collection, Sequence

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView


def contenders(battle: BattleView) -> list[str]:
    """Each seat that has anything left, and then each automaton."""
    present = [unit.seat for unit in (*battle.ships, *battle.groups)]
    present += [seat for ship in battle.ships for seat in ship.parties]
    return [seat for seat in dict.fromkeys([*battle.sides, *present]) if seat and seat in present]


def roll_initiative(battle: Battle) -> None:
    order = battle.edit_cursor().initiative[:] = _rolled_off(battle, contenders(battle))
    battle.tell(initiative_rolled=pb.Initiative(order=order))


def _rolled_off(battle: Battle, seats: Sequence[str]) -> list[str]:
    if len(seats) < 2:
        return list(seats)
    rolls = dict(zip(seats, battle.faces(len(seats)), strict=True))
    ties = ([seat for seat in seats if rolls[seat] == face] for face in range(6, 0, -1))
    return [seat for tied in ties for seat in _rolled_off(battle, tied)]


def by_initiative(battle: BattleView, seats: Collection[str]) -> list[str]:
    """One that has come into play since the roll goes last."""
    order = dict.fromkeys([*battle.cursor.initiative, *sorted(seats)])
    return [seat for seat in order if seat in seats]


def whose_turn(battle: BattleView, able: Collection[str], *, loser_first: bool = False) -> str:
    """Sides alternate, and so do the players of a side. Empty if nobody is left."""
    cursor = battle.cursor
    taken = cursor.turns_taken[:]
    seats = by_initiative(battle, {*cursor.initiative, *taken, *able})
    sides = list(dict.fromkeys(map(battle.side_of, seats)))
    if loser_first:
        seats, sides = seats[::-1], sides[::-1]
    following = sides.index(battle.side_of(taken[-1])) + 1 if taken else 0
    ready = [seat for seat in seats if seat in able and seat not in cursor.done]
    for side in sides[following:] + sides[:following]:
        if mates := [seat for seat in ready if battle.side_of(seat) == side]:
            return min(mates, key=taken.count)
    return ""


def take_turn(battle: Battle, seat: str, *, done: bool) -> None:
    cursor = battle.edit_cursor()
    cursor.turns_taken.append(seat)
    if done:
        cursor.done.append(seat)

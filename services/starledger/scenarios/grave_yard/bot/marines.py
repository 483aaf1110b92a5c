"""Who boards what. Parties are moved, a few at a time, to wherever they are worth most."""

from collections import Counter
from functools import cache

from starledger import v1 as pb
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.damage.repairs import MOST_PARTIES, repairable
from starledger.domain.thrust.equipment.boarding import defenders_only, open_crossings
from starledger.domain.thrust.ships.design import BRIDGE, DRIVE, LIFE_SUPPORT, POWER_CORE
from starledger.scenarios.grave_yard.bot.posts import post_of
from starledger.scenarios.grave_yard.bot.situation import Situation

_IN_HAND = 6.0
"""In points, a party that is aboard a privateer and so can be used again."""
_LATER = 0.4
"""The share of an empty derelict's points that a party is worth which is kept back for it."""
_MENDING = 0.08
"""The share of a crippled ship's points that each of its first parties is worth."""
_WORTH_MOVING = 1.0
_LARGEST_STEP = 24
_VITAL = {DRIVE, BRIDGE, LIFE_SUPPORT, POWER_CORE}

Way = tuple[str, Ship, Ship]
"""Whose parties, from where, and where to."""


class _Muster:
    """What the side's parties are worth, by where they are."""

    def __init__(self, situation: Situation, in_reach: set[Ship]) -> None:
        self._situation = situation
        self.post = cache(lambda ship: post_of(situation, ship))
        self.worth = cache(self._worth)
        empty = (e for e in situation.battle.ships if not (e.seat or e.tug or e in in_reach))
        boarders = sum(not ship.is_prize for ship in situation.ours) or 1
        self._later = sorted(map(situation.points, empty), reverse=True)[::boarders]

    def _worth(self, ship: Ship, parties: int) -> float:
        post, situation = self.post(ship), self._situation
        uses = 0.0
        if ship.side == situation.side:
            can_mend = ship.is_prize or not situation.battle.house.boarders_by_hull
            if can_mend and not _VITAL.isdisjoint(repairable(ship)):
                uses += _MENDING * situation.points(ship) * min(parties, MOST_PARTIES)
            if not ship.is_prize and ship.drive and ship.has_power and not ship.tow:
                free = max(parties - defenders_only(ship), 0)
                uses += _IN_HAND * free + _LATER * sum(self._later[:free])
        alive = parties * _IN_HAND / 2
        return post.worth(parties) + (uses + alive) * post.wins(parties, post.enemies)


def cross(situation: Situation) -> pb.Boarding:
    """The plan is for the whole side, so that team-mates who are bots agree on it."""
    battle, ways, free = situation.battle, list[Way](), dict[tuple[str, Ship], int]()
    for seat in (seat for seat, side in battle.sides.items() if side == situation.side):
        for each in open_crossings(battle, seat):
            if not each.abandon:
                ways.append((seat, battle.ship(each.ship), battle.ship(each.target)))
                free[ways[-1][:2]] = each.parties
    muster = _Muster(situation, {target for _, _, target in ways})
    aboard = {ship: muster.post(ship).garrison for way in ways for ship in way[1:]}

    def gain(step: tuple[Way, int]) -> float:
        """For each party."""
        (_, ship, target), size = step
        before = muster.worth(ship, aboard[ship]) + muster.worth(target, aboard[target])
        after = muster.worth(ship, aboard[ship] - size) + muster.worth(
            target, aboard[target] + size
        )
        return (after - before) / size

    sent: Counter[Way] = Counter()
    while steps := [(w, n + 1) for w in ways for n in range(min(free[w[:2]], _LARGEST_STEP))]:
        way, size = best = max(steps, key=gain)
        if gain(best) < _WORTH_MOVING:
            break
        sent[way] += size
        free[way[:2]] -= size
        aboard[way[1]] -= size
        aboard[way[2]] += size
    return pb.Boarding(
        crossings=[
            pb.Crossing(ship=ship.name, target=target.name, parties=size)
            for (seat, ship, target), size in sent.items()
            if seat == situation.seat
        ]
    )

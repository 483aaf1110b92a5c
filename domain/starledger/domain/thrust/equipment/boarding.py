"""Boarders cross between ships that have matched course and velocity."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.equipment.boarding_combat import BeatenOff, fight_for
from starledger.domain.thrust.initiative import by_initiative
from starledger.domain.thrust.ships.troops import troops
from starledger.domain.thrust.space.tracks import courses_match, points_apart
from starledger.domain.thrust.step import Step


class Party(NamedTuple):
    ship: Ship
    target: Ship
    size: int


def is_matched(one: Ship, other: Ship, distance: int) -> bool:
    """Near enough, on much the same course and at much the same velocity."""
    return (
        courses_match(one.track, other.track)
        and one.is_within(distance, other)
        and not (one.is_cloaked or other.is_cloaked)
    )


def _is_safe_home(ship: Ship, side: str) -> bool:
    enemies = (seat for seat in ship.parties if ship.battle.side_of(seat) != side)
    return ship.side == side and not ship.is_prize and not any(enemies)


def _has_a_point(side: str, ship: Ship, target: Ship) -> bool:
    """Boarders go from a ship of their side or back to one, and not between two safe homes."""
    homes = _is_safe_home(ship, side) and _is_safe_home(target, side)
    return ship != target and side in (ship.side, target.side) and not homes


def _destinations(ship: Ship, seat: str) -> list[Ship]:
    battle = ship.battle
    side, reach = battle.side_of(seat), battle.house.boarding_range
    return [e for e in battle.ships if is_matched(ship, e, reach) and _has_a_point(side, ship, e)]


def _manned_by(battle: BattleView, seat: str) -> list[Ship]:
    return [ship for ship in battle.ships if seat in ship.parties]


def _must_stay(ship: Ship, seat: str) -> int:
    return int(ship.is_prize and ship.seat == seat)


def defenders_only(ship: Ship) -> int:
    """In More Thrust a merchant's own factors do not attack, so it sends none but its marines."""
    design, house = ship.design, ship.battle.house
    is_merchant = house.boarders_by_hull and design.merchant and not ship.is_prize
    return troops(design, house, ship.condition.hull) if is_merchant else 0


def free_to_go(ship: Ship, seat: str) -> int:
    return max(ship.parties.get(seat, 0) - (defenders_only(ship) if ship.seat == seat else 0), 0)


def _guard(ship: Ship, seat: str) -> int:
    """Half, on a ship of their own side. One with nobody aboard falls to any boarder."""
    is_ours = ship.side == ship.battle.side_of(seat)
    aboard = ship.parties[seat]
    return max(1, aboard // 2, aboard - free_to_go(ship, seat)) if is_ours else 0


def open_crossings(battle: BattleView, seat: str) -> Iterator[pb.Crossing]:
    """Each with as many parties as can go, or with the last of a prize crew."""
    for ship in _manned_by(battle, seat):
        most = free_to_go(ship, seat)
        free = most - _must_stay(ship, seat)
        for target in _destinations(ship, seat) if most else ():
            yield pb.Crossing(
                ship=ship.name, target=target.name, parties=free or 1, abandon=not free
            )


def spare_parties(ship: Ship, seat: str) -> int:
    """Those that it can send, and still be guarded."""
    return ship.parties[seat] - _guard(ship, seat) if seat in ship.parties else 0


def _is_secure(ship: Ship, side: str) -> bool:
    """Whether a side has it, with no enemy aboard or alongside."""
    battle = ship.battle
    near = (each for each in battle.ships if is_matched(ship, each, battle.house.boarding_range))
    crews = (seat for each in (ship, *near) for seat in each.parties)
    return ship.claimant == side and all(battle.side_of(seat) == side for seat in crews)


class Boarding(Step[pb.Boarding]):
    question, answer = pb.QUESTION_BOARDING, "boarding"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        choosers: dict[str, list[str]] = {}
        for ship in battle.ships:
            for seat in ship.parties:
                may_go = seat in battle.sides and (ship.is_contact or free_to_go(ship, seat))
                if may_go and _destinations(ship, seat):
                    choosers.setdefault(seat, []).append(ship.name)
        return choosers

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        options.crossings.extend(open_crossings(battle, seat))
        for ship in _manned_by(battle, seat):
            options.keep_aboard[ship.name] = _guard(ship, seat)

    def has_a_choice(self, battle: BattleView, options: pb.ThrustOptions) -> bool:
        return bool(options.crossings)

    def is_routine(self, battle: BattleView, seat: str) -> bool:
        """It is not while a prize has parties that could come back."""
        side = battle.side_of(seat)
        return all(
            _is_secure(ship, side)
            and _is_secure(target, side)
            and not (ship.is_prize and spare_parties(ship, seat))
            for ship in _manned_by(battle, seat)
            for target in _destinations(ship, seat)
        )

    def read(self, battle: BattleView, seat: str, answer: pb.Boarding) -> list[Party]:
        ships = NameLookup(_manned_by(battle, seat), f"a ship with boarders of {seat}'s aboard")
        targets, parties = NameLookup(battle.visible_ships, "a ship that can be seen"), []
        leaving: Counter[Ship] = Counter()
        for asked in answer.crossings:
            ship, target = ships.find(asked.ship, "ship"), targets.find(asked.target, "target")
            _check_way(battle.side_of(seat), ship, target)
            leaving[ship] += asked.parties
            if asked.parties < 1 or leaving[ship] > (aboard := ship.parties[seat]):
                has = count(ship.parties[seat], "boarding factor")
                raise illegal("boarders", "parties", f"Send 1 or more of the {has} on {ship.name}.")
            if leaving[ship] > (free := free_to_go(ship, seat)):
                message = (
                    f"A merchant's crew only defends, so {ship.name} can send {free or 'none'}."
                )
                raise illegal("boarders", "parties", message)
            if leaving[ship] == aboard and _must_stay(ship, seat) and not asked.abandon:
                message = f"One factor must stay aboard {ship.name}, unless you abandon it."
                raise illegal("prize-crew", "parties", message)
            parties.append(Party(ship, target, asked.parties))
        return parties

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Boarding]) -> bool:
        parties = {s: self.read(battle, s, answers[s]) for s in by_initiative(battle, answers)}
        for seat, sent in parties.items():
            for party in sent:
                _cross(battle, seat, *party)
        for beaten in [each for ship in battle.ships for each in fight_for(battle, ship)]:
            _withdraw(battle, beaten, parties.get(beaten.seat, ()))
        return True


def _check_way(side: str, ship: Ship, target: Ship) -> None:
    if not _has_a_point(side, ship, target):
        message = "Boarders leave a ship of their side to board or reinforce, or else come back."
        raise illegal("boarders", "target", message)
    if not is_matched(ship, target, reach := ship.battle.house.boarding_range):
        mine, theirs = ship.track, target.track
        message = (
            f"Boarders cross within {reach} MU, 1 of velocity and 1 point of course, "
            f"and never under a cloak. {ship.name} and {target.name} differ by "
            f"{ship.range_to(target):.2f} MU, {abs(mine.velocity - theirs.velocity)} and "
            f"{round(points_apart(mine, theirs), 2):g}."
        )
        raise illegal("boarding", "target", message)


def _cross(battle: Battle, seat: str, ship: Ship, target: Ship, size: int) -> None:
    battle.identify(ship)
    battle.identify(target)
    is_first = not target.seat and not target.parties
    battle.set_parties(ship, seat, ship.parties[seat] - size)
    battle.set_parties(target, seat, target.parties.get(seat, 0) + size)
    battle.tell(crossed=pb.Deed(seat=seat, ship=ship.name, target=target.name, amount=size))
    if is_first:
        battle.arena.boarded(battle, target, seat)


def _withdraw(battle: Battle, beaten: BeatenOff, sent: Sequence[Party]) -> None:
    """To the ship that sent most of them, or else the nearest of their side that is matched."""
    seat, ship, size = beaten
    side = battle.side_of(seat)

    def preference(home: Ship) -> tuple[int, float]:
        came = sum(party.size for party in sent if (party.ship, party.target) == (home, ship))
        return -came, ship.range_to(home)

    homes = (each for each in _destinations(ship, seat) if each.side == side)
    if home := min(homes, key=preference, default=None):
        battle.identify(home)
        battle.set_parties(home, seat, home.parties.get(seat, 0) + size)
    name = home.name if home else ""
    battle.tell(withdrew=pb.Deed(seat=seat, ship=ship.name, target=name, amount=size))

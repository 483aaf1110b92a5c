"""Point defence against missiles, bolts and fighters, and the strikes of those that get through."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.domain.game.refereed.name_lookup import NameLookup, by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Group, Ship
from starledger.domain.thrust.damage.hull import attack
from starledger.domain.thrust.fighters.sorties import clear_wreckage, shoot_down
from starledger.domain.thrust.fighters.strikes import strafe
from starledger.domain.thrust.fire.flak import FLAK, Attacker, Cover, ready_flak
from starledger.domain.thrust.fire.missiles import strike
from starledger.domain.thrust.fire.plasma_bolts import burst_bolts, is_in_blast, weaken
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE, Hit
from starledger.domain.thrust.ships.design import ONE_SHOT, Kind
from starledger.domain.thrust.ships.fighter_types import Arms
from starledger.domain.thrust.step import Step

COVER_RANGE = 6


class Screening(NamedTuple):
    ship: Ship
    weapons: list[pb.ThrustSystem]
    attacker: Attacker
    friends: Sequence[Ship]
    """Those that it covers, the nearest first. Empty if it defends itself."""


def _attackers(ship: Ship) -> list[Attacker]:
    """Torpedo fighters come first, since the default order deals its weapons out from the top."""
    battle, name = ship.battle, ship.name
    salvos = (
        each
        for each in battle.salvos
        if each.target == name or (each.bolt and not ship.is_cloaked and is_in_blast(each, ship.at))
    )
    attackers: list[Attacker] = [*salvos, *(each for each in battle.groups if each.target == name)]
    return sorted(attackers, key=lambda e: not (isinstance(e, Group) and e.arms == Arms.TORPEDOES))


class Picket:
    """One ship's point defence, and what it could fire at."""

    def __init__(self, ship: Ship) -> None:
        self.ship, self.weapons, self.own = ship, ready_flak(ship), _attackers(ship)
        self.adfc = len(ship.working(Kind.ADFC))
        self.nearby: dict[Attacker, list[Ship]] = {}
        """What attacks only its friends, with those of them that are near enough to cover."""
        if ship.is_contact or any(map(self._covers, self.weapons)):
            for friend in ship.battle.ships:
                if friend.side == ship.side and ship.is_within(COVER_RANGE, friend):
                    for each in (each for each in _attackers(friend) if each not in self.own):
                        self.nearby.setdefault(each, []).append(friend)

    def _covers(self, weapon: pb.ThrustSystem) -> bool:
        cover = FLAK[weapon.kind].cover
        return cover == Cover.UNAIDED or (cover == Cover.BY_ADFC and self.adfc > 0)

    def targets(self, weapon: pb.ThrustSystem) -> list[Attacker]:
        threats = [*self.own, *(self.nearby if self._covers(weapon) else ())]
        return [each for each in threats if FLAK[weapon.kind].chart(each)]

    def named(self, kind: str) -> list[str]:
        return [each.name for each in self.weapons if each.kind == kind]

    @property
    def might_fire(self) -> bool:
        """By what everybody knows."""
        if self.ship.is_contact:
            return bool(self.own or self.nearby)
        return any(map(self.targets, self.weapons))

    def usual_shots(self) -> Iterator[tuple[str, Attacker]]:
        """With no attacker of its own, its PDS take those of one friend."""
        first = next(iter(self.nearby.values()), [])[:1]
        friends = [each for each, near in self.nearby.items() if self.adfc and near[:1] == first]
        for kind, flak in FLAK.items():
            shares = cycle(self.own or friends) if flak.usual is None else self.own * flak.usual
            yield from zip(self.named(kind), shares, strict=False)


def _pickets(ships: Sequence[Ship]) -> list[Picket]:
    pickets = (Picket(ship) for ship in ships if ship.can_fight)
    return [each for each in pickets if each.might_fire]


class Defending(Step[pb.Defence]):
    question, answer = pb.QUESTION_DEFENCE, "defence"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        threatened = battle.salvos or battle.groups
        return by_seat(each.ship for each in _pickets(battle.ships)) if threatened else {}

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for picket in _pickets(battle.ships_of(seat)):
            option = options.guards.add(
                ship=picket.ship.name,
                pds=picket.named(Kind.PDS),
                beams=picket.named(Kind.BEAM),
                attackers=[each.name for each in picket.own],
                nearby=[each.name for each in picket.nearby] if picket.adfc else (),
                adfc=picket.adfc,
            )
            for weapon in picket.weapons:
                if targets := [each.name for each in picket.targets(weapon)]:
                    offered = option.weapons.add(name=weapon.name, targets=targets)
                    offered.once = weapon.kind in ONE_SHOT
                    offered.gives_up_shot = weapon.kind in DIRECT_FIRE

    def has_a_choice(self, battle: BattleView, options: pb.ThrustOptions) -> bool:
        return any(each.weapons for each in options.guards)

    def default(self, battle: BattleView, seat: str, answer: pb.Defence) -> None:
        for picket in _pickets(battle.ships_of(seat)):
            shares: dict[str, list[str]] = {}
            for weapon, attacker in picket.usual_shots():
                shares.setdefault(attacker.name, []).append(weapon)
            for target, weapons in shares.items():
                answer.guards.add(ship=picket.ship.name, weapons=weapons, target=target)

    def read(self, battle: BattleView, seat: str, answer: pb.Defence) -> list[Screening]:
        ships = battle.own_ships(seat)
        screenings = [_screening(Picket(ships.find(e.ship, "ship")), e) for e in answer.guards]
        for ship in dict.fromkeys(each.ship for each in screenings):
            its = [each for each in screenings if each.ship == ship]
            names = [weapon.name for each in its for weapon in each.weapons]
            if len(set(names)) < len(names):
                raise illegal(
                    "point-defence", "weapons", f"Each of {ship.name}'s weapons fires once."
                )
            if _adfc_needed(its) > (adfc := len(ship.working(Kind.ADFC))):
                message = f"With its ADFC, {ship.name} can cover {count(adfc, 'other ship')}."
                raise illegal("adfc", "target", message)
        return screenings

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Defence]) -> bool:
        screenings = [each for seat in answers for each in self.read(battle, seat, answers[seat])]
        strays = [(each, _fire(battle, each)) for each in screenings]
        clear_wreckage(battle)
        for screening, weapons in strays:
            _hit_friend(battle, screening, weapons)
        burst_bolts(battle)
        for salvo in battle.salvos:
            if not salvo.is_gone:
                strike(battle, salvo)
        for group in battle.groups:
            if not group.is_gone:
                strafe(battle, group)
        return True


def _screening(picket: Picket, guard: pb.Guard) -> Screening:
    ship = picket.ship
    threats = NameLookup([*picket.own, *picket.nearby], f"an attacker that {ship.name} can fire at")
    attacker = threats.find(guard.target, "target")
    roster = NameLookup(picket.weapons, f"a weapon that {ship.name} can fire in point defence")
    if not (weapons := roster.find_each(guard.weapons, "weapons")):
        raise illegal("point-defence", "weapons", f"Say what {ship.name} fires at {attacker.name}.")
    friends = sorted(picket.nearby.get(attacker, ()), key=ship.range_to)
    for weapon in weapons:
        if not FLAK[weapon.kind].chart(attacker):
            raise illegal("bolt-defence", "weapons", f"{weapon.name} cannot fire at a plasma bolt.")
        if friends and FLAK[weapon.kind].cover == Cover.NEVER:
            message = f"{weapon.name} cannot defend another ship. Beams and K-guns never do."
            raise illegal("adfc", "weapons", message)
    return Screening(ship, weapons, attacker, friends)


def _adfc_needed(screenings: Sequence[Screening]) -> int:
    """One for each friend that is covered. For a bolt, any friend in its blast will do."""
    covered: set[Ship] = set()
    for each in sorted(screenings, key=lambda each: len(each.friends)):
        is_aided = any(FLAK[weapon.kind].cover == Cover.BY_ADFC for weapon in each.weapons)
        if is_aided and covered.isdisjoint(each.friends):
            covered.update(each.friends[:1])
    return len(covered)


def _fire(battle: Battle, screening: Screening) -> list[str]:
    """Gives the weapons whose shots go astray, into the friend that they cover."""
    ship, weapons, attacker, friends = screening
    battle.use(ship, weapons)
    number, strays = 0, list[str]()
    for kind, flak in FLAK.items():
        alike = [each.name for each in weapons if each.kind == kind]
        hit = flak.dice(len(alike), attacker).throw(battle.faces)
        number += hit.total
        for name, face in zip(alike, hit.faces, strict=True):
            strays += [name] * bool(friends and flak.cover == Cover.UNAIDED and face == 1)
    for weapon in weapons:
        battle.use_up(ship, weapon)
    names = [each.name for each in weapons]
    if isinstance(attacker, Group):
        shoot_down(battle, ship.name, attacker, number, *names)
    elif attacker.bolt:
        weaken(battle, ship.name, attacker, number, *names)
    else:
        battle.edit(attacker, pb.Salvo).kills += number
        deed = pb.Deed(ship=ship.name, target=attacker.name, amount=number, systems=names)
        battle.tell(defended=deed)
    return strays


def _hit_friend(battle: Battle, screening: Screening, weapons: Sequence[str]) -> None:
    for weapon in weapons:
        if not (friend := screening.friends[0]).is_gone:
            shot = pb.Deed(ship=screening.ship.name, systems=[weapon], target=friend.name, amount=1)
            battle.tell(shot=shot)
            attack(battle, friend, [Hit(ordinary=1)])

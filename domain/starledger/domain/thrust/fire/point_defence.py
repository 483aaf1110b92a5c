"""Point defence against missiles and fighters, and the strikes of those that get through."""

from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.domain.game.refereed.name_lookup import NameLookup, by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Group, Salvo, Ship
from starledger.domain.thrust.fighters.sorties import clear_wreckage, shoot_down
from starledger.domain.thrust.fighters.strikes import strafe
from starledger.domain.thrust.fire.missiles import strike
from starledger.domain.thrust.fire.weapons import BEAM_KILLS, PDS_KILLS, kills
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.step import Step

ADFC_RANGE = 6

Attacker = Salvo | Group


class Screening(NamedTuple):
    ship: Ship
    weapons: list[pb.ThrustSystem]
    attacker: Attacker


def _attackers(ship: Ship) -> list[Attacker]:
    every: list[Attacker] = [*ship.battle.salvos, *ship.battle.groups]
    return [each for each in every if each.target == ship.name]


def _nearby(ship: Ship) -> list[Attacker]:
    """Those that attack the friends within reach of its ADFC, if it may have one."""
    if not ship.is_contact and not ship.working(Kind.ADFC):
        return []
    friends = (each for each in ship.battle.ships if each.side == ship.side and each != ship)
    return [
        a for friend in friends if ship.is_within(ADFC_RANGE, friend) for a in _attackers(friend)
    ]


def _small_beams(ship: Ship) -> list[pb.ThrustSystem]:
    return [beam for beam in ship.weapons(Kind.BEAM) if beam.rating == 1]


def _might_defend(ship: Ship) -> bool:
    if not ship.can_fight:
        return False
    has_pds = ship.is_contact or bool(ship.weapons(Kind.PDS))
    return bool(
        (has_pds and _nearby(ship)) or (_attackers(ship) and (has_pds or _small_beams(ship)))
    )


class Defending(Step[pb.Defence]):
    question, answer = pb.QUESTION_DEFENCE, "defence"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        threatened = battle.salvos or battle.groups
        return by_seat(filter(_might_defend, battle.ships)) if threatened else {}

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for ship in filter(_might_defend, battle.ships_of(seat)):
            adfc = len(ship.working(Kind.ADFC))
            options.guards.add(
                ship=ship.name,
                pds=[each.name for each in ship.weapons(Kind.PDS)],
                beams=[each.name for each in _small_beams(ship)],
                attackers=[each.name for each in _attackers(ship)],
                nearby=[each.name for each in _nearby(ship)] if adfc else (),
                adfc=adfc,
            )

    def has_a_choice(self, battle: BattleView, options: pb.ThrustOptions) -> bool:
        return any((x.pds or x.beams) and (x.attackers or x.nearby) for x in options.guards)

    def default(self, battle: BattleView, seat: str, answer: pb.Defence) -> None:
        """Each ship shares its PDS among its own attackers, or else those of one friend."""
        for ship in filter(_might_defend, battle.ships_of(seat)):
            nearby = _nearby(ship) if ship.working(Kind.ADFC) else []
            attackers = _attackers(ship) or [a for a in nearby if a.target == nearby[0].target]
            shares: dict[str, list[str]] = {}
            for pds, attacker in zip(ship.weapons(Kind.PDS), cycle(attackers), strict=False):
                shares.setdefault(attacker.name, []).append(pds.name)
            for target, weapons in shares.items():
                answer.guards.add(ship=ship.name, weapons=weapons, target=target)

    def read(self, battle: BattleView, seat: str, answer: pb.Defence) -> list[Screening]:
        ships = battle.own_ships(seat)
        screenings = [_screening(ships.find(each.ship, "ship"), each) for each in answer.guards]
        for ship in dict.fromkeys(each.ship for each in screenings):
            its = [each for each in screenings if each.ship == ship]
            names = [weapon.name for each in its for weapon in each.weapons]
            if len(set(names)) < len(names):
                raise illegal(
                    "point-defence", "weapons", f"Each of {ship.name}'s weapons fires once."
                )
            friends = {each.attacker.target for each in its} - {ship.name}
            if len(friends) > (adfc := len(ship.working(Kind.ADFC))):
                message = f"With its ADFC, {ship.name} can cover {count(adfc, 'other ship')}."
                raise illegal("adfc", "target", message)
        return screenings

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Defence]) -> bool:
        for screening in [each for s in answers for each in self.read(battle, s, answers[s])]:
            _fire(battle, *screening)
        clear_wreckage(battle)
        for salvo in battle.salvos:
            if not salvo.is_gone:
                strike(battle, salvo)
        for group in battle.groups:
            if not group.is_gone:
                strafe(battle, group)
        return True


def _screening(ship: Ship, guard: pb.Guard) -> Screening:
    threats = NameLookup(
        [*_attackers(ship), *_nearby(ship)], f"an attacker that {ship.name} can fire at"
    )
    attacker = threats.find(guard.target, "target")
    ready = [*ship.weapons(Kind.PDS), *_small_beams(ship)]
    roster = NameLookup(ready, f"a PDS or class-1 beam that {ship.name} can fire")
    if not (weapons := roster.find_each(guard.weapons, "weapons")):
        raise illegal("point-defence", "weapons", f"Say what {ship.name} fires at {attacker.name}.")
    if attacker.target != ship.name and any(each.kind == Kind.BEAM for each in weapons):
        raise illegal("adfc", "weapons", "Only PDS can defend another ship. Beams cannot.")
    return Screening(ship, weapons, attacker)


def _fire(battle: Battle, ship: Ship, weapons: list[pb.ThrustSystem], attacker: Attacker) -> None:
    """The PDS roll first, and then the beams."""
    battle.use(ship, weapons)
    pds, names = sum(each.kind == Kind.PDS for each in weapons), [each.name for each in weapons]
    chart = attacker.fighters.meeting(PDS_KILLS) if isinstance(attacker, Group) else PDS_KILLS
    number = kills(battle.faces, pds, chart, battle.house)
    number += kills(battle.faces, len(weapons) - pds, BEAM_KILLS, battle.house)
    if isinstance(attacker, Group):
        shoot_down(battle, ship.name, attacker, number, *names)
        return
    battle.edit(attacker, pb.Salvo).kills += number
    battle.tell(
        defended=pb.Deed(ship=ship.name, target=attacker.name, amount=number, systems=names)
    )

"""Ships fire, one at a time."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.game.refereed.name_lookup import by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.damage.hull import knock_out, mark, settle
from starledger.domain.thrust.fighters.sorties import clear_wreckage, shoot_down
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.everything import at_each_target
from starledger.domain.thrust.fire.fire_control import (
    Shot,
    bearings,
    checked_shots,
    might_fire,
    might_harm_an_enemy,
    needle_marks,
)
from starledger.domain.thrust.fire.weapons import NEEDLE_WRECKS, Hit, dice_of
from starledger.domain.thrust.initiative import take_turn, whose_turn
from starledger.domain.thrust.space.geometry import Point
from starledger.domain.thrust.step import Step


class Firing(Step[pb.Broadside]):
    question, answer = pb.QUESTION_BROADSIDE, "broadside"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        done = battle.cursor.done[:]
        able = by_seat(ship for ship in battle.ships if ship.seat not in done and might_fire(ship))
        seat = able and whose_turn(battle, able)
        return {seat: able[seat]} if seat else {}

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for ship in filter(might_fire, battle.ships_of(seat)):
            option = options.broadsides.add(ship=ship.name, firecons=ship.firecons)
            option.bearings.extend(bearings(ship))
            option.everything.extend(at_each_target(ship, option.bearings[:]))

    def has_a_choice(self, battle: BattleView, options: pb.ThrustOptions) -> bool:
        able = options.broadsides
        return any(x.bearings or wave_gun.ready_guns(battle.ship(x.ship)) for x in able)

    def is_routine(self, battle: BattleView, seat: str) -> bool:
        return not any(map(might_harm_an_enemy, battle.ships_of(seat)))

    def read(
        self, battle: BattleView, seat: str, answer: pb.Broadside
    ) -> tuple[Ship, list[Shot]] | None:
        if not answer.ByteSize():
            return None
        ship = battle.own_ships(seat).find(answer.ship, "ship")
        if ship.stance.activated:
            raise illegal("fire", "ship", f"{ship.name} has had its turn to fire.")
        if not ship.can_fight:
            hidden = "is cloaked" * ship.is_cloaked or "is shrouded" * ship.stance.shrouded
            why = hidden or "has no control of its weapons"
            raise illegal("fire", "ship", f"{ship.name} {why}, and so cannot fire.")
        shots = checked_shots(ship, answer)
        if not might_fire(ship):
            raise illegal("fire", "ship", f"{ship.name} has nothing to fire at.")
        return ship, shots

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Broadside]) -> bool:
        for seat, answer in answers.items():
            broadside = self.read(battle, seat, answer)
            take_turn(battle, seat, done=broadside is None)
            if broadside:
                _open_fire(battle, *broadside)
            else:
                battle.tell(held_back=pb.Deed(seat=seat, cause="fires no more ships"))
        if not answers and battle.house.damage_together:
            for ship in battle.surviving_ships():
                settle(battle, ship)
        return not answers


def _open_fire(battle: Battle, ship: Ship, shots: Sequence[Shot]) -> None:
    battle.edit(ship, pb.Stance).activated = True
    if not shots:
        battle.tell(held_back=pb.Deed(ship=ship.name, cause="holds its fire"))
        return
    battle.use(ship, [shot.weapon for shot in shots])
    for target in dict.fromkeys(shot.target for shot in shots):
        if target:
            _attack(battle, ship, target, [shot for shot in shots if shot.target == target])
        else:
            _fire_wave(battle, ship, shots[0].weapon)


def _attack(battle: Battle, ship: Ship, target: Ship, shots: Sequence[Shot]) -> None:
    """All of one ship's fire at one target."""
    screens, distance = wave_gun.screens_against(target, ship.at), ship.range_to(target)
    hits, picked_off = [], []
    for weapon, _, system in shots:
        hits.append(dice_of(weapon, distance, screens, battle.house).throw(battle.faces))
        if system and NEEDLE_WRECKS in hits[-1].faces:
            picked_off.append(system)
        battle.use_up(ship, weapon)
        _tell_shot(battle, ship, weapon, target, hits[-1])
    mark(battle, target, hits)
    for system in picked_off:
        if not target.is_gone and system in needle_marks(target):
            knock_out(battle, target, system, "to a needle beam", for_good=True)
    _take_effect(battle, target)


def _fire_wave(battle: Battle, ship: Ship, gun: pb.ThrustSystem) -> None:
    """It finds cloaked ships too."""
    del battle.edit(ship, pb.Condition).charges[gun.name]
    battle.tell(shot=pb.Deed(ship=ship.name, systems=[gun.name]))
    for target in battle.surviving_ships():
        if target != ship and (dice := wave_gun.dice_at(ship, Point.of(target.true_track.at))):
            hit = Hit(piercing=battle.roll(dice))
            _tell_shot(battle, ship, gun, target, hit)
            mark(battle, target, [hit])
            _take_effect(battle, target)
    for group in battle.groups:
        if dice := wave_gun.dice_at(ship, group.at):
            shoot_down(battle, ship.name, group, battle.roll(dice), gun.name)
    clear_wreckage(battle)


def _tell_shot(battle: Battle, ship: Ship, weapon: pb.ThrustSystem, target: Ship, hit: Hit) -> None:
    shot = pb.Deed(ship=ship.name, systems=[weapon.name], target=target.name, amount=hit.total)
    battle.tell(shot=shot)


def _take_effect(battle: Battle, target: Ship) -> None:
    if not battle.house.damage_together and not target.is_gone:
        settle(battle, target)

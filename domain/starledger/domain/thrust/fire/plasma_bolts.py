"""Plasma bolts: aimed at a point as salvos are, they burst there on friend and foe alike."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Salvo, Ship
from starledger.domain.thrust.damage.hull import attack
from starledger.domain.thrust.fighters.sorties import clear_wreckage, shoot_down
from starledger.domain.thrust.fire.flak import ON_A_SIX
from starledger.domain.thrust.fire.weapons import Dice
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.space.geometry import Point

BOLT_RANGE = 30
WEAKENED = "plasma bolt"
"""The cause of a `defended` event whose amount is in classes."""


def blast_radius(house: HouseRules) -> int:
    return 4 if house.vector else 6


def is_in_blast(bolt: Salvo, point: Point) -> bool:
    return bolt.at.is_within(blast_radius(bolt.battle.house), point)


def blast_dice(classes: int, screens: int) -> Dice:
    return Dice(classes, [max(face - screens, 0) for face in range(1, 7)])


def weaken(battle: Battle, firer: str, bolt: Salvo, classes: int, *weapons: str) -> None:
    classes = min(classes, bolt.classes_left)
    battle.edit(bolt, pb.Salvo).kills += classes
    deed = pb.Deed(ship=firer, target=bolt.name, amount=classes, systems=weapons, cause=WEAKENED)
    battle.tell(defended=deed)


def burst_bolts(battle: Battle) -> None:
    """A group that attacks nothing first fires at one bolt that would catch it."""
    bolts = [salvo for salvo in battle.salvos if salvo.bolt]
    for group in battle.groups if bolts else ():
        near = [bolt for bolt in bolts if bolt.classes_left and is_in_blast(bolt, group.at)]
        if near and not group.target:
            hit = Dice(group.state.craft, ON_A_SIX).throw(battle.faces)
            weaken(battle, group.name, near[0], hit.total)
    for bolt in bolts:
        if not bolt.is_gone:
            _burst(battle, bolt)


def _burst(battle: Battle, bolt: Salvo) -> None:
    """It finds cloaked ships too."""
    if not (classes := bolt.classes_left):
        battle.spend(bolt, "is shot down")
        return
    groups = [each for each in battle.groups if is_in_blast(bolt, each.at)]
    salvos = [each for each in battle.salvos if not each.bolt and is_in_blast(bolt, each.at)]
    ships = [each for each in battle.ships if is_in_blast(bolt, Point.of(each.true_track.at))]
    for salvo in salvos:
        battle.spend(salvo, f"is destroyed by {bolt.name}")
    for group in groups:
        shoot_down(battle, bolt.name, group, battle.roll(classes))
    clear_wreckage(battle)
    # An automaton's bolts are lost with it, so it comes last in its own blast.
    for ship in sorted(ships, key=lambda ship: ship.name == bolt.seat):
        _scorch(battle, bolt, ship, classes)
    if not bolt.is_gone:
        battle.spend(bolt, "is spent" if ships or groups or salvos else "bursts on empty space")


def _scorch(battle: Battle, bolt: Salvo, ship: Ship, classes: int) -> None:
    hit = blast_dice(classes, ship.screens).throw(battle.faces)
    battle.tell(shot=pb.Deed(ship=bolt.name, target=ship.name, amount=hit.total))
    attack(battle, ship, [hit])

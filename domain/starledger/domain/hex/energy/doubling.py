"""Engine doubling (G15.2): twice the power for a turn, and boxes lost at its end."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import fold, listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.losses import mark, take_stock
from starledger.domain.hex.ships.boxes import WARP, Box

ENGINES = (*WARP, Box.IMPULSE)
CRUISER = 3
"""The size class below which a ship loses one warp box, however many engines it doubles."""


def can_double(ship: Ship) -> list[Box]:
    return [each for each in ENGINES if ship.left(each)] * ship.design.sheet.engine_doubling


def doubling_options(ship: Ship) -> Iterator[pb.DoublingOption]:
    return (pb.DoublingOption(engine=each, energy=ship.left(each)) for each in can_double(ship))


def doubled_on(ship: Ship, form: pb.EnergyForm) -> list[Box]:
    """In the order of the sheet."""
    if not form.doubled:
        return []
    named, engines = [fold(each[:100]) for each in form.doubled], can_double(ship)
    if len(doubled := [each for each in engines if each in named]) != len(named):
        choice = f"can double {listed(engines)}, once each" if engines else "can double no engine"
        raise illegal("doubling", "doubled", f"{ship.name} {choice}.")
    return doubled


def burnt_by(ship: Ship, doubled: Sequence[str]) -> list[str]:
    working = [each for each in doubled if ship.left(each)]
    warp = [each for each in working if each in WARP]
    if warp and ship.size_class > CRUISER:
        warp = [max(warp, key=ship.left)]
    return warp + [each for each in working if each not in WARP]


def burn_engines(battle: Battle) -> None:
    """These boxes are no hit, so nobody scores them. They can still cripple the ship."""
    for ship in (each for each in battle.ships if each.readiness.doubled):
        boxes = burnt_by(ship, ship.readiness.doubled)
        del battle.readiness(ship).doubled[:]
        for box in boxes:
            mark(battle, ship, box)
            battle.damage(ship).burnt[box] += 1
        if boxes:
            battle.tell(engines_burnt=pb.BoxList(ship=ship.name, boxes=boxes))
            take_stock(battle, ship)

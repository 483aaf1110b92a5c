"""Emergency deceleration."""

from collections.abc import Sequence
from itertools import cycle, islice

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.movement.speed import hexes_to_pay_for, plot_of, stop

IMPULSES_TO_HALT = 2
SHIELD_GROUPS = ({6, 1, 2}, {3, 4, 5})


def why_not_decelerate(ship: Ship) -> str:
    if ship.battle.house.cadet_form:
        return "The Cadet form has no emergency deceleration."
    if not ship.helm.speed:
        return f"{ship.name} is not moving."
    return f"{ship.name} is stopping already." if ship.helm.halts_at > ship.battle.tick else ""


def check_deceleration(ship: Ship, shields: Sequence[int]) -> None:
    if cause := why_not_decelerate(ship):
        raise illegal("emergency-deceleration", "decelerations", cause)
    check_shields(shields)


def check_shields(shields: Sequence[int]) -> None:
    if len(shields) > len(set(shields)) or not any(set(shields) <= each for each in SHIELD_GROUPS):
        message = "The energy goes to some of shields 6, 1 and 2, or to some of 3, 4 and 5."
        raise illegal("emergency-deceleration", "shields", message)


def announce_deceleration(battle: Battle, ship: Ship, shields: Sequence[int]) -> None:
    battle.helm(ship).halts_at = battle.tick + battle.house.scaled(IMPULSES_TO_HALT)
    battle.stores(ship).deceleration_shields[:] = shields
    battle.tell(deceleration_announced=pb.Mention(ship=ship.name))


def halt_ships(battle: Battle) -> None:
    """Half of the movement energy that each saves becomes reinforcement."""
    for ship in battle.ships:
        if ship.helm.halts_at != battle.tick:
            continue
        stores = battle.stores(ship)
        rest = plot_of(ship.helm.speed, stores.speed_changes, battle.now.impulse + 1)
        saved = hexes_to_pay_for(ship, rest) * ship.design.move_cost // 2
        shields = [n - 1 for n in stores.deceleration_shields if ship.shield_strength(n - 1)]
        for shield in islice(cycle(shields), saved):
            stores.specific[shield] += 1
        if not shields:
            stores.general += saved // 2
        stop(battle, ship)
        battle.tell(halted=pb.Mention(ship=ship.name))

"""High energy turns."""

from starledger import v1 as pb
from starledger.common.amounts import Energy, figure
from starledger.common.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Ship
from starledger.domain.hex.energy.batteries import Reserve, spend_reserve
from starledger.domain.hex.energy.form import HET_IN_HEXES
from starledger.domain.hex.movement.breakdown import break_down, is_broken_down, survives_het
from starledger.domain.hex.movement.entering_hexes import report_place
from starledger.domain.hex.movement.speed import IMPULSES_STOPPED, restart_counts
from starledger.domain.hex.movement.steering import STRAIGHT
from starledger.domain.hex.space.map import DIRECTIONS

BETWEEN_HETS = 8


def _cost(ship: Ship) -> Energy:
    return HET_IN_HEXES * ship.design.move_cost


def why_no_het(ship: Ship) -> str:
    """From public facts alone."""
    battle = ship.battle
    if isinstance(ship, Craft):
        return "Only a ship makes a high energy turn."
    if battle.house.cadet_form:
        return "The Cadet form has no high energy turns."
    if battle.now.impulse == 1:
        return "No high energy turn is made on the first impulse."
    if battle.within(ship.helm.het_at, BETWEEN_HETS):
        until = battle.time_after(ship.helm.het_at, BETWEEN_HETS)
        return f"{ship.name} can make another high energy turn at {until}."
    if is_broken_down(ship):
        until = battle.time_after(ship.helm.broke_down_at + 1, IMPULSES_STOPPED)
        return f"{ship.name} broke down, and can make no high energy turn until {until}."
    if ship.readiness.uncontrolled or not ship.design.warp:
        return f"To make a high energy turn, {ship.name} needs warp engines and a control box."
    return ""


def can_pay_for_het(ship: Ship) -> bool:
    return ship.stores.hets > 0 or Reserve.of(ship).warp >= _cost(ship)


def check_het(ship: Ship, manoeuvre: pb.Manoeuvre) -> None:
    if cause := why_no_het(ship):
        raise illegal("het", "het", cause)
    if manoeuvre.het.upper() not in DIRECTIONS.keys() - {ship.helm.facing}:
        message = f"{ship.name} faces {ship.helm.facing}, and can turn to any other of A to F."
        raise illegal("het", "het", message)
    if manoeuvre.steer != STRAIGHT:
        raise illegal("het", "steer", "After a high energy turn, a ship goes straight.")
    if not can_pay_for_het(ship):
        message = (
            f"A high energy turn costs {ship.name} {figure(_cost(ship))} warp, "
            "from its energy form or from reserve warp."
        )
        raise illegal("het", "het", message)


def make_het(battle: Battle, ship: Ship, facing: str) -> None:
    if ship.stores.hets:
        battle.stores(ship).hets -= 1
    else:
        spend_reserve(battle, ship, _cost(ship), "a high energy turn", warp=True)
    survived = survives_het(battle, ship)
    helm = battle.helm(ship)
    helm.facing, helm.het_at = facing, battle.tick
    helm.hets += 1
    restart_counts(helm)
    battle.tell(het=pb.Pivot(ship=ship.name, facing=facing))
    if not survived:
        break_down(battle, ship)
    report_place(battle, ship)

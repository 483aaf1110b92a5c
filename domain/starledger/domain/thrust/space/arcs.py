"""Which of a ship's weapons bear on a target."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE, reach
from starledger.domain.thrust.ships.design import ARCS


def open_arcs(weapon: pb.ThrustSystem, *, aft: bool) -> list[str]:
    return [arc for arc in weapon.arcs[:] if aft or arc != "A"]


def may_fire_aft(ship: Ship) -> bool:
    return ship.battle.house.aft_fire_when_coasting and not ship.track.thrust_used


def arcs_of(ship: Ship, target: Ship) -> list[str]:
    """One arc, or two where the target is between them and no die has chosen."""
    holding, rolled = ship.arcs_holding(target.at), ship.stance.arcs.get(target.name, "")
    return [rolled] if rolled in holding else holding


def bearing_arc(ship: Ship, weapon: pb.ThrustSystem, holding: list[str]) -> str:
    """Empty if the weapon does not bear."""
    arcs = open_arcs(weapon, aft=may_fire_aft(ship))
    return next((arc for arc in holding if arc in arcs), "")


def roll_for_boundaries(battle: Battle) -> None:
    """Before anybody fires, so that players choose knowing the result. Odds go clockwise."""
    if battle.house.boundary_is_both:
        return
    for ship in battle.ships:
        for target in battle.targets_for(ship) if ship.can_fight else ():
            holding = ship.arcs_holding(target.at)
            if len(holding) > 1 and _matters(ship, target, holding):
                one, other = holding
                in_order = [other, one] if ARCS[ARCS.index(one) - 1] == other else holding
                arc = in_order[battle.roll() % 2]
                battle.edit(ship, pb.Stance).arcs[target.name] = arc
                battle.tell(arc_rolled=pb.Deed(ship=ship.name, target=target.name, cause=arc))


def _matters(ship: Ship, target: Ship, holding: list[str]) -> bool:
    return ship.is_contact or any(
        ship.is_within(reach(weapon), target)
        and len({bool(bearing_arc(ship, weapon, [arc])) for arc in holding}) > 1
        for weapon in ship.weapons(*DIRECT_FIRE)
    )

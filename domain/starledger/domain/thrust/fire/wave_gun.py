"""The wave gun: slow to charge, and no respecter of friends."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.fire.weapons import band_of
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.space.geometry import FORWARD_ARCS, TOLERANCE, Point

READY = 6
BAND = 12
TEMPLATES = ((2, 4), (3, 3), (4, 2))
"""For each band, the diameter in MU and the dice of damage."""
REACH = BAND * len(TEMPLATES)


def _charge_of(ship: Ship, gun: pb.ThrustSystem) -> int:
    return ship.condition.charges.get(gun.name, 0)


def chargeable(ship: Ship) -> list[pb.ThrustSystem]:
    return [gun for gun in ship.weapons(Kind.WAVE_GUN) if _charge_of(ship, gun) < READY]


def ready_guns(ship: Ship) -> list[pb.ThrustSystem]:
    """A ship that has fired anything but PDS in this turn has none."""
    guns = [gun for gun in ship.weapons(Kind.WAVE_GUN) if _charge_of(ship, gun) >= READY]
    used = ship.stance.used
    fired = (each for each in ship.design.systems if each.name in used and each.kind != Kind.PDS)
    return guns if guns and not any(fired) else []


def charge(battle: Battle, ship: Ship) -> None:
    if not (guns := chargeable(ship)):
        battle.foil(ship, "it has no wave gun that it can charge now")
    for gun in guns:
        battle.identify(ship)
        charges = battle.edit(ship, pb.Condition).charges
        charges[gun.name] += battle.roll()
        charged = pb.Deed(ship=ship.name, systems=[gun.name], amount=charges[gun.name])
        battle.tell(wave_charged=charged)


def dice_at(ship: Ship, point: Point) -> int:
    """Of the damage that its wave does there. 0 if the wave passes by."""
    facing = ship.facing
    ahead, aside = ship.at.along(facing, point), abs(ship.at.along(facing + 3, point))
    band = band_of(ahead, BAND, len(TEMPLATES), ship.battle.house)
    if band is None or ahead < -TOLERANCE:
        return 0
    diameter, dice = TEMPLATES[band]
    return dice if aside <= diameter / 2 + TOLERANCE else 0


def screens_against(ship: Ship, firer: Point) -> int:
    """A ship that has fired a wave gun in this turn has none ahead."""
    used = ship.stance.used
    if used and any(
        each.kind == Kind.WAVE_GUN for each in ship.design.systems if each.name in used
    ):
        gap = FORWARD_ARCS if ship.battle.house.wide_wave_gap else ("F",)
        if any(arc in gap for arc in ship.at.arcs_holding(ship.facing, firer)):
            return 0
    return ship.screens

"""ESG fields, by plan."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.spheres import safe_radii
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.equipment.spheres import IMPULSES_TO_FORM
from starledger.domain.hex.ships.weapon_kinds import Family

RAMMING_RADIUS = 2
LEEWAY = 2
"""In hexes, so that a ring forms short of its target."""


def fields(situation: Situation, ship: Ship, foes: Sequence[Ship]) -> Iterator[pb.PlanStep]:
    """A ship that launches drones or fighters uses the radius that they need not cross."""
    if not ship.design.generators or not (radii := safe_radii(situation, ship)):
        return
    house, racks = situation.battle.house, (x for x in ship.weapons if x.family is Family.RACK)
    radius = 0 if any(racks) or ship.design.sheet.fighters else min(RAMMING_RADIUS, radii[-1])
    for foe in foes[:1]:
        closing = (ship.helm.pace + foe.helm.pace) * house.scaled(IMPULSES_TO_FORM)
        within = radius + LEEWAY + closing // house.turn_length
        ram = pb.Activity(spheres=[pb.SphereOrder(radius=radius)])
        yield pb.PlanStep(always=True, target=foe.name, within=within, activity=ram)
    yield pb.PlanStep(defence=pb.StandingDefence(means=["esg"]))

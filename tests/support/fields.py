"""Short ways to work an ESG in a `Skirmish`."""

from starledger import v1 as pb
from starledger.domain.hex.equipment.spheres import sphere_of


def announce(battle, radius, *generators, ship="Anvil", **how):
    orders = [
        pb.SphereOrder(ship=ship, weapon=each, radius=radius, **how)
        for each in generators or ["esg1"]
    ]
    battle.act(ship, spheres=orders)


def field(battle, generator="esg1", ship="Anvil"):
    return sphere_of(battle[ship], generator)


def struck(battle):
    """Each unit that a field has struck, and the damage."""
    return [(each.target, each.damage) for each in battle.events("sphere_struck")]

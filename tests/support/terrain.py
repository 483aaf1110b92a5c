"""Two ships on a map with terrain, docks, a barrier and booster packs."""

from tests.support.arena import Arena
from tests.support.battle import design

AHEAD = [f"20{row:02}" for row in range(19, 2, -1)]
"""The hexes in front of Anvil, nearest first."""


def amid(terrain=None, anvil=None, brand=None, at="0505", facing="D", **setup):
    """Blue's Anvil in 2020 facing A, and Red's Brand `at` a hex."""
    battle = Arena(terrain, **setup).place("Blue", "Anvil", anvil or design(), "2020")
    return battle.place("Red", "Brand", brand or design(), at, facing).start()


def suffered(battle, unit):
    """The damage of each hazard that it has met."""
    return [each.damage for each in battle.events("hazard") if each.ship == unit and not each.stuck]

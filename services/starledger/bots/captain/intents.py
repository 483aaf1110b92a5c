"""What each ship is trying to do. How it gets there is for the helm."""

from math import log2
from typing import NamedTuple

from starledger.bots.captain.marines import aboard
from starledger.bots.captain.shops import wants_a_shop, way_in
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.spheres import has_a_field
from starledger.bots.captain.tracks import hexsides_off
from starledger.bots.captain.tractors import in_tow
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import charge_of
from starledger.domain.hex.fire.pulses import runs_of
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.space.map import COLUMNS, MIDDLE, ROWS, Hex, off_the_bow

KNIFE_RANGE = 1
ARMS_LENGTH = 6
"""Clear of any ESG field, and with room for a PPD to finish its pulses."""
OUT_OF_REACH = 12
"""Beyond overloads, with room to turn."""
# What makes one enemy a better quarry than another, in hexes of range.
HEXES_PER_HEXSIDE = 1.5
WOUNDED_BONUS = 6
UNARMED_PENALTY = 8
BOARDED_BONUS = 10
HEXES_PER_DOUBLING = 7
"""Of the size factor."""
KEEPING_TOGETHER = 0.5
"""For each hex between it and the middle of our fleet."""
HOPELESS_SHARE = 0.2
"""Of its weapons, the most that a cripple can have left and still give up."""


class Intent(NamedTuple):
    quarry: Ship | None
    """The enemy to point weapons at, and to keep sound shields toward."""
    standoff: int = KNIFE_RANGE
    """The range to keep from it."""
    goal: Hex | None = None
    """Somewhere to fly to instead. A ship leaves the map only if this is off it."""
    exact: bool = False
    """Whether it must enter that very hex, to put itself or a ship in tow into a shop."""
    stuffing: bool = False

    @property
    def is_attack(self) -> bool:
        return self.quarry is not None and self.goal is None and self.standoff == KNIFE_RANGE

    @property
    def is_docking(self) -> bool:
        return self.exact and not self.stuffing

    @property
    def is_leaving(self) -> bool:
        return self.goal is not None and not self.exact and not self.goal.label


def intent_of(situation: Situation, ship: Ship) -> Intent:
    if held := in_tow(situation, ship):
        return Intent(held, goal=way_in(situation, ship, held)[1], exact=True, stuffing=True)
    quarry = choose_quarry(situation, ship)
    if wants_a_shop(situation, ship):
        return Intent(quarry, goal=way_in(situation, ship, ship)[1], exact=True)
    if quarry and _is_hopeless(ship):
        return Intent(quarry, goal=_way_out(ship, quarry))
    if goal := situation.goal_of(ship):
        return Intent(quarry, goal=goal)
    if quarry is None:
        return Intent(None, goal=MIDDLE)
    if _is_reloading_plasma(ship) and not quarry.damage.crippled:
        return Intent(quarry, OUT_OF_REACH)
    return Intent(quarry, _standoff(ship, quarry))


def _standoff(ship: Ship, quarry: Ship) -> int:
    """A ship with a field of its own rams, whatever else is so."""
    keeps_away = not has_a_field(ship) and (has_a_field(quarry) or runs_of(ship))
    return ARMS_LENGTH if keeps_away else KNIFE_RANGE


def choose_quarry(situation: Situation, ship: Ship) -> Ship | None:
    if len(situation.foes) < 2:
        return next(iter(situation.foes), None)
    here, facing, centre = ship.hex, ship.facing, situation.centre

    def trouble(foe: Ship) -> float:
        there, damage, design = foe.hex, foe.damage, foe.design
        hexsides = hexsides_off(off_the_bow(here.bearing_to(there), facing))
        wounds = min(1, 2 * (sum(damage.shields) + damage.internals) / (1 + sum(design.shields)))
        unarmed = len(damage.weapons) == len(design.weapons)
        return (
            here.range_to(there)
            + HEXES_PER_HEXSIDE * hexsides
            + KEEPING_TOGETHER * centre.range_to(there)
            - WOUNDED_BONUS * wounds
            - HEXES_PER_DOUBLING * log2(situation.factor(foe))
            - BOARDED_BONUS * bool(aboard(situation, foe))
            + UNARMED_PENALTY * (unarmed and not situation.stakes)
        )

    return min(situation.foes, key=trouble)


def _is_hopeless(ship: Ship) -> bool:
    weapons = len(ship.design.weapons)
    left = weapons - len(ship.damage.weapons)
    return (
        ship.is_captured or not left or (ship.damage.crippled and left <= HOPELESS_SHARE * weapons)
    )


def _way_out(ship: Ship, enemy: Ship) -> Hex:
    """The nearest hex off the map, allowing for the turn to it and for what is in the way."""
    here, label = ship.hex, ship.helm.hex
    column, row = int(label[:2]), int(label[2:])
    exits = (
        Hex.at(-1, row),
        Hex.at(COLUMNS + 2, row),
        Hex.at(column, -1),
        Hex.at(column, ROWS + 2),
    )

    def trouble(place: Hex) -> float:
        hexsides = hexsides_off(off_the_bow(here.bearing_to(place), ship.facing))
        return 2 * here.range_to(place) - enemy.hex.range_to(place) + HEXES_PER_HEXSIDE * hexsides

    return min(exits, key=trouble)


def _is_reloading_plasma(ship: Ship) -> bool:
    """A ship that lives by its big torpedoes has no business near the enemy without one."""
    if not ship.design.has_seeking_weapons:
        return False
    launchers = [weapon for weapon in ship.weapons if weapon.family is Family.PLASMA]
    turns = (charge_of(ship, launcher).turns for launcher in launchers)
    return any(each.kind != "plasma-f" for each in launchers) and max(turns) < 2

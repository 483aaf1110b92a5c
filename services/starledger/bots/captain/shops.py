"""Chop Shops: when a ship should go into one, and which."""

from starledger.bots.captain.pilotage import moves_to
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import track_of
from starledger.common.amounts import NONE, Energy
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.form import life_support, output
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.space.map import Hex

BATTERED_INSIDE = 0.3
BATTERED_SHIELDS = BATTERED_WEAPONS = 0.5
"""Shares of what it was built with."""
LONGEST_LIMP = 3
"""In turns."""
SHOPS_CONSIDERED = 2


def is_battered(ship: Ship) -> bool:
    damage, design = ship.damage, ship.design
    return (
        damage.crippled
        or damage.internals >= BATTERED_INSIDE * design.interior
        or len(damage.weapons) > BATTERED_WEAPONS * len(design.weapons)
        or sum(damage.shields) > BATTERED_SHIELDS * sum(design.shields)
    )


def wants_a_shop(situation: Situation, ship: Ship) -> bool:
    """A ship that is too big to score off anybody is traded in as well."""
    if not situation.shops:
        return False
    too_big = bool(situation.enemies) and not situation.foes
    return too_big or ship.is_captured or not ship.design.weapons or is_battered(ship)


def way_in(situation: Situation, pilot: Ship, cargo: Ship) -> tuple[int, Hex]:
    """The moves, and the hex for the pilot to reach, that put it or a ship in tow into a shop."""
    here, there, track = pilot.hex, cargo.hex, track_of(pilot)
    nearest = sorted(situation.shops, key=there.range_to)[:SHOPS_CONSIDERED]
    goals = (Hex(shop.q + here.q - there.q, shop.r + here.r - there.r) for shop in nearest)
    return min((moves_to(track, pilot.helm.may_slip, goal), goal) for goal in goals)


def range_to_shop(situation: Situation, place: Hex) -> int:
    return min(map(place.range_to, situation.shops))


def is_stranded(situation: Situation, ship: Ship) -> bool:
    """Whether it is a wreck that no shop is within reach of."""
    if not situation.shops or not is_battered(ship):
        return False
    power, cost = max(NONE, output(ship) - life_support(ship)), ship.design.move_cost
    warp = min(Energy(ship.warp), power)
    speed = int(warp // cost) + (ship.left(Box.IMPULSE) > 0 and power >= warp + 1)
    pace = ship.battle.house.pace(ship.design.sheet, speed)
    # What it paid for before it was hit still carries it to the end of the turn.
    coasting = ship.helm.pace * situation.impulses_left // ship.battle.house.turn_length
    return coasting + LONGEST_LIMP * pace < max(1, range_to_shop(situation, ship.hex))

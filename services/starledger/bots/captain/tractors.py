"""Tractoring an enemy that is near a Chop Shop, in order to stuff it in."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.bots.captain.marines import is_falling
from starledger.bots.captain.shops import range_to_shop, wants_a_shop, way_in
from starledger.bots.captain.situation import Situation
from starledger.common.messages import copied
from starledger.domain.hex.battle_view import Ship, Unit, is_ship
from starledger.domain.hex.equipment.tractors import REACH, grip_cost, tractor_energy
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.space.map import DIRECTIONS

LONGEST_SHOVE = 5
"""In hexes from a shop."""
LONGEST_TOW = 7
"""In moves."""
WORTH_PREPARING = 7
"""The quarry's range from a shop at which spare energy goes to the tractors."""
FIRM_GRIP = 5
MOST_ENERGY = 12


def in_tow(situation: Situation, ship: Ship) -> Ship | None:
    """The enemy that it holds, if that is worth stuffing."""
    held = situation.battle.partner_of(ship)
    if held and is_ship(held) and situation.battle.holder_of(held) is ship:
        return held if _is_stuffable(situation, held) else None
    return None


def _is_stuffable(situation: Situation, unit: Unit) -> bool:
    near = bool(situation.shops) and range_to_shop(situation, unit.hex) <= LONGEST_SHOVE
    return near and unit in situation.foes


def energy_to_hold(situation: Situation, ship: Ship) -> int:
    held = in_tow(situation, ship)
    return grip_cost(ship, held) * min(FIRM_GRIP, held.left(Box.BATTERY) + 2) if held else 0


def energy_in_hand(situation: Situation, ship: Ship, quarry: Ship | None, expected: int) -> int:
    """The most spare energy to set aside, to break a hold or for a chance to take one."""
    holder = situation.battle.holder_of(ship)
    if holder and holder.side != ship.side:
        return MOST_ENERGY
    if not (quarry and situation.shops and expected <= REACH and ship.left(Box.TRACTOR)):
        return 0
    return MOST_ENERGY * (range_to_shop(situation, quarry.hex) <= WORTH_PREPARING)


def grab(situation: Situation, options: Sequence[pb.Grab]) -> Iterator[pb.Grab]:
    battle, busy = situation.battle, set[str]()
    for option in options:
        ship, target = battle.ship(option.ship), battle.unit(option.target)
        if not is_ship(target) or not busy.isdisjoint((ship.name, target.name)):
            continue
        if option.grip == pb.GRIP_RELEASE:
            wanted = not _is_stuffable(situation, target)
        else:
            wanted = not option.grip and _is_a_chance(situation, ship, target)
        if wanted:
            busy |= {ship.name, target.name}
            yield option


def _is_a_chance(situation: Situation, ship: Ship, target: Ship) -> bool:
    """A ship that has been hit inside has probably spent its batteries on its shields."""
    resistance = 0 if target.damage.internals else target.left(Box.BATTERY)
    if tractor_energy(ship) // grip_cost(ship, target) <= resistance:
        return False
    if not _is_stuffable(situation, target) or is_falling(situation, target):
        return False
    on_the_doorstep = range_to_shop(situation, target.hex) == 1
    if on_the_doorstep and not situation.impulses_left and _can_rotate(ship, target):
        return True
    longest = 1 if wants_a_shop(situation, ship) else LONGEST_TOW
    return bool(ship.helm.pace) and way_in(situation, ship, target)[0] <= longest


def _can_rotate(ship: Ship, held: Unit) -> bool:
    """Otherwise it is the holder that shifts."""
    return held.size_class >= ship.size_class


def bid(situation: Situation, options: Sequence[pb.BidOption]) -> Iterator[pb.Bid]:
    """Everything, since a winner spends only what it must, but nothing to hold a useless link."""
    resisting = {(each.bid.ship, each.bid.target) for each in options if not each.holder}
    for option in options:
        order, battle = copied(option.bid), situation.battle
        if option.holder:
            ship, held = battle.ship(order.ship), battle.unit(order.target)
            if (order.ship, order.target) in resisting:
                continue
            if not _is_stuffable(situation, held):
                order.energy = 0
            elif _can_rotate(ship, held):
                order.rotate = min(
                    ["", *option.rotations], key=lambda way: _gap_after(situation, held, way)
                )
        yield order


def _gap_after(situation: Situation, held: Unit, way: str) -> int:
    return range_to_shop(situation, held.hex.step(DIRECTIONS[way]) if way else held.hex)

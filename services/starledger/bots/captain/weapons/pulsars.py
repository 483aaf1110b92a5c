"""Overloading a PPD, which then must wait for range 8, though its pulses stop at range 3."""

from starledger import v1 as pb
from starledger.bots.captain.worksheet import Worksheet
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import MOST_OVERLOAD
from starledger.domain.hex.ships.weapon_kinds import ENERGY_PER_PULSE


def overload(sheet: Worksheet, options: pb.EnergyOptions, quarry: Ship, expected: int) -> None:
    """Only if the ships close so slowly that there is room for every pulse."""
    ship, house = sheet.ship, quarry.battle.house
    paces = house.pace(ship.design.sheet, sheet.form.speed) + quarry.helm.pace
    for arming in (each.arming for each in options.arming if each.arming.load == pb.LOAD_OVERLOAD):
        kind = ship.design.weapons[arming.weapon].spec
        if kind.pulses and expected <= (reach := kind.charts[arming.load].reach)[-1]:
            impulses = kind.pulses + MOST_OVERLOAD // ENERGY_PER_PULSE - 1
            room = min(ship.range_to(quarry), reach[-1]) - reach[0]
            if impulses * paces / house.turn_length <= room:
                sheet.arm([arming])

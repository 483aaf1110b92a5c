"""What a player is told before filling in an energy form, and the form that does instead."""

from starledger import v1 as pb
from starledger.common.amounts import amount, spelled
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.repair import repairable, repairs_left
from starledger.domain.hex.energy import form, warfare
from starledger.domain.hex.energy.arming import loads_for
from starledger.domain.hex.energy.doubling import doubling_options
from starledger.domain.hex.energy.drafts import FormDraft, bare_form, capacitor_room, fastest, fits
from starledger.domain.hex.energy.equipment_lines import ENERGY_PER_USE, most_probes
from starledger.domain.hex.energy.last_form import like_last_turn
from starledger.domain.hex.energy.whole_numbers import on_a_line
from starledger.domain.hex.movement.speed import speed_limit
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import why_unmanned
from starledger.domain.hex.shuttles.special_shuttles import shuttle_options


def default_form(ship: Ship) -> pb.EnergyForm:
    """Shields, fire control and weapons, then up to its present speed. It spares the batteries."""
    draft = FormDraft(ship)
    draft.raise_shields()
    draft.power_fire_control()
    draft.keep_going()
    draft.arm(ship.weapons)
    draft.charge_phasers()
    draft.speed_up(ship.helm.speed)
    draft.recharge()
    return draft.form


def energy_options(ship: Ship) -> pb.EnergyOptions:
    house, stores, cost = ship.battle.house, ship.stores, ship.design.move_cost
    plain = house.cadet_form or why_unmanned(ship)
    options = pb.EnergyOptions(
        ship=ship.name,
        cadet_form=house.cadet_form,
        whole_numbers=house.whole_numbers,
        warp=ship.warp,
        impulse=ship.left(Box.IMPULSE),
        reactor=ship.left(Box.APR, Box.AWR),
        awr=ship.left(Box.AWR),
        battery=spelled(amount(stores.battery)),
        battery_capacity=ship.left(Box.BATTERY),
        life_support=spelled(form.life_support(ship)),
        fire_control=spelled(form.fire_control_cost(ship)),
        full_shields=spelled(form.shield_cost(ship, pb.SHIELD_LEVEL_UNSPECIFIED)),
        minimum_shields=spelled(form.shield_cost(ship, pb.SHIELD_LEVEL_MINIMUM)),
        move_cost=spelled(cost),
        het_cost=spelled(form.HET_IN_HEXES * cost),
        top_speed=fastest(ship, bare_form(ship), speed_limit(ship.design, house), batteries=True),
        braking=spelled(ship.helm.speed * cost),
        capacitor_room=spelled(capacitor_room(ship)),
        free_overload=spelled(amount(stores.free_overload)),
        damage_control=0 if plain else ship.rating(Box.DAMAGE_CONTROL),
        like_last_turn=like_last_turn(ship) if stores.form.ship else None,
    )
    for weapon in ship.weapons:
        for load, payment in loads_for(ship, weapon).items():
            trial = bare_form(ship)
            arming = trial.arming.add(weapon=weapon.name, load=load)
            if fits(ship, trial, batteries=True):
                energy, warp = spelled(payment.energy), spelled(payment.warp)
                options.arming.add(
                    arming=arming, energy=energy, warp=warp, ready=payment.charge.ready
                )
    if not plain:
        _offer_equipment(ship, options)
    if options.damage_control and repairs_left(ship) > 0:
        for box, points in repairable(ship).items():
            options.repairs.add(box=box, points=points - stores.repair_points.get(box, 0))
    return options


def _offer_equipment(ship: Ship, options: pb.EnergyOptions) -> None:
    options.tractors = True
    options.transporters = spelled(on_a_line(ship, ship.left(Box.TRANSPORTER) * ENERGY_PER_USE))
    options.electronic_warfare = warfare.limit(ship)
    options.doubling.extend(doubling_options(ship))
    options.cloak = ship.design.sheet.cloak
    options.probes, options.guards = most_probes(ship), ship.boarding_parties
    for option in shuttle_options(ship):
        trial = bare_form(ship)
        trial.shuttles.append(option.arming)
        if fits(ship, trial, batteries=True):
            options.shuttles.append(option)

"""What a player is told before filling in an energy form, and the form that does instead."""

from bisect import bisect_left

from starledger import v1 as pb
from starledger.domain.game.facts import copied
from starledger.domain.game.refusal import Refusal
from starledger.domain.hex import energy_form
from starledger.domain.hex.amounts import NONE, Energy, amount, spelled
from starledger.domain.hex.arming import charge_of, loads_for
from starledger.domain.hex.batteries import capacitor_size
from starledger.domain.hex.boxes import Box
from starledger.domain.hex.energy_form import add_up, output
from starledger.domain.hex.equipment_lines import ENERGY_PER_USE, most_probes
from starledger.domain.hex.field import Ship
from starledger.domain.hex.repair import repairable, repairs_left
from starledger.domain.hex.shuttle_arming import shuttle_options
from starledger.domain.hex.speed import speed_limit
from starledger.domain.hex.systems import why_unmanned


def _fits(ship: Ship, form: pb.EnergyForm, *, batteries: bool = False) -> bool:
    try:
        return not add_up(ship, form).drawn or batteries
    except Refusal:
        return False


def fastest(ship: Ship, form: pb.EnergyForm, most: int, *, batteries: bool = False) -> int:
    """The highest speed, up to `most`, that can be added to a form that is legal at speed 0."""
    trial = copied(form)

    def too_fast(speed: int) -> bool:
        trial.speed = speed
        return not _fits(ship, trial, batteries=batteries)

    return bisect_left(range(1, most + 1), True, key=too_fast) if too_fast(most) else most


def _bare_form(ship: Ship) -> pb.EnergyForm:
    return pb.EnergyForm(
        ship=ship.name,
        reverse=ship.helm.reverse,
        fire_control_off=True,
        shields=pb.SHIELD_LEVEL_OFF,
    )


def _capacitor_room(ship: Ship) -> Energy:
    return NONE if why_unmanned(ship) else capacitor_size(ship) - amount(ship.stores.capacitor)


def _keep_going(ship: Ship, form: pb.EnergyForm) -> None:
    """A cloak that is on, links, special shuttles, probes and guards, as far as they can be."""
    stores = ship.stores
    held = (ship.field.unit(k.held) for k in ship.field.links if k.holder == ship.name)
    specials = (each for each in stores.shuttles if each.mission and not each.drones)
    for line in (
        pb.EnergyForm(cloak=ship.readiness.cloaked),
        pb.EnergyForm(tractors=sum(max(1, ship.range_to(unit)) for unit in held)),
        *(
            pb.EnergyForm(shuttles=[pb.ShuttleArming(shuttle=s.name, mission=s.mission)])
            for s in specials
        ),
        pb.EnergyForm(probes=stores.probes_arming + stores.probes_ready),
        pb.EnergyForm(guards=stores.form.guards),
    ):
        if line.ByteSize():
            trial = copied(form)
            trial.MergeFrom(line)
            if _fits(ship, trial):
                form.CopyFrom(trial)


def default_form(ship: Ship) -> pb.EnergyForm:
    """Shields, fire control and weapons, then up to its present speed. It spares the batteries."""
    form = _bare_form(ship)
    for level in (pb.SHIELD_LEVEL_UNSPECIFIED, pb.SHIELD_LEVEL_MINIMUM, pb.SHIELD_LEVEL_OFF):
        form.shields = level
        if _fits(ship, form):
            break
    form.fire_control_off = False
    form.fire_control_off = not _fits(ship, form)
    _keep_going(ship, form)
    for weapon in sorted(ship.weapons, key=lambda each: -charge_of(ship, each).turns):
        if loads_for(ship, weapon):
            fused = charge_of(ship, weapon).load == pb.LOAD_PROXIMITY
            form.arming.add(weapon=weapon.name, load=pb.LOAD_PROXIMITY if fused else None)
            if not _fits(ship, form):
                del form.arming[-1]
    spare = output(ship) - add_up(ship, form).used
    if phasers := min(spare, _capacitor_room(ship)):
        form.phasers = spelled(phasers)
    form.speed = fastest(ship, form, ship.helm.speed)
    spare = output(ship) - add_up(ship, form).used
    if recharge := min(spare, ship.left(Box.BATTERY) - amount(ship.stores.battery)):
        form.recharge = spelled(recharge)
    return form


def energy_options(ship: Ship) -> pb.EnergyOptions:
    house, stores, cost = ship.field.house, ship.stores, ship.design.move_cost
    plain = house.cadet_form or why_unmanned(ship)
    options = pb.EnergyOptions(
        ship=ship.name,
        cadet_form=house.cadet_form,
        warp=ship.warp,
        impulse=ship.left(Box.IMPULSE),
        reactor=ship.left(Box.APR, Box.AWR),
        awr=ship.left(Box.AWR),
        battery=spelled(amount(stores.battery)),
        battery_capacity=ship.left(Box.BATTERY),
        life_support=spelled(energy_form.life_support(ship)),
        fire_control=spelled(energy_form.fire_control_cost(ship)),
        full_shields=spelled(energy_form.shield_cost(ship, pb.SHIELD_LEVEL_UNSPECIFIED)),
        minimum_shields=spelled(energy_form.shield_cost(ship, pb.SHIELD_LEVEL_MINIMUM)),
        move_cost=spelled(cost),
        het_cost=spelled(energy_form.HET_IN_HEXES * cost),
        top_speed=fastest(ship, _bare_form(ship), speed_limit(ship.design, house), batteries=True),
        braking=spelled(ship.helm.speed * cost),
        capacitor_room=spelled(_capacitor_room(ship)),
        free_overload=spelled(amount(stores.free_overload)),
        damage_control=0 if plain else ship.rating(Box.DAMAGE_CONTROL),
    )
    for weapon in ship.weapons:
        for load, payment in loads_for(ship, weapon).items():
            trial = _bare_form(ship)
            arming = trial.arming.add(weapon=weapon.name, load=load)
            if _fits(ship, trial, batteries=True):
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
    options.transporters = spelled(ship.left(Box.TRANSPORTER) * ENERGY_PER_USE)
    options.cloak = ship.design.sheet.cloak
    options.probes, options.guards = most_probes(ship), ship.boarding_parties
    for option in shuttle_options(ship):
        trial = _bare_form(ship)
        trial.shuttles.append(option.arming)
        if _fits(ship, trial, batteries=True):
            options.shuttles.append(option)

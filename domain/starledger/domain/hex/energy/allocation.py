"""The two ends of a turn: energy forms take effect, and later lapse."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.common.amounts import Energy, amount, spelled
from starledger.common.messages import copied
from starledger.common.words import fold
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.damage.explosions import explode
from starledger.domain.hex.damage.repair import finish_repairs
from starledger.domain.hex.energy.arming import carried_over
from starledger.domain.hex.energy.batteries import capacitor_size
from starledger.domain.hex.energy.form import Budget, add_up
from starledger.domain.hex.energy.options import default_form
from starledger.domain.hex.equipment.cloak import switch_cloak
from starledger.domain.hex.movement.breakdown import break_down
from starledger.domain.hex.movement.speed import set_speed
from starledger.domain.hex.roster import own_ships
from starledger.domain.hex.seekers.racks import reload_racks
from starledger.domain.hex.ships.boxes import CONTROL, Box
from starledger.domain.hex.ships.systems import why_unmanned
from starledger.domain.hex.shuttles.craft import begin_turn, check_throttles
from starledger.domain.hex.shuttles.special_shuttles import prepare, take_drones

MINIMUM_SHIELD = 5
SURE_LOCK_ON = 6


def budgets(battle: BattleView, seat: str, order: pb.Allocation) -> list[Budget]:
    ships = own_ships(battle, seat).find_each([form.ship for form in order.forms], "ship")
    return [add_up(ship, form) for ship, form in zip(ships, order.forms, strict=True)]


def allocate(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    given = {
        budget.ship.name: budget
        for seat, order in orders.items()
        for budget in budgets(battle, seat, order.energy)
    }
    speeds: dict[str, int] = {}
    for seat, order in orders.items():
        speeds |= check_throttles(battle, seat, order.energy)
    every = [given.get(ship.name) or add_up(ship, default_form(ship)) for ship in battle.ships]
    for budget in every:
        tally = budget.tally()
        power_up(battle, budget)
        battle.confide(budget.ship.seat, energy_allocated=tally)
        _brake(battle, budget.ship, budget.form.braking_shortfall)
        if budget.ship.readiness.cloaked and not budget.form.cloak:
            switch_cloak(battle, budget.ship, on=False)
    for craft in battle.craft:
        begin_turn(battle, craft, speeds.get(craft.name, craft.helm.speed))
    explode(battle, on_purpose=[each.ship for each in every if each.form.self_destruct])
    for ship in battle.ships:
        roll_for_lock_on(battle, ship)


def power_up(battle: Battle, budget: Budget) -> None:
    _store(battle, budget)
    _announce(battle, budget)


def _store(battle: Battle, budget: Budget) -> None:
    ship, form = budget.ship, copied(budget.form)
    charges = {name: copied(charge) for name, charge in budget.charges.items()}
    shuttles = prepare(ship, form.shuttles).shuttles
    stores = battle.stores(ship)
    form.ship, form.guards[:] = ship.name, map(fold, form.guards[:])
    _store_equipment(stores, form, shuttles)
    stores.by_impulse = budget.by_impulse
    stores.form.CopyFrom(form)
    added = amount(form.recharge) + amount(form.reserve_warp)
    # A line that was rounded up can be more than there is room for.
    battery = min(amount(stores.battery) - budget.drawn + added, Energy(ship.left(Box.BATTERY)))
    stores.battery, stores.reserve_warp = spelled(battery), form.reserve_warp
    phasers = amount(stores.capacitor) + amount(form.phasers)
    stores.capacitor = spelled(min(phasers, capacitor_size(ship)))
    stores.general = form.general_reinforcement // 2
    stores.specific[:] = form.specific_reinforcement or [0] * 6
    stores.hets, stores.warp_tacs, stores.impulse_tac = form.hets, form.warp_tacs, form.impulse_tac
    stores.free_tac, stores.free_overload = not budget.movement, ""
    del stores.speed_changes[:]
    stores.speed_changes.extend(form.speed_changes)
    stores.charges.clear()
    for name, charge in charges.items():
        if ship.design.weapons[name].spec.rack:
            magazine = stores.magazines[name]
            magazine.rounds, magazine.inactive = magazine.rounds + magazine.inactive, 0
        else:
            stores.charges[name].CopyFrom(charge)


def _store_equipment(stores: pb.Stores, form: pb.EnergyForm, shuttles: list[pb.Shuttle]) -> None:
    stores.tractors, stores.negative_tractor = form.tractors, 0
    stores.transporters = form.transporters
    stores.probes_ready = min(form.probes, stores.probes_ready + stores.probes_arming)
    stores.probes_arming = form.probes - stores.probes_ready
    for shuttle in shuttles:
        if shuttle.mission == pb.MISSION_SCATTER_PACK and not shuttle.drones:
            shuttle.drones.extend(take_drones(stores))
    del stores.shuttles[:]
    stores.shuttles.extend(shuttles)


def _announce(battle: Battle, budget: Budget) -> None:
    ship, form = budget.ship, budget.form
    if form.reverse != ship.helm.reverse:
        set_speed(battle, ship, 0)
    set_speed(battle, ship, form.speed)
    helm, readiness = battle.helm(ship), battle.readiness(ship)
    powered = {pb.SHIELD_LEVEL_MINIMUM: MINIMUM_SHIELD, pb.SHIELD_LEVEL_OFF: 0}.get(form.shields)
    readiness.unpowered[:] = [
        0 if powered is None else max(0, ship.shield_boxes(shield) - powered) for shield in range(6)
    ]
    readiness.fire_control = not form.fire_control_off and not why_unmanned(ship)
    readiness.lock_on = readiness.fire_control
    readiness.uncontrolled = not ship.left(*CONTROL) or ship.damage.crew >= ship.design.sheet.crew
    readiness.transports = readiness.labs = 0
    readiness.doubled[:] = budget.doubled
    readiness.ClearField("circuits")
    if form.ecm or form.eccm:
        readiness.circuits.ecm, readiness.circuits.eccm = form.ecm, form.eccm
    battle.tell(
        powered=pb.Powered(
            ship=ship.name,
            speed=helm.speed,
            pace=helm.pace,
            reverse=helm.reverse,
            fire_control=readiness.fire_control,
            shields=form.shields,
            ecm=form.ecm,
            eccm=form.eccm,
            doubled=budget.doubled,
        )
    )


def _brake(battle: Battle, ship: Ship, shortfall: int) -> None:
    if shortfall and battle.roll() <= shortfall:
        break_down(battle, ship)
    elif shortfall:
        battle.tell(braked=pb.Mention(ship=ship.name))


def roll_for_lock_on(battle: Battle, ship: Ship) -> None:
    sensor = ship.rating(Box.SENSOR)
    if ship.readiness.fire_control and sensor < SURE_LOCK_ON and not battle.house.cadet_form:
        locked = battle.readiness(ship).lock_on = battle.roll() <= sensor
        battle.tell(lock_on=pb.LockOn(ship=ship.name, sensor=sensor, locked=locked))


def keep_records(battle: Battle) -> None:
    """The end of a turn: repairs land, and whatever cannot be held lapses."""
    for ship in battle.ships:
        reload_racks(battle, ship)
        finish_repairs(battle, ship)
        stores = battle.stores(ship)
        stores.general, stores.specific[:], stores.reserve_warp = 0, [0] * 6, ""
        stores.hets, stores.warp_tacs, stores.impulse_tac = 0, 0, False
        for name in sorted(stores.charges):
            if kept := carried_over(ship.design.weapons[name], stores.charges[name]):
                stores.charges[name].CopyFrom(kept)
            else:
                del stores.charges[name]

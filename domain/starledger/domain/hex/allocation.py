"""The two ends of a turn: energy forms take effect, and later lapse."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.game.facts import copied
from starledger.domain.hex.amounts import amount, spelled
from starledger.domain.hex.arming import carried_over
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.boxes import CONTROL, Box
from starledger.domain.hex.breakdown import break_down
from starledger.domain.hex.energy_form import Budget, add_up
from starledger.domain.hex.energy_options import default_form
from starledger.domain.hex.explosions import explode
from starledger.domain.hex.field import Field, Ship, own_ships
from starledger.domain.hex.repair import finish_repairs, reload_racks
from starledger.domain.hex.speed import set_speed

MINIMUM_SHIELD = 5
SURE_LOCK_ON = 6


def budgets(field: Field, seat: str, order: pb.Allocation) -> list[Budget]:
    ships = own_ships(field, seat).find_each([form.ship for form in order.forms], "ship")
    return [add_up(ship, form) for ship, form in zip(ships, order.forms, strict=True)]


def allocate(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    given = {
        budget.ship.name: budget
        for seat, order in orders.items()
        for budget in budgets(battle, seat, order.energy)
    }
    every = [given.get(ship.name) or add_up(ship, default_form(ship)) for ship in battle.ships]
    for budget in every:
        tally = budget.tally()
        _store(battle, budget)
        _announce(battle, budget.ship, budget.form)
        battle.confide(budget.ship.seat, energy_allocated=tally)
        _brake(battle, budget.ship, budget.form.braking_shortfall)
    explode(battle, on_purpose=[each.ship for each in every if each.form.self_destruct])
    for ship in battle.ships:
        _roll_for_lock_on(battle, ship)


def _store(battle: Battle, budget: Budget) -> None:
    ship, form = budget.ship, copied(budget.form)
    charges = {name: copied(charge) for name, charge in budget.charges.items()}
    stores = battle.stores(ship)
    form.ship = ship.name
    stores.form.CopyFrom(form)
    added = amount(form.recharge) + amount(form.reserve_warp)
    stores.battery = spelled(amount(stores.battery) - budget.drawn + added)
    stores.reserve_warp = form.reserve_warp
    stores.capacitor = spelled(amount(stores.capacitor) + amount(form.phasers))
    stores.general = form.general_reinforcement // 2
    stores.specific[:] = form.specific_reinforcement or [0] * 6
    stores.hets, stores.warp_tacs, stores.impulse_tac = form.hets, form.warp_tacs, form.impulse_tac
    stores.free_tac, stores.free_overload = not budget.movement, ""
    del stores.speed_changes[:]
    stores.speed_changes.extend(form.speed_changes)
    stores.charges.clear()
    for name, charge in charges.items():
        stores.charges[name].CopyFrom(charge)


def _announce(battle: Battle, ship: Ship, form: pb.EnergyForm) -> None:
    if form.reverse != ship.helm.reverse:
        set_speed(battle, ship, 0)
    set_speed(battle, ship, form.speed)
    helm, readiness = battle.helm(ship), battle.readiness(ship)
    powered = {pb.SHIELD_LEVEL_MINIMUM: MINIMUM_SHIELD, pb.SHIELD_LEVEL_OFF: 0}.get(form.shields)
    readiness.unpowered[:] = [
        0 if powered is None else max(0, ship.shield_boxes(shield) - powered) for shield in range(6)
    ]
    readiness.fire_control = not form.fire_control_off and not ship.is_captured
    readiness.lock_on = readiness.fire_control
    readiness.uncontrolled = not ship.left(*CONTROL)
    battle.tell(
        powered=pb.Powered(
            ship=ship.name,
            speed=helm.speed,
            pace=helm.pace,
            reverse=helm.reverse,
            fire_control=readiness.fire_control,
            shields=form.shields,
        )
    )


def _brake(battle: Battle, ship: Ship, shortfall: int) -> None:
    if shortfall and battle.roll() <= shortfall:
        break_down(battle, ship)
    elif shortfall:
        battle.tell(braked=pb.Mention(ship=ship.name))


def _roll_for_lock_on(battle: Battle, ship: Ship) -> None:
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

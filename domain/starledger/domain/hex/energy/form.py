"""Adding up an energy form, and refusing one that cannot be paid for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy, amount, figure, spelled, typed_amount
from starledger.common.refusal import Refusal, illegal
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.repair import check_repairs, check_shield_repairs
from starledger.domain.hex.energy.arming import is_held_free, load_name, payment_for
from starledger.domain.hex.energy.batteries import battery_room, capacitor_size
from starledger.domain.hex.energy.doubling import doubled_on
from starledger.domain.hex.energy.equipment_lines import equipment_costs, require_crew
from starledger.domain.hex.energy.whole_numbers import as_paid, on_a_line
from starledger.domain.hex.movement.speed import (
    TOP_WARP_SPEED,
    braking,
    check_plot,
    hexes_to_pay_for,
)
from starledger.domain.hex.ships.boxes import WARP, Box
from starledger.domain.hex.ships.systems import why_unmanned
from starledger.domain.hex.shuttles.special_shuttles import prepare

FIRE_CONTROL = 1
HET_IN_HEXES = 5
MOST_HETS = MOST_WARP_TACS = 4
MOST_ON_A_LINE = 1_000
NOTES = "notes: "
"""In a tally, it marks what the Cadet form has no line for."""

# By size class, from 1.
LIFE_SUPPORT = ("3", "1.5", "1", "0.5", "0")
SHIELD_COSTS = {
    pb.SHIELD_LEVEL_UNSPECIFIED: ("7", "4", "2", "1", "1"),
    pb.SHIELD_LEVEL_MINIMUM: ("2", "1", "1", "0.5", "0.5"),
    pb.SHIELD_LEVEL_OFF: ("0", "0", "0", "0", "0"),
}

_CADET_LINES = {
    *("ship", "speed", "reverse", "fire_control_off", "shields", "phasers", "arming", "recharge"),
    "self_destruct",
}


def output(ship: Ship, doubled: Sequence[str] = ()) -> int:
    return ship.warp + ship.left(Box.IMPULSE, Box.APR, Box.AWR, *doubled)


def _impulse(ship: Ship, doubled: Sequence[str]) -> int:
    return ship.left(Box.IMPULSE) * (2 if Box.IMPULSE in doubled else 1)


def _lives_free(ship: Ship) -> bool:
    return ship.design.cadet and ship.battle.house.cadet_form


def life_support(ship: Ship) -> Energy:
    if ship.damage.crippled or _lives_free(ship):
        return NONE
    cost = on_a_line(ship, amount(LIFE_SUPPORT[ship.design.sheet.size_class - 1]))
    return min(cost, Energy(output(ship)))


def shield_cost(ship: Ship, level: pb.ShieldLevel.ValueType) -> Energy:
    cost = amount(SHIELD_COSTS[level][ship.design.sheet.size_class - 1])
    return NONE if _lives_free(ship) else on_a_line(ship, cost)


def fire_control_cost(ship: Ship) -> int:
    return 0 if ship.design.is_pf or why_unmanned(ship) else FIRE_CONTROL


@dataclass
class Budget:
    """A form that can be paid for."""

    ship: Ship
    form: pb.EnergyForm
    doubled: Sequence[str] = ()
    lines: list[tuple[str, Energy | int]] = field(default_factory=list)
    engine_warp: Energy = NONE
    """What only warp engines can pay for."""
    any_warp: Energy = NONE
    """What AWR can pay for too."""
    pulsars: Energy | int = 0
    """What anything but the batteries can pay for."""
    impulse: int = 0
    by_impulse: bool = False
    movement: Energy = NONE
    drawn: Energy = NONE
    charges: dict[str, pb.Charge] = field(default_factory=dict)

    @property
    def used(self) -> Energy:
        return Energy(sum(energy for _, energy in self.lines))

    @property
    def output(self) -> int:
        return output(self.ship, self.doubled)

    def spend(self, item: str, energy: Energy | int) -> None:
        if energy:
            paid = energy if isinstance(energy, int) else on_a_line(self.ship, energy)
            self.lines.append((item, paid))

    def spend_on_movement(self, item: str, warp: Energy, impulse: int = 0) -> None:
        warp = on_a_line(self.ship, warp)
        self.spend(item, warp + impulse)
        self.engine_warp += warp
        self.impulse += impulse
        self.movement += warp + impulse

    def tally(self) -> pb.EnergyTally:
        return pb.EnergyTally(
            ship=self.ship.name,
            lines=[pb.EnergyLine(item=item, energy=spelled(each)) for item, each in self.lines],
            output=spelled(self.output),
            used=spelled(self.used),
            drawn=spelled(self.drawn),
            emptied=sorted(set(self.ship.stores.charges) - set(self.charges)),
        )


def add_up(ship: Ship, form: pb.EnergyForm) -> Budget:
    """One hex is bought with an impulse point if that is cheaper, or the only way."""
    _check_lines(ship, form)
    require_crew(ship, form)
    form, doubled = as_paid(ship, form), doubled_on(ship, form)
    plot = check_plot(ship, form)
    hexes, cost = hexes_to_pay_for(ship, plot), ship.design.move_cost
    ways = [0, 1] if hexes and _impulse(ship, doubled) > form.impulse_tac else [0]
    if max(speed for _, speed in plot) > TOP_WARP_SPEED:
        ways = [1]
    refusals: dict[int, Refusal] = {}
    for by_impulse in reversed(ways) if cost > 1 else ways:
        budget = Budget(ship, form, doubled)
        _systems(budget)
        _weapons(budget)
        _equipment(budget)
        budget.by_impulse = bool(by_impulse)
        budget.spend_on_movement("movement", (hexes - by_impulse) * cost, by_impulse)
        _manoeuvres(budget, can_stop=any(speed == 0 for _, speed in plot))
        _defence(budget)
        try:
            _balance(budget)
        except Refusal as refusal:
            refusal.workings = budget.tally
            refusals[by_impulse] = refusal
        else:
            return budget
    # Warp is blamed only if it is still short with the impulse point's help.
    others = (refusal for refusal in refusals.values() if refusal.rule != "power-types")
    raise next(others, refusals[max(ways)])


def _check_lines(ship: Ship, form: pb.EnergyForm) -> None:
    for line, value in form.ListFields():
        name, words = line.name, line.name.replace("_", " ")
        if name in ("specific_reinforcement", "shield_repairs") and len(value) != 6:
            raise illegal("energy", name, f"Give the {words} of all six shields, or of none.")
        numbers: Sequence[object] = value[:] if line.is_repeated else [value]
        wild = any(isinstance(each, int) and not 0 <= each <= MOST_ON_A_LINE for each in numbers)
        if wild and name != "speed":  # The plot has its own, lower limit.
            raise illegal("energy", name, f"The {words} must be from 0 to {MOST_ON_A_LINE:,}.")
        if ship.battle.house.cadet_form and name not in _CADET_LINES and any(numbers):
            message = (
                f"The Cadet form has no line for {words}. It has speed, direction, fire control, "
                "shields, phasers, arming and recharge."
            )
            raise illegal("cadet-form", name, message)
    if form.shields not in SHIELD_COSTS:
        raise illegal("shields", "shields", "Shields are full, at minimum or off.")


def _systems(budget: Budget) -> None:
    ship, form = budget.ship, budget.form
    notes = NOTES if ship.battle.house.cadet_form else ""
    budget.spend(f"{notes}life support", life_support(ship))
    budget.spend(f"{notes}shields", shield_cost(ship, form.shields))
    budget.spend("fire control", 0 if form.fire_control_off else fire_control_cost(ship))


def _weapons(budget: Budget) -> None:
    ship, form = budget.ship, budget.form
    if phasers := typed_amount(form.phasers, "phasers"):
        room = on_a_line(ship, capacitor_size(ship) - amount(ship.stores.capacitor))
        if phasers > room:
            message = f"{ship.name}'s phaser capacitor has room for {figure(room)}."
            raise illegal("capacitor", "phasers", message)
        budget.spend("phasers", phasers)
    free = amount(ship.stores.free_overload)
    for arming in form.arming:
        weapon = ship.weapon(arming.weapon, "arming")
        if weapon.name in budget.charges:
            raise illegal("arming", "arming", f"{ship.name}'s {weapon.name} is armed twice.")
        payment = payment_for(ship, weapon, arming)
        given = min(free, payment.overload)
        free -= given
        budget.spend(f"{weapon.name} ({load_name(payment.charge.load)})", payment.energy - given)
        budget.any_warp += payment.warp - given
        if weapon.spec.pulses:
            budget.pulsars += payment.energy
        budget.charges[weapon.name] = payment.charge
    for name, charge in ship.stores.charges.items():
        if name not in budget.charges and is_held_free(ship, ship.design.weapons[name]):
            budget.charges[name] = charge


def _equipment(budget: Budget) -> None:
    for item, energy in equipment_costs(budget.ship, budget.form):
        budget.spend(item, energy)
    if budget.form.shuttles:
        bay = prepare(budget.ship, budget.form.shuttles)
        budget.lines += bay.costs
        budget.any_warp += bay.warp


def _manoeuvres(budget: Budget, *, can_stop: bool) -> None:
    ship, form, cost = budget.ship, budget.form, budget.ship.design.move_cost
    if form.hets > MOST_HETS:
        raise illegal("het", "hets", f"A turn has time for {MOST_HETS} high energy turns.")
    if form.warp_tacs > MOST_WARP_TACS:
        message = f"A ship can make {MOST_WARP_TACS} warp tactical manoeuvres in a turn."
        raise illegal("tac", "warp_tacs", message)
    if (form.warp_tacs or form.impulse_tac) and not can_stop:
        raise illegal("tac", "warp_tacs", "Tactical manoeuvres are made at speed 0.")
    budget.spend_on_movement("braking", (braking(ship, form) - form.braking_shortfall) * cost)
    budget.spend_on_movement("high energy turns", form.hets * HET_IN_HEXES * cost)
    budget.spend_on_movement("tactical manoeuvres", form.warp_tacs * cost, form.impulse_tac)


def _defence(budget: Budget) -> None:
    ship, form = budget.ship, budget.form
    budget.spend("general reinforcement", form.general_reinforcement)
    for shield, energy in enumerate(form.specific_reinforcement):
        if energy and (not ship.shield_boxes(shield) or form.shields == pb.SHIELD_LEVEL_OFF):
            message = (
                f"{ship.name}'s shield #{shield + 1} is down. General reinforcement covers it."
            )
            raise illegal("reinforcement", "specific_reinforcement", message)
        budget.spend(f"reinforcing #{shield + 1}", energy)
    budget.spend("damage control", check_shield_repairs(ship, form.shield_repairs))
    check_repairs(ship, form.repairs)


def _balance(budget: Budget) -> None:
    ship, form = budget.ship, budget.form
    recharge = typed_amount(form.recharge, "recharge")
    reserve_warp = typed_amount(form.reserve_warp, "reserve_warp")
    budget.spend("recharging", recharge)
    budget.spend("reserve warp", reserve_warp)
    budget.engine_warp += reserve_warp
    _check_sources(budget)
    charge, used, made = amount(ship.stores.battery), budget.used, budget.output
    budget.drawn = max(typed_amount(form.battery, "battery"), used - made)
    if used > made + charge:
        message = (
            f"{ship.name} spends {figure(used)}, and has {made} with {figure(charge)} in its "
            f"batteries. Cut {figure(used - made - charge)}."
        )
        raise illegal("energy", "forms", message)
    if budget.drawn > charge:
        raise illegal("batteries", "battery", f"{ship.name}'s batteries hold {figure(charge)}.")
    if recharge + reserve_warp > (room := battery_room(ship, budget.drawn)):
        message = f"{ship.name}'s batteries have room for {figure(room)}, unless more is drawn."
        raise illegal("batteries", "recharge" if recharge else "reserve_warp", message)


def _check_sources(budget: Budget) -> None:
    ship = budget.ship
    warp = ship.warp + ship.left(*(each for each in budget.doubled if each in WARP))
    both = budget.engine_warp + budget.any_warp
    if budget.impulse > _impulse(ship, budget.doubled):
        message = f"{ship.name} lacks the impulse engine for speed 31 or an impulse manoeuvre."
        raise illegal("power-types", "speed", message)
    if budget.engine_warp > warp:
        message = (
            f"{ship.name}'s movement and reserve warp need {figure(budget.engine_warp)} from its "
            f"warp engines, which give {warp}. Each hex costs {figure(ship.design.move_cost)}, "
            "and an impulse engine can buy only one."
        )
        raise illegal("power-types", "speed", message)
    if both > warp + ship.left(Box.AWR):
        message = (
            f"{ship.name}'s movement and photons need {figure(both)} warp energy, and it has "
            f"{warp + ship.left(Box.AWR)}. APR, impulse and batteries cannot pay for them."
        )
        raise illegal("power-types", "arming", message)
    if budget.pulsars and both + budget.impulse + budget.pulsars > output(ship, budget.doubled):
        message = f"{ship.name} has too little power left for its PPDs. Batteries cannot arm them."
        raise illegal("power-types", "arming", message)

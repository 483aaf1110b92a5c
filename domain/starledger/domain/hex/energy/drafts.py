"""Filling in an energy form a line at a time, so that it is always legal."""

from bisect import bisect_left
from collections.abc import Iterable

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy, amount, spelled
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import STANDARD, charge_of, loads_for
from starledger.domain.hex.energy.batteries import battery_room, capacitor_size
from starledger.domain.hex.energy.form import add_up, output
from starledger.domain.hex.energy.whole_numbers import on_a_line
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import why_unmanned

_SHIELD_LEVELS = (pb.SHIELD_LEVEL_UNSPECIFIED, pb.SHIELD_LEVEL_MINIMUM, pb.SHIELD_LEVEL_OFF)


def fits(ship: Ship, form: pb.EnergyForm, *, batteries: bool = False) -> bool:
    try:
        return not add_up(ship, form).drawn or batteries
    except Refusal:
        return False


def fastest(ship: Ship, form: pb.EnergyForm, most: int, *, batteries: bool = False) -> int:
    """The highest speed, up to `most`, that can be added to a form that is legal at speed 0."""
    trial = copied(form)

    def too_fast(speed: int) -> bool:
        trial.speed = speed
        return not fits(ship, trial, batteries=batteries)

    return bisect_left(range(1, most + 1), True, key=too_fast) if too_fast(most) else most


def bare_form(ship: Ship) -> pb.EnergyForm:
    return pb.EnergyForm(
        ship=ship.name,
        reverse=ship.helm.reverse,
        fire_control_off=True,
        shields=pb.SHIELD_LEVEL_OFF,
    )


def capacitor_room(ship: Ship) -> Energy:
    room = on_a_line(ship, capacitor_size(ship) - amount(ship.stores.capacitor))
    return NONE if why_unmanned(ship) else room


class FormDraft:
    """Each step takes what it can of the energy that is left, and spares the batteries."""

    def __init__(self, ship: Ship) -> None:
        self.ship, self.form = ship, bare_form(ship)

    @property
    def spare(self) -> Energy:
        return output(self.ship) - add_up(self.ship, self.form).used

    def adopt(self, trials: Iterable[pb.EnergyForm]) -> None:
        """The first that is legal, if any is."""
        self.form = next((each for each in trials if fits(self.ship, each)), self.form)

    def add(self, *choices: pb.EnergyForm) -> None:
        """The first of these partial forms that can be paid for as well."""
        self.adopt(self._with(lines) for lines in choices if lines.ByteSize())

    def _with(self, lines: pb.EnergyForm) -> pb.EnergyForm:
        trial = copied(self.form)
        trial.MergeFrom(lines)
        return trial

    def raise_shields(self, most: pb.ShieldLevel.ValueType = pb.SHIELD_LEVEL_UNSPECIFIED) -> None:
        for level in _SHIELD_LEVELS[_SHIELD_LEVELS.index(most) :]:
            self.form.shields = level
            if fits(self.ship, self.form):
                break

    def power_fire_control(self) -> None:
        self.form.fire_control_off = False
        self.form.fire_control_off = not fits(self.ship, self.form)

    def keep_going(self) -> None:
        """A cloak that is on, links, special shuttles, probes and guards."""
        ship, stores = self.ship, self.ship.stores
        held = (ship.battle.unit(k.held) for k in ship.battle.links if k.holder == ship.name)
        self.add(pb.EnergyForm(cloak=ship.readiness.cloaked))
        self.add(pb.EnergyForm(tractors=sum(max(1, ship.range_to(unit)) for unit in held)))
        for shuttle in (each for each in stores.shuttles if each.mission and not each.drones):
            arming = pb.ShuttleArming(shuttle=shuttle.name, mission=shuttle.mission)
            self.add(pb.EnergyForm(shuttles=[arming]))
        self.add(pb.EnergyForm(probes=stores.probes_arming + stores.probes_ready))
        self.add(pb.EnergyForm(guards=stores.form.guards))

    def arm(self, weapons: Iterable[Weapon]) -> None:
        """Those that are furthest along come first."""
        ship = self.ship
        for weapon in sorted(weapons, key=lambda each: -charge_of(ship, each).turns):
            if loads_for(ship, weapon):
                fused = charge_of(ship, weapon).load == pb.LOAD_PROXIMITY
                load = pb.LOAD_PROXIMITY if fused else STANDARD
                self.add(pb.EnergyForm(arming=[pb.Arming(weapon=weapon.name, load=load)]))

    def rearm(self, arming: pb.Arming) -> None:
        """Another load for a weapon that is on the form."""
        trial = copied(self.form)
        for line in (each for each in trial.arming if each.weapon == arming.weapon):
            line.CopyFrom(arming)
        self.adopt([trial])

    def charge_phasers(self) -> None:
        if phasers := min(self.spare, capacitor_room(self.ship)):
            self.form.phasers = spelled(phasers)

    def speed_up(self, most: int) -> None:
        self.form.speed = fastest(self.ship, self.form, most)

    def recharge(self) -> None:
        if recharge := min(self.spare, battery_room(self.ship)):
            self.form.recharge = spelled(recharge)

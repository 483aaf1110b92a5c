"""How an energy form is typed, and how the lines that are left out are filled in."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Many, option
from starledger.cli.parse import notation
from starledger.cli.systems.hex.order_words import LOADS, MISSIONS
from starledger.client import StarledgerError
from starledger.common.amounts import amount, from_figure, spelled
from starledger.common.messages import copied
from starledger.common.refusal import bad_value
from starledger.common.words import fold, listed
from starledger.domain.hex.ships.weapon_groups import group

AddUp = Callable[[pb.EnergyForm], pb.EnergyTally]

_LEVELS = {
    "full": pb.SHIELD_LEVEL_UNSPECIFIED,
    "minimum": pb.SHIELD_LEVEL_MINIMUM,
    "off": pb.SHIELD_LEVEL_OFF,
}
_OFF = "off"
_SHORT_OF_POWER = ("energy", "power-types")


_line = partial(option, panel="Either form")
_full = partial(option, panel="The full form only")


@dataclass
class Lines:
    speed: Annotated[int | None, _line("--speed", "N", "Default: up to its present speed.")] = None
    reverse: Annotated[bool | None, _line("--reverse/--forward", None, "Default: as now.")] = None
    arm: Annotated[
        Many,
        _line(
            "--arm",
            "WEAPON=LOAD",
            f"{listed([*LOADS, 'overload:AMOUNT', _OFF], 'or')}. For web, 1 to 5.",
        ),
    ] = None
    phasers: Annotated[str, _line("--phasers", "ENERGY", "Default: fill the capacitor.")] = ""
    shields: Annotated[str, _line("--shields", "LEVEL", "full, minimum or off.")] = ""
    fire_control: Annotated[
        bool | None, _line("--fire-control/--no-fire-control", None, "Default: on.")
    ] = None
    recharge: Annotated[str, _line("--recharge", "ENERGY", "Default: what is left over.")] = ""
    self_destruct: Annotated[bool, _line("--self-destruct", None, "Before impulse 1.")] = False
    reinforce: Annotated[Many, _full("--reinforce", "SHIELD=ENERGY", "Like 1=4.")] = None
    general: Annotated[int, _full("--general", "ENERGY", "General reinforcement.")] = 0
    change: Annotated[Many, _full("--change", "IMPULSE=SPEED", "A plotted change of speed.")] = None
    hets: Annotated[int, _full("--hets", "N", "High energy turns.")] = 0
    tacs: Annotated[int, _full("--tacs", "N", "Warp tactical manoeuvres.")] = 0
    impulse_tac: Annotated[bool, _full("--impulse-tac", None, "The impulse one.")] = False
    braking_shortfall: Annotated[int, _full("--braking-shortfall", "N", "Braking left unpaid.")] = 0
    repair_shield: Annotated[Many, _full("--repair-shield", "SHIELD=BOXES", "At 2 each.")] = None
    repair: Annotated[Many, _full("--repair", "BOX=POINTS", "Like battery=2.")] = None
    reserve_warp: Annotated[str, _full("--reserve-warp", "ENERGY", "Warp for the batteries.")] = ""
    battery: Annotated[str, _full("--battery", "ENERGY", "Draw this, to make room for it.")] = ""
    tractors: Annotated[int | None, _full("--tractors", "ENERGY", "To hold, or to resist.")] = None
    transporters: Annotated[str, _full("--transporters", "ENERGY", "At 0.2 a use.")] = ""
    cloak: Annotated[bool | None, _full("--cloak/--no-cloak", None, "Default: if it is on.")] = None
    probes: Annotated[int | None, _full("--probes", "N", "Arm or hold so many.")] = None
    shuttle: Annotated[
        Many,
        _full("--shuttle", "NAME=MISSION", f"{listed([*MISSIONS, 'suicide:ENERGY', _OFF], 'or')}."),
    ] = None
    guard: Annotated[Many, _full("--guard", "BOXES", f"Like bridge,ph1; or {_OFF}.")] = None

    def _written(self, default: pb.EnergyForm) -> pb.EnergyForm:
        """What was typed, with the default's shields, fire control, weapons and equipment."""
        changes = _pairs(self.change, "a change as IMPULSE=SPEED, like 16=20")
        fire_control = (
            not default.fire_control_off if self.fire_control is None else self.fire_control
        )
        guards = notation.items(self.guard) or default.guards
        return pb.EnergyForm(
            ship=default.ship,
            speed=default.speed if self.speed is None and changes else self.speed or 0,
            reverse=default.reverse if self.reverse is None else self.reverse,
            braking_shortfall=self.braking_shortfall,
            speed_changes=[
                pb.SpeedChange(impulse=notation.number(impulse, "impulse"), speed=speed)
                for impulse, speed in changes
            ],
            hets=self.hets,
            warp_tacs=self.tacs,
            impulse_tac=self.impulse_tac,
            fire_control_off=not fire_control,
            shields=notation.choice(self.shields, _LEVELS, "level of the shields")
            if self.shields
            else default.shields,
            phasers=from_figure(self.phasers),
            arming=default.arming,
            general_reinforcement=self.general,
            specific_reinforcement=_by_shield(self.reinforce, "SHIELD=ENERGY, like 1=4"),
            shield_repairs=_by_shield(self.repair_shield, "SHIELD=BOXES, like 1=2"),
            repairs=[
                pb.RepairJob(box=box, points=points)
                for box, points in _pairs(self.repair, "a repair as BOX=POINTS, like battery=2")
            ],
            recharge=from_figure(self.recharge),
            reserve_warp=from_figure(self.reserve_warp),
            battery=from_figure(self.battery),
            self_destruct=self.self_destruct,
            tractors=default.tractors if self.tractors is None else self.tractors,
            transporters=from_figure(self.transporters),
            cloak=default.cloak if self.cloak is None else self.cloak,
            probes=default.probes if self.probes is None else self.probes,
            shuttles=_shuttles(self.shuttle, default.shuttles),
            guards=[each for each in guards if fold(each) != _OFF],
        )

    def form(
        self,
        default: pb.EnergyForm,
        options: pb.EnergyOptions,
        kinds: Mapping[str, str],
        present_speed: int,
        add_up: AddUp,
    ) -> pb.EnergyForm:
        """What is left goes to the phasers, speed and the batteries, as on the default form.

        A heavy weapon is never given up unasked, since that could waste turns of arming.
        """
        form = self._written(default)
        if self.speed is None and self.braking_shortfall:
            form.speed = form.speed or 1  # A ship that stays still owes no braking.
        for text in notation.items(self.arm):
            _arm(form, text, options, kinds)
        try:
            spare = _spare(form, add_up)
        except StarledgerError as error:
            if error.rule in _SHORT_OF_POWER and error.field in ("forms", "arming") and form.arming:
                armed = listed([each.weapon for each in form.arming])
                error.message += f" That includes {armed}; --arm WEAPON=off leaves one empty."
            raise
        if not self.phasers and (phasers := min(spare, amount(options.capacitor_room))) > 0:
            form.phasers = spelled(phasers)
        if self.speed is None and not form.speed_changes:
            form.speed = max(form.speed, _fastest(form, present_speed, add_up))
        if not (self.recharge or self.reserve_warp or self.battery):
            room = options.battery_capacity - amount(options.battery)
            if room and (recharge := min(_spare(form, add_up), room)) > 0:
                form.recharge = spelled(recharge)
        return form


def _pairs(typed: Iterable[str] | None, form: str) -> list[tuple[str, int]]:
    pairs = (notation.pair(each, form) for each in notation.items(typed))
    return [(name, notation.number(value, f"amount for {name}")) for name, value in pairs]


def _by_shield(typed: Iterable[str] | None, form: str) -> list[int]:
    given = {notation.shield(shield): value for shield, value in _pairs(typed, form)}
    return [given.get(shield, 0) for shield in range(1, 7)] if given else []


def _arm(
    form: pb.EnergyForm, text: str, options: pb.EnergyOptions, kinds: Mapping[str, str]
) -> None:
    word, _, setting = text.partition("=")
    name, _, extra = (f":{setting}" if setting.isdecimal() else setting).partition(":")
    load = notation.choice(name or "standard", {**LOADS, _OFF: None}, "load")
    offered = {each.arming.weapon for each in options.arming}
    covered = group(word, kinds)
    weapons = [fold(word)] if covered is None else [each for each in covered if each in offered]
    if not weapons or weapons[0] not in kinds:
        known = listed(sorted(offered)) or "nothing"
        raise bad_value("arm", f'{form.ship} can arm {known}, not "{word[:40]}".')
    kept = [copied(each) for each in form.arming if each.weapon not in weapons]
    del form.arming[:]
    form.arming.extend(kept)
    for weapon in weapons if load is not None else ():
        if extra and kinds[weapon].startswith("web"):
            form.arming.add(weapon=weapon, load=load, energy=_positive(extra, weapon))
        else:
            form.arming.add(weapon=weapon, load=load, overload=extra)


def _positive(text: str, what: str) -> int:
    """To the server, 0 means the most."""
    if (energy := notation.number(text, f"energy for {what}")) < 1:
        raise bad_value("energy", f"Give {what} at least 1 energy, or write {what}={_OFF}.")
    return energy


def _shuttles(typed: Many, default: Iterable[pb.ShuttleArming]) -> list[pb.ShuttleArming]:
    armings = {each.shuttle: each for each in default}
    for text in notation.items(typed):
        name, setting = notation.pair(fold(text), "NAME=MISSION, like shuttle1=weasel")
        word, _, extra = setting.partition(":")
        if mission := notation.choice(word, {**MISSIONS, _OFF: None}, "mission"):
            energy = _positive(extra, name) if extra else 0
            armings[name] = pb.ShuttleArming(shuttle=name, mission=mission, energy=energy)
        elif not armings.pop(name, None):
            raise bad_value("shuttle", f'No shuttle called "{name[:40]}" is being paid for.')
    return list(armings.values())


def _spare(form: pb.EnergyForm, add_up: AddUp) -> Fraction:
    tally = add_up(form)
    return amount(tally.output) + amount(form.battery) - amount(tally.used)


def _fastest(form: pb.EnergyForm, most: int, add_up: AddUp) -> int:
    trial = copied(form)

    def too_fast(speed: int) -> bool:
        trial.speed = speed
        try:
            return _spare(trial, add_up) < 0
        except StarledgerError as error:
            if error.reason != "ILLEGAL_ORDER":
                raise
            return True

    return bisect_left(range(1, most + 1), True, key=too_fast)

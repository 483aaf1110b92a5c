"""One ship's shots, each checked and paid for."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy, amount, figure
from starledger.common.refusal import illegal
from starledger.common.words import listed
from starledger.domain.hex.battle_view import Ship, Unit, is_ship
from starledger.domain.hex.energy.arming import (
    STANDARD,
    added_overload,
    charge_of,
    cycle_of,
    load_name,
    why_not_ready,
)
from starledger.domain.hex.energy.batteries import Reserve
from starledger.domain.hex.fire.aids import aids_for, jammed_until, why_no_uim
from starledger.domain.hex.fire.charts import PHOTON_WARHEAD
from starledger.domain.hex.fire.modes import LOW_POWER, check_mode, raised_loads
from starledger.domain.hex.fire.recycle import next_use, uses_left, why_no_weapons
from starledger.domain.hex.fire.shots import (
    PASSIVE_RANGE,
    Aim,
    Sight,
    can_harm,
    outcomes,
    pulsar_aim,
    reach,
    sight,
)
from starledger.domain.hex.seekers.racks import why_no_round, why_not_fire, why_not_in_mode
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar, require
from starledger.domain.hex.ships.weapon_kinds import (
    FUSION_CHARGES,
    HEAVY,
    ONE_CHARGE_RANGE,
    UNFIRED,
    Family,
    Kind,
)
from starledger.domain.hex.shuttles.craft import require_pilot
from starledger.domain.hex.space.webs import Casting, check_cast


class Declared(NamedTuple):
    """One legal shot."""

    weapon: Weapon
    aim: Aim
    target: Unit
    seen: Sight
    second_option: bool


class Gunner:
    """One ship's fire, as its order is read and paid for."""

    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        self.capacitor = amount(ship.stores.capacitor)
        self.reserve = Reserve.of(ship)
        self.shots: list[Declared] = []
        self.casts: list[Casting] = []
        self._used = Counter[str]()

    def copy(self) -> "Gunner":
        """To try a shot on, since one that is refused may have been paid for."""
        twin = copy(self)
        twin.reserve = replace(self.reserve, spent=self.reserve.spent.copy())
        twin.shots, twin.casts, twin._used = self.shots[:], self.casts[:], self._used.copy()
        return twin

    def declare(self, shot: pb.Shot, target: Unit) -> None:
        ship, seen = self.ship, sight(self.ship, target)
        require(why_no_weapons(ship) or why_held_back(ship, target), "ship")
        if not shot.weapons:
            raise illegal("orders", "weapons", f"Say which of {ship.name}'s weapons fire.")
        for name in shot.weapons:
            weapon = ship.weapon(name, "weapons")
            aim, _ = self.load(weapon, shot)
            _check_target(ship, weapon, aim, target.name, seen)
            require(why_not_in_mode(ship, weapon, target, fired=True), "target")
            self.shots.append(Declared(weapon, aim, target, seen, shot.second_option))

    def cast(self, asked: pb.WebCast) -> None:
        require(why_no_weapons(self.ship), "ship")
        weapon = self.ship.weapon(asked.weapon)
        if weapon.family is not Family.WEB:
            raise illegal("web", "weapon", f"{self.ship.name}'s {weapon.name} is no web caster.")
        aim, _ = self.load(weapon, pb.Shot())
        self.casts.append(check_cast(self.ship, weapon, aim.warhead, asked))

    def load(self, weapon: Weapon, shot: pb.Shot) -> tuple[Aim, Energy]:
        """Pay for one shot."""
        ship, what = self.ship, f"{self.ship.name}'s {weapon.name}"
        require_pilot(ship)
        check_mode(what, weapon, shot)
        if weapon.name in ship.damage.weapons:
            raise illegal("lost-boxes", "weapons", f"{what} is destroyed.")
        require(why_no_uim(ship) if shot.uim else None, "uim")
        self._used[weapon.name] += 1
        if not (left := uses_left(ship, weapon)):
            rule = "uim" if jammed_until(ship, weapon.name) else "recycle"
            raise illegal(rule, "weapons", f"{what} can fire again at {next_use(ship, weapon)}.")
        if self._used[weapon.name] > left:
            times = "once" if left == 1 else f"{left} times"
            raise illegal("recycle", "weapons", f"{what} can fire only {times} on this impulse.")
        if weapon.family is Family.PHASER:
            return self._phaser(LOW_POWER if shot.low_power else weapon.spec)
        if weapon.family is Family.FIGHTER_FUSION:
            if not (charges := ship.stores.magazines[weapon.name].rounds):
                raise illegal("fighter-fusion", "weapons", f"{what} has no charge left.")
            return Aim(weapon.spec, longest=ONE_CHARGE_RANGE * (charges < FUSION_CHARGES)), NONE
        if weapon.family in HEAVY:
            return self._heavy(what, weapon, shot)
        require(
            (weapon.round and why_not_fire(ship, weapon)) or why_no_round(ship, weapon), "weapons"
        )
        return Aim(weapon.fires_as), NONE

    def _phaser(self, kind: Kind) -> tuple[Aim, Energy]:
        cost = kind.shot
        if cost > self.capacitor + self.reserve.charge:
            message = (
                f"{self.ship.name}'s phasers run out of energy. Its capacitor holds "
                f"{figure(self.ship.stores.capacitor)}, and its reserve power is "
                f"{figure(Reserve.of(self.ship).charge)}."
            )
            raise illegal("capacitor", "weapons", message)
        if cost > self.capacitor:
            self.reserve.draw(cost - self.capacitor, "phasers")
        self.capacitor = max(NONE, self.capacitor - cost)
        return Aim(kind), cost

    def _heavy(self, what: str, weapon: Weapon, shot: pb.Shot) -> tuple[Aim, Energy]:
        charge, cost = charge_of(self.ship, weapon), NONE
        if not charge.ready:
            raise illegal("arming", "weapons", why_not_ready(self.ship, weapon))
        if weapon.family is Family.PPD:
            return pulsar_aim(weapon, charge), cost
        load, overload = shot.load or charge.load, amount(charge.overload)
        if shot.load and self.ship.battle.house.cadet_form:
            raise illegal("cadet-form", "load", "The Cadet form has no overloads.")
        if shot.load and weapon.family is Family.PHOTON:
            if charge.load == pb.LOAD_PROXIMITY:
                raise illegal("photon", "load", f"{what} has a proximity fuse, so no overload.")
            cost = added_overload(self.ship, weapon, shot.overload)
            overload += cost
        elif shot.load:
            cycle = cycle_of(weapon)
            cost = Energy(cycle.last_payment(load) - cycle.last_payment(charge.load))
            if cost < 0:
                raise illegal("fusion", "load", f"{what} is armed beyond that already.")
        if cost:
            self.reserve.draw(cost, "overloads", warp=weapon.family is Family.PHOTON)
        warhead = PHOTON_WARHEAD + int(2 * overload) if overload else charge.energy
        load = STANDARD if weapon.family is Family.PLASMA else load
        aids = aids_for(self.ship, weapon, uim=shot.uim)
        return Aim(weapon.spec, load, warhead, weapon.mount.range, shot.direct, aids=aids), cost


def usable(ship: Ship) -> Iterator[Weapon]:
    """From public facts alone."""
    for weapon in () if why_no_weapons(ship) else ship.weapons:
        can_fire = not why_not_fire(ship, weapon) if weapon.round else weapon.family not in UNFIRED
        if can_fire and uses_left(ship, weapon):
            yield weapon


def why_held_back(ship: Ship, target: Unit) -> Bar | None:
    holder = ship.battle.holder_of(ship) if is_ship(target) else None
    if (
        holder
        and holder.side != ship.side
        and holder.size_class < ship.size_class
        and target is not holder
    ):
        return "held-ships", f"{ship.name} can fire at no ship but {holder.name}, which holds it."
    return None


def _check_target(ship: Ship, weapon: Weapon, aim: Aim, target: str, seen: Sight) -> None:
    what, ranges = f"{ship.name}'s {weapon.name}", reach(aim)
    if not can_harm(aim, seen.what):
        cause = (
            "Only phasers harm plasma"
            if seen.what == "plasma"
            else f"{what} only harms drones and craft"
        )
        raise illegal("firing-at-seekers", "target", f"{cause}.")
    if seen.bearing not in weapon.arc:
        others = listed([each.name for each in usable(ship) if seen.bearing in each.arc])
        hint = f"It is in the arc of {others}." if others else "No weapon that is free bears on it."
        message = f"{target} is outside the {weapon.mount.arc} arc of {what}. {hint}"
        raise illegal("arcs", "target", message)
    if seen.range > PASSIVE_RANGE and not ship.readiness.fire_control:
        message = f"Without fire control, {ship.name} can fire only to range {PASSIVE_RANGE}."
        raise illegal("fire-control", "target", message)
    if seen.range not in ranges:
        way = f"as {load_name(aim.load)} " if raised_loads(weapon) else ""
        message = (
            f"{target} is at range {seen.range}, and {what} fires {way}at "
            f"ranges {ranges[0]} to {ranges[-1]}."
        )
        raise illegal(weapon.spec.rule, "target", message)
    if seen.web and not (seen.own_web and weapon.family is Family.PHASER):
        raise illegal("web", "target", f"Solid web lies between {ship.name} and {target}.")
    if not outcomes(aim, seen):
        last = next(n for n in reversed(range(seen.effective)) if _is_on_chart(aim, seen, n))
        message = (
            f"{target} is at effective range {seen.effective}, and the chart of {what} "
            f"ends at {last}."
        )
        raise illegal("lock-on", "target", message)


def _is_on_chart(aim: Aim, seen: Sight, effective: int) -> bool:
    return bool(outcomes(aim, seen._replace(effective=effective)))

"""Choosing direct fire: who is asked, what they are offered, and what is refused."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal, illegal
from starledger.domain.game.roster import Roster
from starledger.domain.game.words import listed
from starledger.domain.hex.amounts import NONE, Energy, amount, spelled
from starledger.domain.hex.arming import (
    COSTS,
    STANDARD,
    added_overload,
    charge_of,
    load_name,
    why_not_ready,
)
from starledger.domain.hex.armoury import HEAVY, KINDS, Family
from starledger.domain.hex.batteries import Reserve
from starledger.domain.hex.craft import require_pilot
from starledger.domain.hex.design import Weapon
from starledger.domain.hex.field import Craft, Field, Rocks, Ship, Unit, is_ship
from starledger.domain.hex.gunnery import (
    PASSIVE_RANGE,
    Aim,
    Sight,
    can_harm,
    mean_damage,
    outcomes,
    reach,
    sight,
)
from starledger.domain.hex.impulse_chart import moves_on
from starledger.domain.hex.recycle import is_cooling, next_use, uses_left, why_no_weapons
from starledger.domain.hex.roster import find_enemy, own_vessels
from starledger.domain.hex.systems import Bar, require
from starledger.domain.hex.weapon_charts import PHOTON_WARHEAD
from starledger.domain.hex.webs import Casting, check_cast, web_option

LOW_POWER = "phaser-3"
RULES = {
    Family.PHASER: "phasers",
    Family.PHOTON: "photon",
    Family.DISRUPTOR: "disruptor",
    Family.FUSION: "fusion",
    Family.HELLBORE: "hellbore",
    Family.PLASMA: "bolt",
    Family.ANTI_DRONE: "anti-drone",
    Family.WEB: "web-fist",
}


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
        require(why_no_weapons(ship) or _why_held_back(ship, target), "ship")
        if not shot.weapons:
            raise illegal("orders", "weapons", f"Say which of {ship.name}'s weapons fire.")
        for name in shot.weapons:
            weapon = ship.weapon(name, "weapons")
            aim, _ = self.load(weapon, shot)
            _check_target(ship, weapon, aim, target.name, seen)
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
        self._used[weapon.name] += 1
        if not (left := uses_left(ship, weapon)):
            raise illegal(
                "recycle", "weapons", f"{what} can fire again at {next_use(ship, weapon)}."
            )
        if self._used[weapon.name] > left:
            times = "once" if left == 1 else f"{left} times"
            raise illegal("recycle", "weapons", f"{what} can fire only {times} on this impulse.")
        if weapon.family is Family.PHASER:
            return self._phaser(LOW_POWER if shot.low_power else weapon.kind)
        if weapon.family in HEAVY:
            return self._heavy(what, weapon, shot)
        if not ship.stores.magazines[weapon.name].rounds:
            raise illegal("anti-drone", "weapons", f"{what} is out of rounds.")
        return Aim(weapon.kind), NONE

    def _phaser(self, kind: str) -> tuple[Aim, Energy]:
        cost = KINDS[kind].shot
        if cost > self.capacitor + self.reserve.charge:
            message = (
                f"{self.ship.name}'s phasers run out of energy. Its capacitor holds "
                f"{self.ship.stores.capacitor or 0}, and its reserve power is "
                f"{spelled(Reserve.of(self.ship).charge)}."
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
        load, overload = shot.load or charge.load, amount(charge.overload)
        if shot.load and self.ship.field.house.cadet_form:
            raise illegal("cadet-form", "load", "The Cadet form has no overloads.")
        if shot.load and weapon.family is Family.PHOTON:
            if charge.load == pb.LOAD_PROXIMITY:
                raise illegal("photon", "load", f"{what} has a proximity fuse, so no overload.")
            cost = added_overload(self.ship, weapon, shot.overload)
            overload += cost
        elif shot.load:
            cost = Energy(COSTS[weapon.family][load] - COSTS[weapon.family][charge.load])
            if cost < 0:
                raise illegal("fusion", "load", f"{what} is armed beyond that already.")
        if cost:
            self.reserve.draw(cost, "overloads", warp=weapon.family is Family.PHOTON)
        warhead = PHOTON_WARHEAD + int(2 * overload) if overload else charge.energy
        load = STANDARD if weapon.family is Family.PLASMA else load
        return Aim(weapon.kind, load, warhead, weapon.mount.range, shot.direct), cost


def _raises(weapon: Weapon) -> list[pb.Load.ValueType]:
    """The loads that the batteries can raise it to."""
    if weapon.family is Family.PHOTON:
        return [pb.LOAD_OVERLOAD]
    return [load for load in COSTS.get(weapon.family, ()) if load != STANDARD]


def _has_low_power(weapon: Weapon) -> bool:
    return KINDS[weapon.kind].shot > KINDS[LOW_POWER].shot


def suited(weapon: Weapon, shot: pb.Shot) -> pb.Shot:
    """A shot of this weapon alone, in those of the other's modes that it has."""
    is_raised, is_hellbore = shot.load in _raises(weapon), weapon.family is Family.HELLBORE
    return pb.Shot(
        weapons=[weapon.name],
        low_power=shot.low_power and _has_low_power(weapon),
        load=shot.load if is_raised else STANDARD,
        overload=shot.overload if is_raised and weapon.family is Family.PHOTON else "",
        direct=shot.direct and is_hellbore,
        second_option=shot.second_option and is_hellbore,
    )


def check_mode(what: str, weapon: Weapon, shot: pb.Shot) -> None:
    family = weapon.family
    if family is Family.RACK:
        raise illegal("launch", "weapons", f"{what} is a rack. Drones are launched before fire.")
    wrong = {
        "low_power": (shot.low_power and not _has_low_power(weapon), "as a phaser-3"),
        "load": (shot.load and shot.load not in _raises(weapon), f"as {load_name(shot.load)}"),
        "overload": (shot.overload and not (shot.load and family is Family.PHOTON), "by amount"),
        "direct": (shot.direct and family is not Family.HELLBORE, "in direct mode"),
        "second_option": (shot.second_option and family is not Family.HELLBORE, "second"),
    }
    for field, (is_wrong, way) in wrong.items():
        if is_wrong:
            message = f"{what}, a {weapon.kind}, cannot fire {way}. Give it a shot of its own."
            raise illegal(RULES[family], field, message)


def _why_held_back(ship: Ship, target: Unit) -> Bar | None:
    holder = ship.field.holder_of(ship) if is_ship(target) else None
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
        others = listed([each.name for each in _usable(ship) if seen.bearing in each.arc])
        hint = f"It is in the arc of {others}." if others else "No weapon that is free bears on it."
        message = f"{target} is outside the {weapon.mount.arc} arc of {what}. {hint}"
        raise illegal("arcs", "target", message)
    if seen.range > PASSIVE_RANGE and not ship.readiness.fire_control:
        message = f"Without fire control, {ship.name} can fire only to range {PASSIVE_RANGE}."
        raise illegal("fire-control", "target", message)
    if seen.range not in ranges:
        way = f"as {load_name(aim.load)} " if _raises(weapon) else ""
        message = (
            f"{target} is at range {seen.range}, and {what} fires {way}at "
            f"ranges {ranges[0]} to {ranges[-1]}."
        )
        raise illegal(RULES[weapon.family], "target", message)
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


def _bears(ship: Ship, weapon: Weapon, seen: Sight) -> bool:
    return seen.bearing in weapon.arc and (
        seen.range <= PASSIVE_RANGE or ship.readiness.fire_control
    )


def rocks_ahead(ship: Ship) -> list[Rocks]:
    """The hexes of asteroids that its next impulse's move could take it into."""
    field, helm = ship.field, ship.helm
    if pb.TERRAIN_ASTEROIDS not in field.terrain.kinds or isinstance(ship, Craft):
        return []
    if not moves_on(helm.pace, field.now.impulse + 1, field.house.turn_length):
        return []
    ahead = (ship.hex.step(ship.facing + 3 * helm.reverse + side) for side in (-1, 0, 1))
    return [Rocks(field, x.label, "") for x in ahead if pb.TERRAIN_ASTEROIDS in field.terrain.at(x)]


def declare_fire(field: Field, seat: str, order: pb.Fire) -> list[Gunner]:
    if not order.shots and not order.webs:
        return []
    mine, gunners = own_vessels(field, seat), dict[str, Gunner]()
    enemies = Roster[Unit](field.enemies_of(seat), "an enemy in play")
    rocks: dict[str, Unit] = {}

    def gunner_of(name: str) -> Gunner:
        ship = mine.find(name, "ship")
        return gunners.get(ship.name) or gunners.setdefault(ship.name, Gunner(ship))

    for shot in order.shots:
        gunner = gunner_of(shot.ship)
        ahead = {each.name: rocks.setdefault(each.name, each) for each in rocks_ahead(gunner.ship)}
        gunner.declare(shot, ahead.get(shot.target) or find_enemy(field, enemies, shot.target))
    for cast in order.webs:
        gunner_of(cast.ship).cast(cast)
    return list(gunners.values())


def web_options(ship: Ship) -> Iterator[pb.WebOption]:
    for weapon in (each for each in _usable(ship) if each.family is Family.WEB):
        if (energy := charge_of(ship, weapon).energy) and (
            option := web_option(ship, weapon, energy)
        ):
            yield option


def _usable(ship: Ship) -> Iterator[Weapon]:
    """From public facts alone."""
    for weapon in () if why_no_weapons(ship) else ship.weapons:
        if weapon.family is not Family.RACK and uses_left(ship, weapon):
            yield weapon


def might_fire(ship: Ship, enemies: Sequence[Unit]) -> bool:
    """From public facts alone: whether any weapon could have a target, however it is armed."""
    sights: dict[str, Sight] = {}
    tried, targets = set(), [*enemies, *rocks_ahead(ship)]
    for weapon in _usable(ship):
        if weapon.family is Family.WEB:
            return True
        if (weapon.kind, weapon.arc) in tried or is_cooling(ship, weapon):
            continue
        tried.add((weapon.kind, weapon.arc))
        loads = [STANDARD, *_raises(weapon)[:1]]
        aims = [Aim(weapon.kind, load, longest=weapon.mount.range and 40) for load in loads]
        for enemy in targets:
            seen = sights.get(enemy.name) or sights.setdefault(enemy.name, sight(ship, enemy))
            if _bears(ship, weapon, seen) and any(outcomes(aim, seen) for aim in aims):
                return True
    return False


def _part_overload(ship: Ship, weapon: Weapon) -> str:
    """What the reserve warp can add to a photon, in halves, if it cannot fill it."""
    most = Energy(int(2 * amount(ship.stores.reserve_warp)), 2)
    is_short = weapon.family is Family.PHOTON and 0 < most < added_overload(ship, weapon, "")
    return spelled(most) if is_short else ""


def _ways_to_fire(weapon: Weapon, ship: Ship) -> Iterator[pb.Shot]:
    for load in (STANDARD, *(() if ship.field.house.cadet_form else _raises(weapon))):
        yield pb.Shot(load=load, overload=_part_overload(ship, weapon) if load else "")
        if weapon.family is Family.HELLBORE:
            yield pb.Shot(load=load, direct=True)
    if _has_low_power(weapon):
        yield pb.Shot(low_power=True)


def shot_options(ship: Ship, enemies: Sequence[Unit]) -> Iterator[pb.ShotOption]:
    targets = [each for each in (*enemies, *rocks_ahead(ship)) if not _why_held_back(ship, each)]
    alike: dict[object, list[Weapon]] = {}
    for weapon in _usable(ship):
        charge, magazine = charge_of(ship, weapon), ship.stores.magazines.get(weapon.name)
        state = charge.SerializeToString(), bool(magazine and magazine.rounds)
        alike.setdefault((weapon.kind, weapon.arc, weapon.mount.range, state), []).append(weapon)
    sights = [(enemy.name, sight(ship, enemy)) for enemy in targets] if alike else []
    for weapons in alike.values():
        in_arc = [(name, seen) for name, seen in sights if _bears(ship, weapons[0], seen)]
        for shot in _ways_to_fire(weapons[0], ship) if in_arc else ():
            with suppress(Refusal):
                aim, cost = Gunner(ship).load(weapons[0], shot)
                option = pb.ShotOption(shot=shot, energy=spelled(cost))
                for name, seen in in_arc if cost or not shot.load else ():
                    if by_roll := outcomes(aim, seen):
                        mean = mean_damage(by_roll)
                        option.targets.add(target=name, range=seen.range, expected_damage=mean)
                if option.targets:
                    option.shot.ship = ship.name
                    for weapon in weapons:
                        option.shot.weapons.extend([weapon.name] * uses_left(ship, weapon))
                    yield option

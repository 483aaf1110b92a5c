"""Choosing direct fire: who is asked, what they are offered, and what their order means."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.common.amounts import Energy, amount, spelled
from starledger.common.refusal import Refusal
from starledger.domain.hex.battle_view import BattleView, Craft, Rocks, Ship, Unit
from starledger.domain.hex.energy.arming import STANDARD, added_overload, charge_of
from starledger.domain.hex.fire.aids import has_uim_for
from starledger.domain.hex.fire.modes import has_low_power, raised_loads
from starledger.domain.hex.fire.recycle import is_cooling, uses_left
from starledger.domain.hex.fire.shots import (
    PASSIVE_RANGE,
    Sight,
    aid_of,
    expected_damage,
    nominal_aim,
    outcomes,
    sight,
)
from starledger.domain.hex.fire.volley import Gunner, usable, why_held_back
from starledger.domain.hex.roster import Enemies, own_vessels
from starledger.domain.hex.seekers.racks import why_not_in_mode
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.space.webs import web_option


def bears(ship: Ship, weapon: Weapon, seen: Sight) -> bool:
    return seen.bearing in weapon.arc and (
        seen.range <= PASSIVE_RANGE or ship.readiness.fire_control
    )


def rocks_ahead(ship: Ship) -> list[Rocks]:
    """The hexes of asteroids that its next impulse's move could take it into."""
    battle = ship.battle
    if pb.TERRAIN_ASTEROIDS not in battle.terrain.kinds or isinstance(ship, Craft):
        return []
    if not ship.moves_next_impulse:
        return []
    ahead = (ship.hex.step(ship.heading + side) for side in (-1, 0, 1))
    return [
        Rocks(battle, x.label, "") for x in ahead if pb.TERRAIN_ASTEROIDS in battle.terrain.at(x)
    ]


def might_fire(ship: Ship, enemies: Sequence[Unit]) -> bool:
    """From public facts alone: whether any weapon could have a target, however it is armed."""
    sights: dict[str, Sight] = {}
    tried, targets = set(), [*enemies, *rocks_ahead(ship)]
    for weapon in usable(ship):
        if weapon.family is Family.WEB:
            return True
        if (weapon.kind, weapon.arc) in tried or is_cooling(ship, weapon):
            continue
        tried.add((weapon.kind, weapon.arc))
        loads = [STANDARD, *raised_loads(weapon)[:1]]
        # This disruptor stands for all those of its arc, whatever their ranges.
        aims = [nominal_aim(weapon)._replace(load=load, longest=0) for load in loads]
        for enemy in targets:
            seen = sights.get(enemy.name) or sights.setdefault(enemy.name, sight(ship, enemy))
            if bears(ship, weapon, seen) and any(outcomes(aim, seen) for aim in aims):
                return True
    return False


def _part_overload(ship: Ship, weapon: Weapon) -> str:
    """What the reserve warp can add to a photon, in halves, if it cannot fill it."""
    most = Energy(int(2 * amount(ship.stores.reserve_warp)), 2)
    is_short = weapon.family is Family.PHOTON and 0 < most < added_overload(ship, weapon, "")
    return spelled(most) if is_short else ""


def _ways_to_fire(weapon: Weapon, ship: Ship) -> Iterator[pb.Shot]:
    for load in (STANDARD, *(() if ship.battle.house.cadet_form else raised_loads(weapon))):
        yield pb.Shot(load=load, overload=_part_overload(ship, weapon) if load else "")
        if has_uim_for(ship, weapon):
            yield pb.Shot(load=load, uim=True)
        if weapon.spec.envelops:
            yield pb.Shot(load=load, direct=True)
    if has_low_power(weapon):
        yield pb.Shot(low_power=True)


def shot_options(ship: Ship, enemies: Sequence[Unit]) -> Iterator[pb.ShotOption]:
    targets = [each for each in (*enemies, *rocks_ahead(ship)) if not why_held_back(ship, each)]
    alike: dict[object, list[Weapon]] = {}
    for weapon in usable(ship):
        charge, magazine = charge_of(ship, weapon), ship.stores.magazines.get(weapon.name)
        rounds = magazine.rounds if magazine else 0
        state = (
            charge.SerializeToString(),
            rounds if weapon.family is Family.FIGHTER_FUSION else bool(rounds),
            weapon.round and weapon.name,
        )
        alike.setdefault((weapon.kind, weapon.arc, weapon.mount.range, state), []).append(weapon)
    sights = [(enemy.name, sight(ship, enemy)) for enemy in targets] if alike else []
    for weapons in alike.values():
        in_arc = [(name, seen) for name, seen in sights if bears(ship, weapons[0], seen)]
        if weapons[0].round:
            barred = {x.name for x in targets if why_not_in_mode(ship, weapons[0], x, fired=True)}
            in_arc = [(name, seen) for name, seen in in_arc if name not in barred]
        for shot in _ways_to_fire(weapons[0], ship) if in_arc else ():
            with suppress(Refusal):
                aim, cost = Gunner(ship).load(weapons[0], shot)
                option = pb.ShotOption(shot=shot, energy=spelled(cost))
                for name, seen in in_arc if cost or not shot.load else ():
                    aid = aid_of(aim, seen) if shot.uim else None
                    is_moot = shot.uim and not (aid and aid.box == Box.UIM)
                    if not is_moot and (by_roll := outcomes(aim, seen)):
                        mean = expected_damage(aim, by_roll)
                        option.targets.add(target=name, range=seen.range, expected_damage=mean)
                if option.targets:
                    option.shot.ship = ship.name
                    for weapon in weapons:
                        option.shot.weapons.extend([weapon.name] * uses_left(ship, weapon))
                    yield option


def web_options(ship: Ship) -> Iterator[pb.WebOption]:
    for weapon in (each for each in usable(ship) if each.family is Family.WEB):
        if (energy := charge_of(ship, weapon).energy) and (
            option := web_option(ship, weapon, energy)
        ):
            yield option


def declare_fire(battle: BattleView, seat: str, order: pb.Fire) -> list[Gunner]:
    if not order.shots and not order.webs:
        return []
    mine, gunners = own_vessels(battle, seat), dict[str, Gunner]()
    enemies = Enemies(battle, seat)
    rocks: dict[str, Unit] = {}

    def gunner_of(name: str) -> Gunner:
        ship = mine.find(name, "ship")
        return gunners.get(ship.name) or gunners.setdefault(ship.name, Gunner(ship))

    for shot in order.shots:
        gunner = gunner_of(shot.ship)
        ahead = {each.name: rocks.setdefault(each.name, each) for each in rocks_ahead(gunner.ship)}
        gunner.declare(shot, ahead.get(shot.target) or enemies.find(shot.target, "target"))
    for cast in order.webs:
        gunner_of(cast.ship).cast(cast)
    return list(gunners.values())

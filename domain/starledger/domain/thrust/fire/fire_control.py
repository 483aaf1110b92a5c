"""What a ship may fire, and at what."""

from collections.abc import Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count, fold, listed
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE, MEAN_ROLL, dice_of, reach
from starledger.domain.thrust.ships.design import DRIVE, Kind
from starledger.domain.thrust.space.arcs import arcs_of, bearing_arc, may_fire_aft, open_arcs


class Shot(NamedTuple):
    weapon: pb.ThrustSystem
    target: Ship | None
    """None for a wave gun."""
    system: str = ""
    """What a needle aims at."""


def might_fire(ship: Ship) -> bool:
    """By what everybody knows."""
    if not ship.can_fight or ship.stance.activated:
        return False
    if ship.is_contact:
        return bool(ship.battle.targets_for(ship))
    if not ship.firecons:
        return False
    return bool(wave_gun.ready_guns(ship)) or next(_direct_shots(ship), None) is not None


def might_harm_an_enemy(ship: Ship) -> bool:
    """By what the reader knows. A wave gun may find what nobody sees."""
    if not might_fire(ship):
        return False
    if wave_gun.ready_guns(ship):
        return True
    if not ship.design.mass:
        targets = ship.battle.targets_for(ship)
    else:
        targets = [target for _, target, *_ in _direct_shots(ship)] if ship.firecons else []
    return any(target.claimant not in ("", ship.side) for target in targets)


def _direct_shots(ship: Ship) -> Iterator[tuple[pb.ThrustSystem, Ship, float, str]]:
    weapons = [(weapon, reach(weapon)) for weapon in ship.weapons(*DIRECT_FIRE)]
    longest = max((far for _, far in weapons), default=0)
    for target in ship.battle.targets_for(ship) if weapons else ():
        if ship.is_within(longest, target):
            holding, distance = arcs_of(ship, target), ship.range_to(target)
            for weapon, far in weapons:
                if ship.is_within(far, target) and (arc := bearing_arc(ship, weapon, holding)):
                    yield weapon, target, distance, arc


def needle_marks(target: Ship) -> list[str]:
    """The systems that can be picked out. Nobody can name those of a contact."""
    if target.is_contact:
        return []
    return [DRIVE] * bool(target.drive) + [system.name for system in target.working()]


def bearings(ship: Ship) -> Iterator[pb.Bearing]:
    if not ship.firecons:
        return
    house = ship.battle.house
    for weapon, target, distance, arc in _direct_shots(ship):
        screens = wave_gun.screens_against(target, ship.at)
        yield pb.Bearing(
            weapon=weapon.name,
            kind=weapon.kind,
            target=target.name,
            range=distance,
            arc=arc,
            expected=dice_of(weapon, distance, screens, house).mean,
            systems=needle_marks(target) if weapon.kind == Kind.NEEDLE else (),
            firecon=weapon.kind if _needs_its_own(ship, weapon) else "",
        )
    for gun in wave_gun.ready_guns(ship):
        swept = [e for e in ship.battle.visible_ships if e != ship and wave_gun.dice_at(ship, e.at)]
        for each in swept:
            yield pb.Bearing(
                weapon=gun.name,
                kind=gun.kind,
                target=each.name,
                range=ship.range_to(each),
                arc="F",
                expected=MEAN_ROLL * wave_gun.dice_at(ship, each.at),
            )
        if not swept:
            yield pb.Bearing(weapon=gun.name, kind=gun.kind, arc="F")


def checked_shots(ship: Ship, broadside: pb.Broadside) -> list[Shot]:
    ready = [*ship.weapons(*DIRECT_FIRE), *wave_gun.ready_guns(ship)]
    roster = NameLookup(ready, f"a weapon that {ship.name} can fire now")
    named = [(name, volley) for volley in broadside.volleys for name in volley.weapons]
    if not all(volley.weapons for volley in broadside.volleys):
        raise illegal("fire", "weapons", f"Say which of {ship.name}'s weapons fire at each target.")
    weapons = roster.find_each([name for name, _ in named], "weapons")
    if len(weapons) > 1 and any(weapon.kind == Kind.WAVE_GUN for weapon in weapons):
        raise illegal("wave-gun", "weapons", "A ship that fires a wave gun fires nothing else.")
    shots = [
        _shot(ship, weapon, volley) for weapon, (_, volley) in zip(weapons, named, strict=True)
    ]
    if (needed := len({firecon_for(ship, shot) for shot in shots})) > ship.firecons:
        message = (
            f"That takes {count(needed, 'fire control')}, and {ship.name} has {ship.firecons}. "
            "Each target takes one, and torpedoes and needles need their own."
        )
        raise illegal("firecons", "volleys", message)
    return shots


def _needs_its_own(ship: Ship, weapon: pb.ThrustSystem) -> bool:
    kind = weapon.kind
    return kind == Kind.TORPEDO or (kind == Kind.NEEDLE and not ship.battle.house.needles_share)


def firecon_for(ship: Ship, shot: Shot) -> tuple[object, ...]:
    if _needs_its_own(ship, shot.weapon):
        return shot.target, shot.weapon.kind, shot.system
    return (shot.target,)


def targets_of(ship: Ship) -> NameLookup[Ship]:
    return NameLookup(ship.battle.targets_for(ship), f"a ship that {ship.name} may fire at")


def _shot(ship: Ship, weapon: pb.ThrustSystem, volley: pb.Volley) -> Shot:
    if weapon.kind == Kind.WAVE_GUN:
        return Shot(weapon, None)
    target = targets_of(ship).find(volley.target, "target")
    if not ship.is_within(reach(weapon), target):
        distance = ship.range_to(target)
        message = (
            f"{target.name} is {distance:.2f} MU away, and {weapon.name} reaches {reach(weapon)}."
        )
        raise illegal("range", "target", message)
    if not bearing_arc(ship, weapon, holding := arcs_of(ship, target)):
        arcs = listed(open_arcs(weapon, aft=may_fire_aft(ship))) or "no arc that is open"
        message = f"{target.name} is in arc {holding[0]}, and {weapon.name} fires through {arcs}."
        raise illegal("arcs", "target", message)
    return Shot(weapon, target, _mark(target, volley.system) if weapon.kind == Kind.NEEDLE else "")


def _mark(target: Ship, asked: str) -> str:
    marks = {fold(name): name for name in needle_marks(target)}
    if not marks and not asked:
        return ""
    if mark := marks.get(fold(asked[:200])):
        return mark
    choice = f"Name {listed(list(marks.values()), 'or')}." if marks else "Name none."
    message = f"A needle aims at a working system that is known, and not at the core. {choice}"
    raise illegal("needles", "system", message)

"""Shooting at drones and plasma: late enough to hit hard, and with no more than it takes."""

from collections.abc import Sequence

from starledger.bots.captain.situation import Situation
from starledger.bots.captain.weapons.firepower import damage_by_range
from starledger.bots.captain.weapons.gun_deck import GunDeck, Guns
from starledger.domain.hex.battle_view import Seeker, Ship, Unit
from starledger.domain.hex.fire.shots import KILLS_ANY_DRONE, Aim
from starledger.domain.hex.seekers.in_flight import DAMAGE_PER_WARHEAD
from starledger.domain.hex.ships.weapon_kinds import DRONES, ONE_CHARGE_RANGE, USUAL_DRONE, Family
from starledger.domain.hex.shuttles.craft import type_of

ANTI_DRONE_RANGE = 3
CRAFT_RANGE = 2
POINT_BLANK = 1
MARGIN = 1.0
"""Mean damage to add when there will be no second shot."""
KEPT_FROM = 10
"""The range of a seeking weapon from which phasers are kept back for it."""


def shoot_down_drones(situation: Situation, decks: Sequence[GunDeck]) -> None:
    """The nearest first. All of a seat's ships share the work."""
    drones = [(each.hex, each) for each in situation.incoming if each.is_drone]
    threats: dict[Seeker, list[tuple[int, GunDeck]]] = {}
    for deck in decks if drones else ():
        here = deck.ship.hex
        for place, drone in drones:
            if (distance := here.range_to(place)) <= ANTI_DRONE_RANGE:
                threats.setdefault(drone, []).append((distance, deck))
    for near in threats.values():
        near.sort(key=lambda each: each[0])
    for drone in sorted(threats, key=lambda each: threats[each][0][0]):
        _shoot_down(drone, threats[drone])


def _shoot_down(drone: Seeker, near: Sequence[tuple[int, GunDeck]]) -> None:
    usual, taken = DRONES[USUAL_DRONE].toughness, drone.looks.damage
    needed: float = (usual if taken < usual else KILLS_ANY_DRONE) - taken
    urgent = any(_could_strike(drone, deck.ship) for _, deck in near)
    anti_drones = (
        (deck, guns)
        for _, deck in near
        for guns in deck.guns
        if guns.weapon.fires_as.family is Family.ANTI_DRONE and guns.damage.get(drone.name)
    )
    if any(deck.fire(guns, drone.name) for deck, guns in anti_drones) and not urgent:
        return
    # With time for another try, one shot that will probably do is enough.
    needed = needed + MARGIN if urgent else max(1, needed - MARGIN)
    for distance, deck in near:
        if distance <= POINT_BLANK or _could_strike(drone, deck.ship):
            needed = _fire_at(deck, _phasers(deck), drone, needed)


def shoot_down_craft(situation: Situation, deck: GunDeck) -> None:
    """Shuttles and fighters that come close, with what is left, unless that would cost points."""
    for craft in situation.battle.craft:
        has_fusion = any(each.family is Family.FIGHTER_FUSION for each in craft.weapons)
        reach = ONE_CHARGE_RANGE if has_fusion else CRAFT_RANGE
        near = craft.side != situation.side and deck.ship.range_to(craft) <= reach
        if near and situation.factor(craft) > 0:
            _fire_at(deck, _phasers(deck), craft, type_of(craft.looks).damage - craft.looks.damage)


def weaken_plasma(situation: Situation, deck: GunDeck) -> None:
    """The phasers that have no better shot at a ship wait for it, and fire as it arrives."""
    ship = deck.ship
    near = [each for each in situation.plasma_after(ship) if ship.range_to(each) <= KEPT_FROM]
    spare = [guns for guns in _phasers(deck) if near and _is_spare(situation, guns)]
    for torpedo in near:
        if _could_strike(torpedo, ship):
            _fire_at(deck, spare, torpedo, DAMAGE_PER_WARHEAD * torpedo.looks.warhead)
    for guns in spare:
        guns.free.clear()


def _is_spare(situation: Situation, phasers: Guns) -> bool:
    saved = damage_by_range(Aim(phasers.weapon.spec))[POINT_BLANK] / DAMAGE_PER_WARHEAD
    return all(phasers.damage.get(foe.name, 0) < saved for foe in situation.foes)


def keep_phasers_back(situation: Situation, deck: GunDeck) -> None:
    """One of the smallest for each drone that is on its way, and is not yet being shot at."""
    ship, shot_at = deck.ship, {shot.target for shot in deck.shots}
    drones = (each for each in situation.drones_after(ship) if each.name not in shot_at)
    wanted = sum(ship.range_to(drone) <= KEPT_FROM for drone in drones)
    for guns in _phasers(deck):
        kept = min(wanted, len(guns.free))
        del guns.free[:kept]
        wanted -= kept


def _could_strike(seeker: Seeker, ship: Ship) -> bool:
    """On the next impulse."""
    return ship.range_to(seeker) <= seeker.moves_next_impulse + ship.moves_next_impulse


def _phasers(deck: GunDeck) -> list[Guns]:
    """The smallest first."""
    phasers = (guns for guns in deck.guns if guns.weapon.family is Family.PHASER)
    return sorted(phasers, key=lambda guns: (guns.energy, guns.weapon.worth))


def _fire_at(deck: GunDeck, phasers: Sequence[Guns], target: Unit, needed: float) -> float:
    """Returns the mean damage that is still needed."""
    for guns in phasers:
        damage = guns.damage.get(target.name, 0)
        while damage and needed > 0 and deck.fire(guns, target.name):
            needed -= damage
    return needed

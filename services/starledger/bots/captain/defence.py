"""Shooting at drones and plasma: late enough to hit hard, and with no more than it takes."""

from collections.abc import Sequence

from starledger.bots.captain.gun_deck import GunDeck, Guns
from starledger.bots.captain.situation import Situation
from starledger.domain.hex.armoury import DRONES, USUAL_DRONE, WORTH, Family
from starledger.domain.hex.field import Seeker, Ship
from starledger.domain.hex.gunnery import KILLS_ANY_DRONE
from starledger.domain.hex.impulse_chart import moves_on
from starledger.domain.hex.seekers import DAMAGE_PER_WARHEAD

ANTI_DRONE_RANGE = 3
POINT_BLANK = 1
MARGIN = 1.0
"""Mean damage to add when there will be no second shot."""
PHASERS_KEPT_FROM = 10
"""The range of a drone from which a phaser is kept back for it."""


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
        _shoot_down(situation, drone, threats[drone])


def _shoot_down(situation: Situation, drone: Seeker, near: Sequence[tuple[int, GunDeck]]) -> None:
    usual, taken = DRONES[USUAL_DRONE].toughness, drone.looks.damage
    needed: float = (usual if taken < usual else KILLS_ANY_DRONE) - taken
    urgent = any(_could_strike(situation, drone, deck.ship) for _, deck in near)
    anti_drones = (
        (deck, guns) for _, deck in near for guns in _bearing(deck, drone, Family.ANTI_DRONE)
    )
    if any(deck.fire(guns, drone.name) for deck, guns in anti_drones) and not urgent:
        return
    # With time for another try, one shot that will probably do is enough.
    needed = needed + MARGIN if urgent else max(1, needed - MARGIN)
    for distance, deck in near:
        if distance <= POINT_BLANK or _could_strike(situation, drone, deck.ship):
            needed = _phasers_at(deck, drone, needed)


def weaken_plasma(situation: Situation, deck: GunDeck) -> None:
    """With the phasers that had nothing better to do."""
    for torpedo in situation.plasma_after(deck.ship):
        if _could_strike(situation, torpedo, deck.ship):
            _phasers_at(deck, torpedo, DAMAGE_PER_WARHEAD * torpedo.looks.warhead)


def keep_phasers_back(situation: Situation, deck: GunDeck) -> None:
    """One of the smallest for each drone that is on its way, and is not yet being shot at."""
    ship, shot_at = deck.ship, {shot.target for shot in deck.shots}
    drones = (each for each in situation.drones_after(ship) if each.name not in shot_at)
    wanted = sum(ship.range_to(drone) <= PHASERS_KEPT_FROM for drone in drones)
    for guns in _smallest_first(
        [each for each in deck.guns if each.weapon.family is Family.PHASER]
    ):
        kept = min(wanted, len(guns.free))
        del guns.free[:kept]
        wanted -= kept


def _could_strike(situation: Situation, seeker: Seeker, ship: Ship) -> bool:
    """On the next impulse."""
    field = situation.field
    impulse, turn_length = field.now.impulse + 1, field.house.turn_length
    moves = sum(moves_on(unit.helm.pace, impulse, turn_length) for unit in (seeker, ship))
    return ship.range_to(seeker) <= moves


def _bearing(deck: GunDeck, seeker: Seeker, family: Family) -> list[Guns]:
    return [
        each for each in deck.guns if each.weapon.family is family and each.damage.get(seeker.name)
    ]


def _smallest_first(phasers: Sequence[Guns]) -> list[Guns]:
    return sorted(phasers, key=lambda guns: (guns.energy, WORTH[guns.weapon.kind]))


def _phasers_at(deck: GunDeck, seeker: Seeker, needed: float) -> float:
    """Returns the mean damage that is still needed."""
    for guns in _smallest_first(_bearing(deck, seeker, Family.PHASER)):
        while needed > 0 and deck.fire(guns, seeker.name):
            needed -= guns.damage[seeker.name]
    return needed

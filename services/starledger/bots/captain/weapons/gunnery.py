"""Direct fire at ships: now, or when the shot will be better."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.bots.captain.intents import choose_quarry
from starledger.bots.captain.marines import is_falling
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import forecast, track_of
from starledger.bots.captain.weapons import defence
from starledger.bots.captain.weapons.firepower import FARTHEST, aim_of, damage_by_range, softness
from starledger.bots.captain.weapons.gun_deck import GunDeck, Guns
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import carried_over, charge_of
from starledger.domain.hex.house_rules import FULL_TURN
from starledger.domain.hex.ships import own_weapons
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import HEAVY, QUARTER_TURN, Family
from starledger.domain.hex.space.facing import bearing

PATIENCE = 0.95
"""What a shot is worth if it is an impulse away, since the target may turn or shoot first."""
DISTANT_HOPE = 0.55
"""And what it is worth however far off it is."""
NEARLY_AS_GOOD = 0.7
"""Of its own best chance, what a weapon will settle for in order to join a volley."""
RELOAD_WAIT = 16
"""The impulses that a weapon which is slow to arm will wait for a better shot."""
DAMAGE_PER_ENERGY = 1.0
"""The least for which a phaser is fired, or a battery drawn."""
GOOD_RANGES = {"photon": 8, "fusion": 2, "fighter-fusion": 3, "bolt": 5, "ppd": 15}
"""By a weapon's rule. A charge that can be held is held until then."""
WORTH_A_CHARGE = 0.5
"""For a design's own weapon, that is until it does this much of its best."""
PROXIMITY_RANGE = 15
BATTERY_RANGE = 4
"""Within this, an overload is worth more than the reinforcement that it costs."""
TARGETS_AT_ONCE = 2

Chances = list[tuple[int, int, int, float]]
"""Shots to come: the impulses to wait, the range, the bearing, and what a point is worth."""


def open_fire(situation: Situation, options: Sequence[pb.ShotOption]) -> Iterator[pb.Shot]:
    decks = [
        GunDeck(situation.battle.ship(name), list(offered))
        for name, offered in groupby(options, lambda option: option.shot.ship)
    ]
    defence.shoot_down_drones(situation, decks)
    for deck in decks:
        defence.weaken_plasma(situation, deck)
        defence.keep_phasers_back(situation, deck)
        _attack(situation, deck)
        defence.shoot_down_craft(situation, deck)
        yield from deck.shots


def _attack(situation: Situation, deck: GunDeck) -> None:
    ship, volleys = deck.ship, dict[Ship, list[Guns]]()
    foes = {foe.name: foe for foe in situation.foes if not is_falling(situation, foe)}
    for guns in deck.guns:
        for name in _worth_a_shot(ship, guns, foes) if guns.free else ():
            volleys.setdefault(foes[name], []).append(guns)
    if not volleys:
        return
    worth = {foe: softness(foe)[bearing(foe, ship)] for foe in volleys}

    def promise(foe: Ship) -> float:
        damage = sum(guns.damage[foe.name] * len(guns.free) for guns in volleys[foe])
        return situation.factor(foe) * worth[foe] * damage

    targets = sorted(volleys, key=promise, reverse=True)[:TARGETS_AT_ONCE]
    watched = dict.fromkeys([targets[0], choose_quarry(situation, ship) or targets[0]])
    chances = [chance for foe in watched for chance in chances_at(situation, ship, foe)]
    for foe in targets:
        points = situation.factor(foe) * worth[foe]
        for guns in _due(situation, ship, volleys[foe], foe.name, points, chances):
            while deck.fire(guns, foe.name):
                pass


def lapses(ship: Ship, weapon: Weapon) -> bool:
    if weapon.family not in HEAVY:
        return False
    kept = carried_over(weapon, charge_of(ship, weapon))
    return kept is None or not kept.ready


def good_range(ship: Ship, weapon: Weapon) -> int:
    if weapon.spec.rule == own_weapons.RULE:
        by_range = damage_by_range(aim_of(ship, weapon))
        return max(n for n, mean in enumerate(by_range) if mean >= WORTH_A_CHARGE * max(by_range))
    proximity = charge_of(ship, weapon).load == pb.LOAD_PROXIMITY
    return PROXIMITY_RANGE if proximity else GOOD_RANGES.get(weapon.fires_as.rule, BATTERY_RANGE)


def _worth_a_shot(ship: Ship, guns: Guns, foes: dict[str, Ship]) -> list[str]:
    """The ships at which it is not thrown away, should no better chance be coming."""
    family, least = guns.weapon.family, DAMAGE_PER_ENERGY * float(guns.energy)
    targets = [
        name for name, mean in guns.damage.items() if mean and mean >= least and name in foes
    ]
    if family is Family.PHASER or not targets:
        return targets
    if guns.weapon.fires_as.family is Family.PLASMA and ship.readiness.lock_on:
        return []
    if lapses(ship, guns.weapon) and not guns.option.shot.load:
        return targets
    farthest = good_range(ship, guns.weapon)
    return [name for name in targets if ship.range_to(foes[name]) <= farthest]


def chances_at(situation: Situation, ship: Ship, foe: Ship) -> Chances:
    house, first = situation.battle.house, situation.battle.now.impulse + 1
    impulses = range(first, first + max(situation.impulses_left, house.scaled(RELOAD_WAIT)))
    patience, sides = PATIENCE ** (FULL_TURN / house.turn_length), softness(foe)
    factor = situation.factor(foe)
    moments = forecast(track_of(ship), ship.helm.pace, foe, foe.helm.pace, impulses)
    return [
        (wait, distance, ahead, factor * sides[aspect] * max(DISTANT_HOPE, patience**wait))
        for wait, (distance, ahead, aspect) in enumerate(moments, 1)
        if distance <= FARTHEST
    ]


def longest_wait(situation: Situation, ship: Ship, weapon: Weapon) -> int:
    """Beyond this, the weapon would have lost its charge, or could have fired twice."""
    house, left = situation.battle.house, situation.impulses_left
    if weapon.family is Family.PHASER:
        return max(left, house.scaled(QUARTER_TURN) - 1)
    return left if lapses(ship, weapon) else max(left, house.scaled(RELOAD_WAIT))


def _due(
    situation: Situation,
    ship: Ship,
    volley: Sequence[Guns],
    target: str,
    worth: float,
    chances: Chances,
) -> list[Guns]:
    """Those that will do no better later and, if they are most of the volley, those near enough.

    Overloads from the batteries come first, so that the rest fire as armed.
    """
    now, later = {}, {}
    for guns in volley:
        aim = aim_of(ship, guns.weapon)
        by_range = damage_by_range(aim._replace(load=guns.option.shot.load or aim.load))
        arc, longest = guns.weapon.arc, longest_wait(situation, ship, guns.weapon)
        now[guns] = worth * by_range[min(FARTHEST, ship.range_to(ship.battle.ship(target)))]
        later[guns] = max(
            (
                by_range[distance] * each
                for wait, distance, ahead, each in chances
                if wait <= longest and ahead in arc
            ),
            default=0,
        )
    together = sum((now[guns] - later[guns]) * len(guns.free) for guns in volley) >= 0
    settle = NEARLY_AS_GOOD if together else 1
    due = [guns for guns in volley if now[guns] >= settle * later[guns]]
    return sorted(due, key=lambda guns: (not guns.option.shot.load, -guns.damage[target]))

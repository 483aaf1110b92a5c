"""What needs a player who passes until they are needed.

Everybody sees a stop, so whether there is one follows from public facts alone: never from a course,
or from how a ship is armed or powered.
"""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.game.contracts.rules import Need, Occasion
from starledger.domain.hex.battle_view import BattleView, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.equipment import transporters
from starledger.domain.hex.equipment.sphere_orders import sphere_options, why_not_announce
from starledger.domain.hex.equipment.sphere_strikes import feels_fields
from starledger.domain.hex.equipment.spheres import live_spheres
from starledger.domain.hex.fire.orders import bears, might_fire
from starledger.domain.hex.fire.recycle import is_cooling
from starledger.domain.hex.fire.shots import mean_damage, nominal_aim, outcomes, sight
from starledger.domain.hex.fire.volley import usable
from starledger.domain.hex.movement.orders import destination, is_nearing_the_edge
from starledger.domain.hex.seekers.in_flight import channels_in_use
from starledger.domain.hex.seekers.launching import launch_options, might_launch
from starledger.domain.hex.ships.weapon_kinds import SEEKING
from starledger.domain.hex.shuttles.bay import sortie_options, why_bay_is_shut
from starledger.domain.hex.space.hazards import fears_asteroids

NEAR = 15
"""Beyond this range, an enemy ship can wait."""
FIRING_RANGES = (8, 4, 2)
"""A weapon is offered once within each of these."""
LEAST_DAMAGE = 1
"""The mean damage that makes a shot worth offering."""
SEEKER_WARNING = 4
FIELD_WARNING = 8
"""Within this, an ESG field could be met soon after it forms."""
BETWEEN_COURSE_CHECKS = 8
"""In impulses."""

_NEEDLESS = pb.PassStop(cause="so that nobody can tell what your ships have ready", needless=True)


def needs(battle: BattleView, occasion: Occasion) -> Iterator[Need]:
    """A ship's most urgent need comes first, since a phone may have room to show only that."""
    prompt = occasion.prompt
    ships = battle.vessels_of(prompt.seat)
    hurt = _newly_hurt(ships, occasion.news)
    for name in hurt:
        yield Need(f"hurt {name}", pb.PassStop(cause=_hurt_told(name)), is_news=True)
    enemies = battle.enemies_of(prompt.seat)
    for ship in (each for each in ships if each.name in prompt.units):
        nearest_first = sorted(enemies, key=ship.range_to)
        foes = [each for each in nearest_first if is_ship(each) and ship.range_to(each) <= NEAR]
        small = [each for each in nearest_first if not is_ship(each)]
        match prompt.question:
            case pb.QUESTION_MOVE if is_ship(ship) and ship.is_due_to_move:
                yield from _threats(ship, small)
                yield from _hazards(ship)
                yield from _rings(ship)
                if ship.name in hurt or f"hurt {ship.name}" in occasion.noticed:
                    yield _asked(f"steer hurt {ship.name}", _hurt_told(ship.name))
                stretch = (battle.now.impulse - 1) // BETWEEN_COURSE_CHECKS
                yield _asked(f"course {ship.name} {stretch}", "time to check your course")
            case pb.QUESTION_TAC:
                yield from _threats(ship, small)
                for foe in foes[:1]:
                    yield _asked(f"tac {ship.name} {_band(ship, foe)}", _at_range(ship, foe))
            case pb.QUESTION_ACTIVITY:
                yield from _openings(ship, foes, occasion)
                yield from _decoys(ship, small, occasion)
                yield from _fields(ship, [*foes, *small], occasion)
            case pb.QUESTION_FIRE:
                yield from _last_shots(ship, small)
                yield from _shots(ship, foes)


def _asked(key: str, cause: str, target: str = "") -> Need:
    return Need(key, pb.PassStop(cause=cause, target=target))


def _at_range(ship: Ship, other: Unit) -> str:
    return f"{other.name} is at range {ship.range_to(other)} from {ship.name}"


def _band(ship: Ship, other: Unit) -> int:
    """The shortest of the firing ranges that it is within. 0 if there is none."""
    return min((each for each in FIRING_RANGES if ship.range_to(other) <= each), default=0)


def _newly_hurt(ships: Sequence[Ship], news: Sequence[pb.Event]) -> list[str]:
    names = {each.hex.internals_scored.ship for each in news if each.HasField("hex")}
    return [ship.name for ship in ships if ship.name in names and is_ship(ship)]


def _hurt_told(name: str) -> str:
    return f"{name} has taken internal damage"


def _threats(ship: Ship, small: Sequence[Unit]) -> Iterator[Need]:
    if is_ship(ship) and small and ship.range_to(small[0]) <= SEEKER_WARNING:
        yield _asked(f"dodge {ship.name}", _at_range(ship, small[0]), small[0].name)


def _hazards(ship: Ship) -> Iterator[Need]:
    """It goes by what lies dead ahead, since where the ship's course leads is a secret."""
    battle, name = ship.battle, ship.name
    ahead = destination(ship, pb.Manoeuvre())
    if is_nearing_the_edge(ship):
        yield _asked(f"edge {name}", f"{name} is near the edge")
    for shop in battle.docks:
        if shop.hex == ahead != ship.hex:
            yield _asked(f"shop {name} {battle.tick}", f"{shop.name} is dead ahead of {name}")
    entered = battle.terrain.at(ahead) - battle.terrain.at(ship.hex)
    if pb.TERRAIN_ASTEROIDS in entered and fears_asteroids(ship):
        yield _asked(f"asteroids {name}", f"asteroids are dead ahead of {name}")


def _rings(ship: Ship) -> Iterator[Need]:
    """Once as another ship's field is announced, and once when it is up."""
    for owner, _, sphere in live_spheres(ship.battle):
        if owner is not ship and (distance := ship.range_to(owner)) <= FIELD_WARNING:
            state = "up" if sphere.strength else "announced"
            cause = f"{owner.name} has an ESG field {state}, at range {distance} from {ship.name}"
            yield _asked(f"ring {ship.name} {owner.name} {state}", cause, owner.name)


def _as_known(ship: Ship, occasion: Occasion) -> Ship:
    return BattleView(occasion.known(), ship.battle.house).ship(ship.name)


def _openings(ship: Ship, foes: Sequence[Ship], occasion: Occasion) -> Iterator[Need]:
    if target := next((each for each in foes if might_launch(ship, [each])), None):
        key = f"launch {ship.name} {bool(_band(ship, target))}"
        if key not in occasion.noticed:
            own = _as_known(ship, occasion)
            guiding = channels_in_use(own.battle, own.seat)
            is_able = any(launch_options(own, [own.battle.ship(target.name)], guiding))
            need = _asked(key, f"{ship.name} could launch at {target.name}", target.name)
            yield need if is_able else Need(key, _NEEDLESS)
    for foe in foes if is_ship(ship) and transporters.might_send(ship) else ():
        key = f"board {ship.name} {foe.name}"
        if key not in occasion.noticed and not transporters.why_not_beam(ship, foe):
            need = _asked(key, f"{foe.name} is open to boarding", foe.name)
            yield need if transporters.can_send(_as_known(ship, occasion)) else Need(key, _NEEDLESS)


def _decoys(ship: Ship, small: Sequence[Unit], occasion: Occasion) -> Iterator[Need]:
    """A chance to launch a wild weasel."""
    key, seeker = f"decoy {ship.name}", next((x for x in small if isinstance(x, Seeker)), None)
    if key in occasion.noticed or not is_ship(ship) or ship.battle.house.cadet_form:
        return
    if seeker and ship.range_to(seeker) <= SEEKER_WARNING and not why_bay_is_shut(ship):
        own = _as_known(ship, occasion)
        sorties = sortie_options(own, channels_in_use(own.battle, own.seat))
        is_able = any(each.mission == pb.MISSION_WEASEL for each in sorties)
        yield _asked(key, _at_range(ship, seeker)) if is_able else Need(key, _NEEDLESS)


def _fields(ship: Ship, enemies: Sequence[Unit], occasion: Occasion) -> Iterator[Need]:
    """A chance to announce an ESG field: once for a ship, and once for anything smaller."""
    if all(why_not_announce(ship, each) for each in ship.design.generators):
        return
    for enemy in (x for x in enemies if feels_fields(x) and ship.range_to(x) <= FIELD_WARNING):
        if (key := f"field {ship.name} {enemy.is_large}") not in occasion.noticed:
            is_able = any(each.strengths for each in sphere_options(_as_known(ship, occasion)))
            cause = f"{ship.name} could announce an ESG field against {enemy.name}"
            yield _asked(key, cause, enemy.name) if is_able else Need(key, _NEEDLESS)


def _last_shots(ship: Ship, small: Sequence[Unit]) -> Iterator[Need]:
    """At whatever could reach the ship before it can fire again."""
    for each in small:
        closing = each.moves_next_impulse + ship.moves_next_impulse
        if ship.range_to(each) <= max(closing, 1) and might_fire(ship, [each]):
            yield _asked(f"defend {each.name}", _at_range(ship, each), each.name)
            return


def _shots(ship: Ship, foes: Sequence[Ship]) -> Iterator[Need]:
    """On the last impulse, a longer shot is better than none."""
    is_last = ship.battle.now.impulse == ship.battle.house.turn_length
    sights = [(foe, sight(ship, foe)) for foe in foes if is_last or _band(ship, foe)]
    for weapon in usable(ship) if sights else ():
        if is_cooling(ship, weapon) or weapon.family in SEEKING:
            continue
        aim = nominal_aim(weapon)
        for foe, seen in sights:
            by_roll = outcomes(aim, seen) if bears(ship, weapon, seen) else None
            if by_roll and mean_damage(by_roll) >= LEAST_DAMAGE:
                key = f"fire {ship.name} {weapon.name} {'last' if is_last else _band(ship, foe)}"
                yield _asked(key, _at_range(ship, foe), foe.name)
                break

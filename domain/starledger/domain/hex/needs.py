"""What needs a player who passes until they are needed.

None of it depends on how a ship is armed or powered, so a stop tells an opponent nothing of that.
"""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.game.contracts.rules import Need, Occasion
from starledger.domain.hex.energy.arming import MOST_WEB_ENERGY, STANDARD
from starledger.domain.hex.equipment import transporters
from starledger.domain.hex.field import Field, Ship, Unit, is_ship
from starledger.domain.hex.fire.orders import bears, might_fire
from starledger.domain.hex.fire.recycle import is_cooling
from starledger.domain.hex.fire.shots import Aim, mean_damage, outcomes, sight
from starledger.domain.hex.fire.volley import usable
from starledger.domain.hex.movement.orders import destination, is_nearing_the_edge
from starledger.domain.hex.plans.courses import is_plain_course
from starledger.domain.hex.plans.targets import target_named
from starledger.domain.hex.seekers.launching import might_launch
from starledger.domain.hex.ships.weapon_kinds import SEEKING, Family

NEAR = 15
"""Beyond this range, an enemy ship and what it launches can wait."""
FIRING_RANGES = (8, 4, 2)
"""A weapon is offered once within each of these."""
LEAST_DAMAGE = 1
"""The mean damage that makes a shot worth offering."""
SEEKER_WARNING = 4


def needs(field: Field, occasion: Occasion) -> Iterator[Need]:
    prompt = occasion.prompt
    yield from _news(field, prompt.seat, occasion.news)
    enemies = field.enemies_of(prompt.seat)
    for ship in field.vessels_of(prompt.seat):
        nearest_first = sorted(enemies, key=ship.range_to)
        foes = [each for each in nearest_first if is_ship(each) and ship.range_to(each) <= NEAR]
        small = [each for each in nearest_first if not is_ship(each)]
        if is_ship(ship) and small and ship.range_to(small[0]) <= SEEKER_WARNING:
            yield _told(f"seekers {ship.name}", _at_range(ship, small[0]))
        match prompt.question if ship.name in prompt.units else None:
            case pb.QUESTION_MOVE if is_ship(ship):
                yield from _steering(ship, occasion)
            case pb.QUESTION_TAC if foes:
                yield _asked(f"tac {ship.name} {_band(ship, foes[0])}", _at_range(ship, foes[0]))
            case pb.QUESTION_ACTIVITY:
                yield from _openings(ship, foes)
            case pb.QUESTION_FIRE:
                yield from _last_shots(ship, small)
                yield from _shots(ship, foes)


def _told(key: str, cause: str) -> Need:
    return Need(key, pb.PassStop(cause=cause, news=True))


def _asked(key: str, cause: str, target: str = "") -> Need:
    return Need(key, pb.PassStop(cause=cause, target=target))


def _at_range(ship: Ship, other: Unit) -> str:
    return f"{other.name} is at range {ship.range_to(other)} from {ship.name}"


def _band(ship: Ship, other: Unit) -> int:
    """The shortest of the firing ranges that it is within. 0 if there is none."""
    return min((each for each in FIRING_RANGES if ship.range_to(other) <= each), default=0)


def _news(field: Field, seat: str, news: Sequence[pb.Event]) -> Iterator[Need]:
    ships = field.ships_of(seat)
    mine = {ship.name for ship in ships}
    for event in (each.hex for each in news if each.HasField("hex")):
        launcher = event.seeker_launched.ship or event.craft_launched.ship
        if launcher in field.helms and field.ship(launcher).side != field.sides[seat]:
            launched = event.seeker_launched.seeker or event.craft_launched.target
            if any(ship.range_to(field.ship(launcher)) <= NEAR for ship in ships):
                yield _told(f"launch {launcher}", f"{launcher} has launched {launched}")
        harmed = {
            "has been hit": event.shield_struck.ship,
            "has taken internal damage": event.internals_scored.ship,
            "is a tractor's target": event.tractor_tried.target,
            "has been boarded": event.transported.target,
        }
        for harm, name in harmed.items():
            if name in mine:
                yield _told(f"{name} {harm}", f"{name} {harm}")


def _steering(ship: Ship, occasion: Occasion) -> Iterator[Need]:
    if not ship.is_due_to_move:
        return
    field, name = ship.field, ship.name
    own = [step for step in occasion.plan.steps if step.ship == name]
    courses = [step for step in own if is_plain_course(step) and not step.state]
    planned = next((x for x in occasion.order.move.manoeuvres if x.ship == name), None)
    there = destination(ship, planned or pb.Manoeuvre())
    if not there.label or (planned is None and is_nearing_the_edge(ship)):
        yield _told(f"edge {name} {field.tick}", f"{name} is near the edge")
    for shop in field.docks:
        if shop.hex == there != ship.hex:
            yield _told(f"shop {name} {field.tick}", f"{name} is about to enter {shop.name}")
    if pb.TERRAIN_ASTEROIDS in field.terrain.at(there) - field.terrain.at(ship.hex):
        yield _told(f"asteroids {name}", f"{name} is about to enter asteroids")
    if len(courses) == 1 and courses[0].course.heading == pb.HEADING_FOR:
        goal = courses[0].target
        if target_named(field, goal).hex == ship.hex:
            yield _told(f"goal {name} {goal}", f"{name} has reached {goal}")
    if not courses and (ended := [x for x in own if x.HasField("course") and x.state]):
        yield _told(f"ended {name} {ended[-1].target}", f"{name}'s course has ended")
    yield _asked(f"course {name}", f"it is {name}'s first move")


def _openings(ship: Ship, foes: Sequence[Ship]) -> Iterator[Need]:
    if target := next((each for each in foes if might_launch(ship, [each])), None):
        key = f"launch at {ship.name} {bool(_band(ship, target))}"
        yield _asked(key, f"{ship.name} could launch at {target.name}", target.name)
    for foe in () if ship.field.house.cadet_form else foes:
        if is_ship(ship) and not transporters.why_not_beam(ship, foe):
            yield _asked(f"board {foe.name}", f"{foe.name} is open to boarding", foe.name)


def _last_shots(ship: Ship, small: Sequence[Unit]) -> Iterator[Need]:
    """At whatever could reach the ship before it can fire again."""
    for each in small:
        closing = each.moves_next_impulse + ship.moves_next_impulse
        if ship.range_to(each) <= max(closing, 1) and might_fire(ship, [each]):
            yield _asked(f"defend {each.name}", _at_range(ship, each), each.name)
            return


def _shots(ship: Ship, foes: Sequence[Ship]) -> Iterator[Need]:
    """On the last impulse, a longer shot is better than none."""
    is_last = ship.field.now.impulse == ship.field.house.turn_length
    sights = [(foe, sight(ship, foe)) for foe in foes if is_last or _band(ship, foe)]
    for weapon in usable(ship) if sights else ():
        if is_cooling(ship, weapon) or weapon.family in SEEKING:
            continue
        # A web caster is taken to be fully charged, since its real charge is secret.
        energy = MOST_WEB_ENERGY if weapon.family is Family.WEB else 0
        aim = Aim(weapon.kind, STANDARD, energy, weapon.mount.range)
        for foe, seen in sights:
            by_roll = outcomes(aim, seen) if bears(ship, weapon, seen) else None
            if by_roll and mean_damage(by_roll) >= LEAST_DAMAGE:
                key = f"fire {ship.name} {weapon.name} {'last' if is_last else _band(ship, foe)}"
                yield _asked(key, _at_range(ship, foe), foe.name)
                break

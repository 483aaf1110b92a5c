"""What comes between two units: a lost lock-on, a cloak, ECM or web. All of this is public."""

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit
from starledger.domain.hex.house_rules import FULL_TURN
from starledger.domain.hex.ships.boxes import WARP
from starledger.domain.hex.space.map import line

IMPULSES_TO_FADE = CLOAK_RANGE = 5
WEASEL_ECM = 6
FIGHTER_ECM = FIGHTER_ECCM = 2
# The ranges from which a small target has 2 and 4 ECM.
SMALL_DRONE, SMALL_SHUTTLE, SMALL_NIMBLE = (10, 20), (12, 25), (15, 30)


def is_fading(ship: Ship) -> bool:
    return ship.battle.within(ship.readiness.cloak_at, IMPULSES_TO_FADE)


def is_hidden(unit: Unit) -> bool:
    """Whether it is cloaked, and has finished fading out."""
    return isinstance(unit, Ship) and unit.readiness.cloaked and not is_fading(unit)


def cloak_range(unit: Unit) -> int:
    """What its cloak adds to the range. That grows as it fades out, and shrinks (G13.14-15)."""
    if not isinstance(unit, Ship) or not (readiness := unit.readiness).cloak_at:
        return 0
    battle = unit.battle
    if not is_fading(unit):
        return CLOAK_RANGE * readiness.cloaked
    if not battle.house.book_details:
        return 0
    faded = (battle.tick - readiness.cloak_at) * FULL_TURN // battle.house.turn_length
    return 1 + faded if readiness.cloaked else CLOAK_RANGE - faded


def has_lock_on(ship: Ship, target: Unit) -> bool:
    if isinstance(target, Ship) and is_hidden(target) and target.side != ship.side:
        return ship.readiness.lock_on and ship.name in target.readiness.tracked_by
    return ship.readiness.lock_on


def built_in_ecm(ship: Ship) -> int:
    """A doubled warp engine gives the ship away (G15.2)."""
    if not (ecm := ship.design.sheet.ecm) or not ship.battle.house.electronic_warfare:
        return 0
    return 0 if any(engine in WARP for engine in ship.readiness.doubled) else ecm


def own_ecm(target: Unit) -> int:
    if isinstance(target, Craft):
        return FIGHTER_ECM * target.is_fighter
    ecm = WEASEL_ECM * (target.name in target.battle.weasels)
    if target.battle.house.electronic_warfare and isinstance(target, Ship):
        ecm += target.readiness.circuits.ecm + built_in_ecm(target)
    return ecm


def own_eccm(ship: Ship) -> int:
    if isinstance(ship, Craft):
        return FIGHTER_ECCM * ship.is_fighter
    readiness = ship.readiness
    return readiness.circuits.eccm if readiness.fire_control else 0


def net_ecm(firer: Ship, target: Unit, distance: int | None = None) -> int:
    """`distance` is the range at which a small target is judged, if not the true one."""
    small: tuple[int, ...] = ()
    if isinstance(target, Craft):
        small = SMALL_DRONE if target.is_fighter else SMALL_SHUTTLE
    elif isinstance(target, Ship) and target.is_nimble:
        small = SMALL_NIMBLE
    elif isinstance(target, Seeker) and target.is_drone:
        small = SMALL_DRONE
    here, there = firer.hex, target.hex
    ecm = own_ecm(target) + firer.battle.terrain.ecm(here, there)
    if small:
        distance = here.range_to(there) if distance is None else distance
        ecm += sum(2 for start in small if distance >= start)
    return max(0, ecm - own_eccm(firer))


def is_at_home_in(unit: Unit, web: pb.Web) -> bool:
    if not isinstance(unit, Ship):
        return False
    return unit.name == web.ship or (bool(web.navy) and unit.design.sheet.navy == web.navy)


def web_between(ship: Ship, target: Unit) -> tuple[int, bool]:
    """The range to the nearest solid web in the way, or 0; and whether all of it is its own."""
    if not (webs := ship.battle.solid_webs):
        return 0, False
    between = enumerate(line(ship.hex, target.hex)[1:-1], 1)
    met = [(n, web) for n, place in between for web in webs if place.label in web.hexes]
    return met[0][0] if met else 0, all(is_at_home_in(ship, web) for _, web in met)

"""One unit entering a hex, or failing to leave one."""

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Unit, is_ship
from starledger.domain.hex.movement.steering import Course
from starledger.domain.hex.space.map import LETTERS, Direction, Hex
from starledger.domain.hex.space.sighting import is_at_home_in

LONGEST_COUNT = 9
"""No turn mode is higher."""
ARRIVALS_PER_IMPULSE = 1_000
MOVES_LOST_TO_DRAG = 1
BARRIER_DAMAGE = 5


def steer(battle: Battle, unit: Unit, course: Course) -> None:
    """The hex that is entered in a turn is the first of the new count."""
    facing, helm = unit.facing + course.before + course.after, battle.helm(unit)
    helm.facing = LETTERS[facing % 6]
    helm.straight = 1 if course.before else min(LONGEST_COUNT, helm.straight + 1)
    helm.may_slip = not course.slip
    helm.flown += 1


def relocate(battle: Battle, unit: Unit, place: Hex) -> None:
    helm = battle.helm(unit)
    helm.came_from, helm.hex, helm.struggle = helm.hex, place.label, 0
    helm.arrival = (battle.tick + 1) * ARRIVALS_PER_IMPULSE - len(battle.cursor.waves)


def has_just_arrived(unit: Unit) -> bool:
    return unit.helm.arrival > unit.battle.tick * ARRIVALS_PER_IMPULSE


def web_strength(unit: Unit) -> int:
    """Of the solid web in its hex, if that holds it."""
    webs = (web for web in unit.battle.solid_webs if unit.helm.hex in web.hexes)
    return max((web.strength for web in webs if not is_at_home_in(unit, web)), default=0)


def is_stuck(unit: Unit) -> bool:
    """Whether its next move will be spent in its hex, for drag or web."""
    if not unit.battle.terrain.kinds and not unit.battle.solid_webs:
        return False
    drag = MOVES_LOST_TO_DRAG * unit.is_in(pb.TERRAIN_DRAG)
    return unit.helm.struggle < drag + web_strength(unit)


def knock(battle: Battle, unit: Unit, heading: Direction, damage: int) -> None:
    """Damage on the shield that faces this way, to land with the impulse's movement damage."""
    shield = (heading - unit.facing) % 6 + 1
    battle.helm(unit).knock.CopyFrom(pb.Knock(tick=battle.tick, shield=shield, damage=damage))


def report_place(battle: Battle, unit: Unit) -> None:
    helm = unit.helm
    if is_ship(unit):
        battle.report(move=pb.Move(ship=unit.name, hex=helm.hex, facing=helm.facing))
    else:
        battle.tell(
            craft_moved=pb.Dealing(target=unit.name, detail=f"{helm.hex} facing {helm.facing}")
        )

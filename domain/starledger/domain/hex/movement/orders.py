"""Choosing a move: who is asked, what they are offered, and what is refused."""

from collections import Counter
from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import listed
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle_view import BattleView, Craft, Ship
from starledger.domain.hex.movement.entering_hexes import is_stuck
from starledger.domain.hex.movement.high_energy_turns import can_pay_for_het, check_het, why_no_het
from starledger.domain.hex.movement.impulse_chart import impulses_until_move
from starledger.domain.hex.movement.looking_ahead import Lookout, handling_of, next_poses
from starledger.domain.hex.movement.order_of_movement import next_wave
from starledger.domain.hex.movement.steering import (
    COURSES,
    LATE_TURNS,
    STRAIGHT,
    TURNS,
    WORDS,
    Course,
    current_turn_mode,
    steers,
    why_not_steer,
)
from starledger.domain.hex.seekers.pursuit import homing_course
from starledger.domain.hex.shuttles.weasels import quarry_of
from starledger.domain.hex.space.map import DIRECTIONS, LETTERS, MIDDLE, Direction, Hex


def has_a_choice(ship: Ship) -> bool:
    """From public facts alone, so a seeking shuttle is asked about like any other."""
    if not ship.is_due_to_move:
        return not why_no_het(ship)
    return len(steers(ship)) > 1 or not why_no_het(ship) or _hits_barrier(ship, pb.Manoeuvre())


def _turns_twice(ship: Ship) -> bool:
    return isinstance(ship, Craft) and ship.battle.house.easy_turns


def _legal(ship: Ship) -> Iterator[pb.Manoeuvre]:
    for way in steers(ship) if ship.is_due_to_move and not ship.is_seeking else [STRAIGHT]:
        for then in (STRAIGHT, *(LATE_TURNS if way in TURNS and _turns_twice(ship) else ())):
            yield pb.Manoeuvre(ship=ship.name, steer=way, then=then)
    if not why_no_het(ship) and can_pay_for_het(ship):
        facings = (letter for letter in LETTERS if letter != ship.helm.facing)
        yield from (pb.Manoeuvre(ship=ship.name, het=letter) for letter in facings)


def course_of(ship: Ship, manoeuvre: pb.Manoeuvre) -> Course:
    if ship.is_seeking:
        in_play = ship.payload.target in ship.battle.board
        return (homing_course(ship, quarry_of(ship)) if in_play else None) or Course()
    course = COURSES[manoeuvre.steer]
    return course._replace(after=COURSES[manoeuvre.then].after) if manoeuvre.then else course


def _outcome(ship: Ship, manoeuvre: pb.Manoeuvre) -> tuple[Hex, Direction]:
    facing = DIRECTIONS[manoeuvre.het.upper()] if manoeuvre.het else ship.facing
    if not ship.is_due_to_move:
        return ship.hex, facing
    place, facing = course_of(ship, manoeuvre).flown(ship.hex, facing, ship.helm.reverse)
    return ship.hex if is_stuck(ship) else place, facing


def destination(ship: Ship, manoeuvre: pb.Manoeuvre) -> Hex:
    return _outcome(ship, manoeuvre)[0]


def _hits_barrier(ship: Ship, manoeuvre: pb.Manoeuvre) -> bool:
    """Flying straight, this is public."""
    if manoeuvre.steer or manoeuvre.het:
        place, _ = _outcome(ship, manoeuvre)
    else:
        ahead = ship.is_due_to_move and not is_stuck(ship)
        place = ship.hex.step(ship.heading, ahead)
    return ship.battle.space.barrier and not place.label


def move_options(ship: Ship) -> Iterator[pb.MoveOption]:
    for manoeuvre in _legal(ship):
        place, facing = _outcome(ship, manoeuvre)
        if place.label or not ship.battle.space.barrier:
            yield pb.MoveOption(manoeuvre=manoeuvre, hex=place.label, facing=LETTERS[facing])
            continue
        for manoeuvre.at_barrier in TURNS:
            turned = LETTERS[(facing + COURSES[manoeuvre.at_barrier].before) % 6]
            yield pb.MoveOption(manoeuvre=manoeuvre, hex=ship.helm.hex, facing=turned, barrier=True)


def default_move(ship: Ship) -> pb.Manoeuvre:
    """Straight on, unless that leaves the map, or leaves no room to turn away from its edge."""
    straight, room = pb.Manoeuvre(ship=ship.name), _room_if_cornered(ship)
    if _outcome(ship, straight)[0].label and not room:
        return straight

    def drawbacks(manoeuvre: pb.Manoeuvre) -> tuple[bool, int, int]:
        place, facing = _outcome(ship, manoeuvre)
        ahead = place.step(facing + 3 * ship.helm.reverse)
        return not place.label, -room[manoeuvre.steer], ahead.range_to(MIDDLE)

    return min((each for each in _legal(ship) if not each.het), key=drawbacks)


def _room_if_cornered(ship: Ship) -> Counter[pb.Steer.ValueType]:
    """After each way to move, how far it could fly on. Empty if it is safe to go straight."""
    if ship.battle.space.barrier or not is_nearing_the_edge(ship):
        return Counter()
    handling = handling_of(ship)
    lookout, poses = Lookout(handling), next_poses(ship, handling)
    if lookout.room(poses[STRAIGHT], lookout.horizon) == lookout.horizon:
        return Counter()
    return Counter({way: lookout.room(pose, lookout.horizon) for way, pose in poses.items()})


def is_nearing_the_edge(ship: Ship) -> bool:
    """Whether it must soon begin to turn, to stay on the map."""
    if not ship.is_due_to_move or isinstance(ship, Craft):
        return False
    if ship.battle.space.barrier:
        return _hits_barrier(ship, pb.Manoeuvre())
    mode = 1 if ship.battle.house.easy_turns else current_turn_mode(ship)
    return not ship.hex.step(ship.heading, 2 * mode + 1).label


def check_moves(battle: BattleView, seat: str, order: pb.Movement) -> dict[str, pb.Manoeuvre]:
    mine = NameLookup((each for each in next_wave(battle) if each.seat == seat), "to be moved now")
    ships = mine.find_each([manoeuvre.ship for manoeuvre in order.manoeuvres], "ship")
    for ship, manoeuvre in zip(ships, order.manoeuvres, strict=True):
        check_move(ship, manoeuvre)
    return {ship.name: each for ship, each in zip(ships, order.manoeuvres, strict=True)}


def check_move(ship: Ship, manoeuvre: pb.Manoeuvre) -> None:
    if manoeuvre.het:
        check_het(ship, manoeuvre)
    elif manoeuvre.steer != STRAIGHT:
        _check_steer(ship, manoeuvre.steer)
    twice = _turns_twice(ship) and manoeuvre.steer in TURNS and manoeuvre.then in LATE_TURNS
    if manoeuvre.then and not twice:
        message = "With easy turns, a shuttle or fighter that turns before it moves may turn after."
        raise illegal("easy-turns", "then", message)
    if manoeuvre.at_barrier not in (STRAIGHT, *TURNS):
        raise illegal("barrier", "at_barrier", "At the barrier a ship turns left or right.")
    if manoeuvre.disengage and ship.battle.space.barrier:
        message = f"A barrier surrounds the map, so {ship.name} cannot leave it or disengage."
        raise illegal("barrier", "disengage", message)
    if manoeuvre.disengage and _outcome(ship, manoeuvre)[0].label:
        raise illegal("disengaging", "disengage", f"{ship.name} disengages by flying off the map.")


def when_it_moves(ship: Ship) -> str:
    """A sentence, for one that is not due to."""
    now, turn_length = ship.battle.now, ship.battle.house.turn_length
    wait = impulses_until_move(ship.helm.pace, now.impulse, turn_length)
    when = f"next moves on impulse {now.impulse + wait}" if wait else "does not move"
    return f"At its speed, {ship.name} {when}."


def _check_steer(ship: Ship, steer: pb.Steer.ValueType) -> None:
    if ship.is_seeking:
        raise illegal("homing", "steer", f"{ship.name} steers itself toward its target.")
    if not ship.is_due_to_move:
        message = f"{when_it_moves(ship)} Now it can only make a high energy turn."
        raise illegal("impulse-chart", "steer", message)
    if steer not in (legal := steers(ship)):
        rule, cause = why_not_steer(ship, steer)
        ways = listed([WORDS[each] for each in legal], "or")
        raise illegal(rule, "steer", f"{cause} It can {ways}.")

"""Ships' movement: who goes when, and high energy turns."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from starledger import v1 as pb
from starledger.domain.game.refusal import illegal
from starledger.domain.game.words import listed
from starledger.domain.hex.amounts import Energy, spelled
from starledger.domain.hex.batteries import Reserve, spend_reserve
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.breakdown import break_down, is_broken_down, survives_het
from starledger.domain.hex.energy_form import HET_IN_HEXES
from starledger.domain.hex.field import Field, Roster, Ship, Unit
from starledger.domain.hex.impulse_chart import impulses_until_move
from starledger.domain.hex.map import DIRECTIONS, LETTERS, MIDDLE, Direction, Hex
from starledger.domain.hex.speed import IMPULSES_STOPPED, restart_counts
from starledger.domain.hex.steering import (
    COURSES,
    STRAIGHT,
    WORDS,
    Course,
    current_turn_mode,
    steers,
    why_not_steer,
)

BETWEEN_HETS = 8
LONGEST_COUNT = 9
"""No turn mode is higher."""
ARRIVALS_PER_IMPULSE = 1_000


def plan_waves(battle: Battle) -> None:
    """Slower ships move first, nimble ones last, and at one speed the better turn mode later.

    Ships of one side that come next to each other share a wave, since they hide nothing from
    each other. Those that could only make a high energy turn go with the first.
    """

    def rank(ship: Ship) -> tuple[bool, int, int]:
        return ship.design.nimble, ship.helm.pace, -current_turn_mode(ship)

    ships, waves = battle.ships, list[list[Ship]]()
    for _, equals in groupby(
        sorted((each for each in ships if each.is_due_to_move), key=rank), rank
    ):
        wave = list(equals)
        if waves and len({ship.side for ship in (*waves[-1], *wave)}) == 1:
            wave = waves.pop() + wave
        waves.append(wave)
    if idle := [ship for ship in ships if not ship.is_due_to_move and not _why_no_het(ship)]:
        waves[:1] = [idle + (waves[0] if waves else [])]
    cursor = battle.edit_cursor()
    for wave in waves:
        cursor.waves.add(ships=[ship.name for ship in wave])


def next_wave(field: Field) -> list[Ship]:
    names = field.cursor.waves[0].ships[:] if field.cursor.waves else ()
    return [field.ship(name) for name in names if name in field.board]


def has_a_choice(ship: Ship) -> bool:
    return (ship.is_due_to_move and len(steers(ship)) > 1) or not _why_no_het(ship)


def _het_cost(ship: Ship) -> Energy:
    return HET_IN_HEXES * ship.design.move_cost


def _why_no_het(ship: Ship) -> str:
    """From public facts alone."""
    field = ship.field
    if field.house.cadet_form:
        return "The Cadet form has no high energy turns."
    if field.now.impulse == 1:
        return "No high energy turn is made on the first impulse."
    if field.within(ship.helm.het_at, BETWEEN_HETS):
        until = field.house.time(ship.helm.het_at + field.house.scaled(BETWEEN_HETS))
        return f"{ship.name} can make another high energy turn at {until}."
    if is_broken_down(ship):
        until = field.house.time(ship.helm.broke_down_at + field.house.scaled(IMPULSES_STOPPED) + 1)
        return f"{ship.name} broke down, and can make no high energy turn until {until}."
    if ship.readiness.uncontrolled or not ship.design.warp:
        return f"To make a high energy turn, {ship.name} needs warp engines and a control box."
    return ""


def _can_pay_for_het(ship: Ship) -> bool:
    return ship.stores.hets > 0 or Reserve.of(ship).warp >= _het_cost(ship)


def _legal(ship: Ship) -> Iterator[pb.Manoeuvre]:
    for steer in steers(ship) if ship.is_due_to_move else [STRAIGHT]:
        yield pb.Manoeuvre(ship=ship.name, steer=steer)
    if not _why_no_het(ship) and _can_pay_for_het(ship):
        facings = (letter for letter in LETTERS if letter != ship.helm.facing)
        yield from (pb.Manoeuvre(ship=ship.name, het=letter) for letter in facings)


def _outcome(ship: Ship, manoeuvre: pb.Manoeuvre) -> tuple[Hex, Direction]:
    facing = DIRECTIONS[manoeuvre.het.upper()] if manoeuvre.het else ship.facing
    if not ship.is_due_to_move:
        return ship.hex, facing
    return COURSES[manoeuvre.steer].flown(ship.hex, facing, ship.helm.reverse)


def move_options(ship: Ship) -> Iterator[pb.MoveOption]:
    for manoeuvre in _legal(ship):
        place, facing = _outcome(ship, manoeuvre)
        yield pb.MoveOption(manoeuvre=manoeuvre, hex=place.label, facing=LETTERS[facing])


def default_move(ship: Ship) -> pb.Manoeuvre:
    """Straight on, unless that leaves the map and a turn or a sideslip would not."""
    straight = pb.Manoeuvre(ship=ship.name)
    if _outcome(ship, straight)[0].label:
        return straight

    def drawbacks(manoeuvre: pb.Manoeuvre) -> tuple[bool, int]:
        place, facing = _outcome(ship, manoeuvre)
        return not place.label, place.step(facing + 3 * ship.helm.reverse).range_to(MIDDLE)

    return min((each for each in _legal(ship) if not each.het), key=drawbacks)


def is_nearing_the_edge(ship: Ship) -> bool:
    """Whether it must soon begin to turn, to stay on the map."""
    if not ship.is_due_to_move:
        return False
    mode = 1 if ship.field.house.easy_turns else current_turn_mode(ship)
    return not ship.hex.step(ship.facing + 3 * ship.helm.reverse, 2 * mode + 1).label


def check_moves(field: Field, seat: str, order: pb.Movement) -> dict[str, pb.Manoeuvre]:
    mine = Roster((each for each in next_wave(field) if each.seat == seat), "to be moved now")
    ships = mine.find_each([manoeuvre.ship for manoeuvre in order.manoeuvres], "ship")
    for ship, manoeuvre in zip(ships, order.manoeuvres, strict=True):
        if manoeuvre.het:
            _check_het(ship, manoeuvre)
        elif manoeuvre.steer != STRAIGHT:
            _check_steer(ship, manoeuvre.steer)
    return {ship.name: each for ship, each in zip(ships, order.manoeuvres, strict=True)}


def _check_steer(ship: Ship, steer: pb.Steer.ValueType) -> None:
    if not ship.is_due_to_move:
        now, turn_length = ship.field.now, ship.field.house.turn_length
        wait = impulses_until_move(ship.helm.pace, now.impulse, turn_length)
        when = f"next moves on impulse {now.impulse + wait}" if wait else "does not move"
        message = f"At its speed, {ship.name} {when}. Now it can only make a high energy turn."
        raise illegal("impulse-chart", "steer", message)
    if steer not in (legal := steers(ship)):
        rule, cause = why_not_steer(ship, steer)
        ways = listed([WORDS[each] for each in legal], "or")
        raise illegal(rule, "steer", f"{cause} It can {ways}.")


def _check_het(ship: Ship, manoeuvre: pb.Manoeuvre) -> None:
    if cause := _why_no_het(ship):
        raise illegal("het", "het", cause)
    if manoeuvre.het.upper() not in DIRECTIONS.keys() - {ship.helm.facing}:
        message = f"{ship.name} faces {ship.helm.facing}, and can turn to any other of A to F."
        raise illegal("het", "het", message)
    if manoeuvre.steer != STRAIGHT:
        raise illegal("het", "steer", "After a high energy turn, a ship goes straight.")
    if not _can_pay_for_het(ship):
        message = (
            f"A high energy turn costs {ship.name} {spelled(_het_cost(ship))} warp, "
            "from its energy form or from reserve warp."
        )
        raise illegal("het", "het", message)


def move_wave(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    given: dict[str, pb.Manoeuvre] = {}
    for seat, order in orders.items():
        given |= check_moves(battle, seat, order.move)
    for ship in next_wave(battle):
        manoeuvre = given.get(ship.name) or default_move(ship)
        if manoeuvre.het:
            _make_het(battle, ship, manoeuvre.het.upper())
        if ship.is_due_to_move:
            _move(battle, ship, COURSES[manoeuvre.steer])
    del battle.edit_cursor().waves[:1]


def _make_het(battle: Battle, ship: Ship, facing: str) -> None:
    if ship.stores.hets:
        battle.stores(ship).hets -= 1
    else:
        spend_reserve(battle, ship, _het_cost(ship), "a high energy turn", warp=True)
    survived = survives_het(battle, ship)
    helm = battle.helm(ship)
    helm.facing, helm.het_at = facing, battle.tick
    helm.hets += 1
    restart_counts(helm)
    battle.tell(het=pb.Pivot(ship=ship.name, facing=facing))
    if not survived:
        break_down(battle, ship)


def _move(battle: Battle, ship: Ship, course: Course) -> None:
    place, facing = course.flown(ship.hex, ship.facing, ship.helm.reverse)
    if not place.label:
        battle.arena.off_the_map(battle, ship)
        return
    fly(battle, ship, course, place, facing)
    battle.report(move=pb.Move(ship=ship.name, hex=place.label, facing=LETTERS[facing]))


def fly(battle: Battle, unit: Unit, course: Course, place: Hex, facing: Direction) -> None:
    """The hex that is entered in a turn is the first of the new count."""
    helm = battle.helm(unit)
    helm.came_from, helm.hex, helm.facing = helm.hex, place.label, LETTERS[facing]
    helm.straight = 1 if course.before else min(LONGEST_COUNT, helm.straight + 1)
    helm.may_slip = not course.slip
    helm.flown += 1
    helm.arrival = (battle.tick + 1) * ARRIVALS_PER_IMPULSE - len(battle.cursor.waves)

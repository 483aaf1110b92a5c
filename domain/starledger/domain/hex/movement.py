"""Ships' movement: who goes when, and high energy turns."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from starledger import v1 as pb
from starledger.domain.game.refusal import illegal
from starledger.domain.game.roster import Roster
from starledger.domain.game.words import listed
from starledger.domain.hex import motion
from starledger.domain.hex.amounts import Energy, spelled
from starledger.domain.hex.batteries import Reserve, spend_reserve
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.breakdown import break_down, is_broken_down, survives_het
from starledger.domain.hex.energy_form import HET_IN_HEXES
from starledger.domain.hex.field import Craft, Field, Ship
from starledger.domain.hex.impulse_chart import impulses_until_move
from starledger.domain.hex.map import DIRECTIONS, LETTERS, MIDDLE, Direction, Hex
from starledger.domain.hex.motion import is_stuck, report_place, web_strength
from starledger.domain.hex.pursuit import homing_course
from starledger.domain.hex.speed import IMPULSES_STOPPED, restart_counts
from starledger.domain.hex.steering import (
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
from starledger.domain.hex.towing import combine, displace
from starledger.domain.hex.weasels import quarry_of

BETWEEN_HETS = 8


def _rank(ship: Ship) -> tuple[int, int, int]:
    """Two ships that are linked move in one wave, that of the earlier."""
    pair = (each for each in (ship, ship.field.partner_of(ship)) if isinstance(each, Ship))
    return min(
        (2 if isinstance(x, Craft) else x.design.nimble, x.helm.pace, -current_turn_mode(x))
        for x in pair
        if x.is_due_to_move
    )


def plan_waves(battle: Battle) -> None:
    """Ships go before nimble ships, and those before craft. Then the slower, and the clumsier.

    Units of one side that come next to each other share a wave, since they hide nothing from
    each other. Ships that could only make a high energy turn go with the first.
    """
    flying = (each for each in battle.craft if not battle.holder_of(each))
    due = [each for each in (*battle.ships, *flying) if each.is_due_to_move]
    waves = list[list[Ship]]()
    for _, equals in groupby(sorted(due, key=_rank), _rank):
        wave = list(equals)
        if waves and len({ship.side for ship in (*waves[-1], *wave)}) == 1:
            wave = waves.pop() + wave
        waves.append(wave)
    if idle := [ship for ship in battle.ships if not ship.is_due_to_move and not _why_no_het(ship)]:
        waves[:1] = [idle + (waves[0] if waves else [])]
    cursor = battle.edit_cursor()
    for wave in waves:
        cursor.waves.add(ships=[ship.name for ship in wave])


def next_wave(field: Field) -> list[Ship]:
    names = field.cursor.waves[0].ships[:] if field.cursor.waves else ()
    return [field.ship(name) for name in names if name in field.board]


def has_a_choice(ship: Ship) -> bool:
    """From public facts alone, so a seeking shuttle is asked about like any other."""
    if not ship.is_due_to_move:
        return not _why_no_het(ship)
    return len(steers(ship)) > 1 or not _why_no_het(ship) or _hits_barrier(ship, pb.Manoeuvre())


def _het_cost(ship: Ship) -> Energy:
    return HET_IN_HEXES * ship.design.move_cost


def _why_no_het(ship: Ship) -> str:
    """From public facts alone."""
    field = ship.field
    if isinstance(ship, Craft):
        return "Only a ship makes a high energy turn."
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


def _seeks(ship: Ship) -> bool:
    """A secret."""
    return isinstance(ship, Craft) and bool(ship.payload.target)


def _turns_twice(ship: Ship) -> bool:
    return isinstance(ship, Craft) and ship.field.house.easy_turns


def _legal(ship: Ship) -> Iterator[pb.Manoeuvre]:
    for way in steers(ship) if ship.is_due_to_move and not _seeks(ship) else [STRAIGHT]:
        for then in (STRAIGHT, *(LATE_TURNS if way in TURNS and _turns_twice(ship) else ())):
            yield pb.Manoeuvre(ship=ship.name, steer=way, then=then)
    if not _why_no_het(ship) and _can_pay_for_het(ship):
        facings = (letter for letter in LETTERS if letter != ship.helm.facing)
        yield from (pb.Manoeuvre(ship=ship.name, het=letter) for letter in facings)


def _course(ship: Ship, manoeuvre: pb.Manoeuvre) -> Course:
    if _seeks(ship):
        in_play = ship.payload.target in ship.field.board
        return (homing_course(ship, quarry_of(ship)) if in_play else None) or Course()
    course = COURSES[manoeuvre.steer]
    return course._replace(after=COURSES[manoeuvre.then].after) if manoeuvre.then else course


def _outcome(ship: Ship, manoeuvre: pb.Manoeuvre) -> tuple[Hex, Direction]:
    facing = DIRECTIONS[manoeuvre.het.upper()] if manoeuvre.het else ship.facing
    if not ship.is_due_to_move:
        return ship.hex, facing
    place, facing = _course(ship, manoeuvre).flown(ship.hex, facing, ship.helm.reverse)
    return ship.hex if is_stuck(ship) else place, facing


def _hits_barrier(ship: Ship, manoeuvre: pb.Manoeuvre) -> bool:
    """Flying straight, this is public."""
    if manoeuvre.steer or manoeuvre.het:
        place, _ = _outcome(ship, manoeuvre)
    else:
        ahead = ship.is_due_to_move and not is_stuck(ship)
        place = ship.hex.step(ship.facing + 3 * ship.helm.reverse, ahead)
    return ship.field.space.barrier and not place.label


def move_options(ship: Ship) -> Iterator[pb.MoveOption]:
    for manoeuvre in _legal(ship):
        place, facing = _outcome(ship, manoeuvre)
        if place.label or not ship.field.space.barrier:
            yield pb.MoveOption(manoeuvre=manoeuvre, hex=place.label, facing=LETTERS[facing])
            continue
        for manoeuvre.at_barrier in TURNS:
            turned = LETTERS[(facing + COURSES[manoeuvre.at_barrier].before) % 6]
            yield pb.MoveOption(manoeuvre=manoeuvre, hex=ship.helm.hex, facing=turned, barrier=True)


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
    if not ship.is_due_to_move or isinstance(ship, Craft):
        return False
    if ship.field.space.barrier:
        return _hits_barrier(ship, pb.Manoeuvre())
    mode = 1 if ship.field.house.easy_turns else current_turn_mode(ship)
    return not ship.hex.step(ship.facing + 3 * ship.helm.reverse, 2 * mode + 1).label


def check_moves(field: Field, seat: str, order: pb.Movement) -> dict[str, pb.Manoeuvre]:
    mine = Roster((each for each in next_wave(field) if each.seat == seat), "to be moved now")
    ships = mine.find_each([manoeuvre.ship for manoeuvre in order.manoeuvres], "ship")
    for ship, manoeuvre in zip(ships, order.manoeuvres, strict=True):
        check_move(ship, manoeuvre)
    return {ship.name: each for ship, each in zip(ships, order.manoeuvres, strict=True)}


def check_move(ship: Ship, manoeuvre: pb.Manoeuvre) -> None:
    if manoeuvre.het:
        _check_het(ship, manoeuvre)
    elif manoeuvre.steer != STRAIGHT:
        _check_steer(ship, manoeuvre.steer)
    twice = _turns_twice(ship) and manoeuvre.steer in TURNS and manoeuvre.then in LATE_TURNS
    if manoeuvre.then and not twice:
        message = "With easy turns, a shuttle or fighter that turns before it moves may turn after."
        raise illegal("easy-turns", "then", message)
    if manoeuvre.at_barrier not in (STRAIGHT, *TURNS):
        raise illegal("barrier", "at_barrier", "At the barrier a ship turns left or right.")
    if manoeuvre.disengage and ship.field.space.barrier:
        message = f"A barrier surrounds the map, so {ship.name} cannot leave it or disengage."
        raise illegal("barrier", "disengage", message)
    if manoeuvre.disengage and _outcome(ship, manoeuvre)[0].label:
        raise illegal("disengaging", "disengage", f"{ship.name} disengages by flying off the map.")


def when_it_moves(ship: Ship) -> str:
    """A sentence, for one that is not due to."""
    now, turn_length = ship.field.now, ship.field.house.turn_length
    wait = impulses_until_move(ship.helm.pace, now.impulse, turn_length)
    when = f"next moves on impulse {now.impulse + wait}" if wait else "does not move"
    return f"At its speed, {ship.name} {when}."


def _check_steer(ship: Ship, steer: pb.Steer.ValueType) -> None:
    if _seeks(ship):
        raise illegal("homing", "steer", f"{ship.name} steers itself toward its target.")
    if not ship.is_due_to_move:
        message = f"{when_it_moves(ship)} Now it can only make a high energy turn."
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
    wave = {ship: given.get(ship.name) or default_move(ship) for ship in next_wave(battle)}
    for ship, manoeuvre in wave.items():
        if manoeuvre.het:
            _make_het(battle, ship, manoeuvre.het.upper())
    due = {ship: manoeuvre for ship, manoeuvre in wave.items() if ship.is_due_to_move}
    while due:
        if (ship := next(iter(due))).in_play:
            _move(battle, ship, due)
        due.pop(ship)
    del battle.edit_cursor().waves[:1]


def _move(battle: Battle, first: Ship, due: dict[Ship, pb.Manoeuvre]) -> None:
    """If it is linked to a ship that is also due, that one's move is made and struck off too."""
    partner, choices = battle.partner_of(first), {first: due[first]}
    if isinstance(partner, Ship) and partner in due:
        choices[partner] = due.pop(partner)
    headings = {
        ship: way
        for ship, each in choices.items()
        if (way := _steer(battle, ship, each)) is not None
    }
    move = next(iter(headings.items()), None)
    if len(headings) == 2:
        holder, held = sorted(headings, key=lambda ship: battle.holder_of(ship) in headings)
        if (move := combine(battle, headings, holder, held)) is None:
            report_place(battle, holder)
            report_place(battle, held)
    if move is None:
        return
    ship, heading = move
    if ship.hex.step(heading).label:
        displace(battle, ship, heading)
    else:
        battle.arena.off_the_map(battle, ship, heading, choices[ship].at_barrier)


def _steer(battle: Battle, ship: Ship, manoeuvre: pb.Manoeuvre) -> Direction | None:
    """The way that it then goes, unless the move is spent in its hex."""
    if _seeks(ship) and ship.payload.target in battle.board and ship.hex == quarry_of(ship).hex:
        return None
    course, stuck, facing = _course(ship, manoeuvre), is_stuck(ship), ship.facing
    heading = course.heading(facing, ship.helm.reverse)
    motion.steer(battle, ship, course)
    if not stuck:
        return heading
    battle.helm(ship).struggle += 1
    terrain = pb.TERRAIN_UNSPECIFIED if web_strength(ship) else pb.TERRAIN_DRAG
    battle.tell(hazard=pb.Hazard(ship=ship.name, terrain=terrain, stuck=True))
    if ship.facing != facing:
        report_place(battle, ship)
    return None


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
    report_place(battle, ship)

"""One wave of ships moves."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.equipment.tractor_towing import combine, displace
from starledger.domain.hex.movement import entering_hexes
from starledger.domain.hex.movement.entering_hexes import is_stuck, report_place, web_strength
from starledger.domain.hex.movement.high_energy_turns import make_het
from starledger.domain.hex.movement.order_of_movement import next_wave
from starledger.domain.hex.movement.orders import check_moves, course_of, default_move
from starledger.domain.hex.shuttles.weasels import quarry_of
from starledger.domain.hex.space.map import Direction


def move_wave(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    given: dict[str, pb.Manoeuvre] = {}
    for seat, order in orders.items():
        given |= check_moves(battle, seat, order.move)
    wave = {ship: given.get(ship.name) or default_move(ship) for ship in next_wave(battle)}
    for ship, manoeuvre in wave.items():
        if manoeuvre.het:
            make_het(battle, ship, manoeuvre.het.upper())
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
    if ship.is_seeking and ship.payload.target in battle.board and ship.hex == quarry_of(ship).hex:
        return None
    course, stuck, facing = course_of(ship, manoeuvre), is_stuck(ship), ship.facing
    heading = course.heading(facing, ship.helm.reverse)
    entering_hexes.steer(battle, ship, course)
    if not stuck:
        return heading
    battle.helm(ship).struggle += 1
    terrain = pb.TERRAIN_UNSPECIFIED if web_strength(ship) else pb.TERRAIN_DRAG
    battle.tell(hazard=pb.Hazard(ship=ship.name, terrain=terrain, stuck=True))
    if ship.facing != facing:
        report_place(battle, ship)
    return None

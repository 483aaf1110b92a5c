"""Where one unit lies from another, and which shield faces it."""

from collections.abc import Sequence

from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.movement.impulse_chart import impulses_until_move
from starledger.domain.hex.space.map import HEXES, Bearing, Hex, nearest_directions, off_the_bow


def _places(unit: Unit, other: Unit) -> tuple[Hex, Hex]:
    """D3.42: two units in one hex are taken to be where they were just before they met."""
    here, there = unit.hex, other.hex
    if here != there:
        return here, there
    mine, theirs = unit.helm, other.helm
    if mine.came_from and mine.arrival >= theirs.arrival:
        here = HEXES[mine.came_from]
    if theirs.came_from and theirs.arrival >= mine.arrival:
        there = HEXES[theirs.came_from]
    return here, there


def bearing(unit: Unit, other: Unit) -> Bearing:
    """Off the first one's bow. Two that never were apart are dead ahead of each other."""
    here, there = _places(unit, other)
    return off_the_bow(here.bearing_to(there), unit.facing) if here != there else 0


def facing_shields(ship: Ship, other: Unit) -> tuple[int, ...]:
    """One, or the two between which the other unit lies."""
    return nearest_directions(bearing(ship, other))


def facing_shield(ship: Ship, other: Unit) -> int:
    """D3.41: on a boundary, whichever is next to move is imagined one hex on."""
    shields = facing_shields(ship, other)
    if len(shields) == 1:
        return shields[0]
    here, there = _places(ship, other)
    mine, theirs = _next_move(ship), _next_move(other)
    if mine < theirs:
        here = here.step(ship.heading)
    elif theirs < mine:
        there = there.step(other.heading)
    clearer = nearest_directions(off_the_bow(here.bearing_to(there), ship.facing))
    if len(clearer) == 1 and clearer[0] in shields:
        return clearer[0]
    return owners_order(ship, shields)[0]


def _next_move(unit: Unit) -> tuple[int, int]:
    """Sooner is less. Within an impulse, the slower moves first."""
    turn_length, pace = unit.battle.house.turn_length, unit.helm.pace
    wait = impulses_until_move(pace, unit.battle.now.impulse, turn_length)
    return turn_length + 1 if wait is None else wait, pace


def owners_order(ship: Ship, shields: Sequence[int]) -> list[int]:
    """Shields that are tied for a hit, with the one that their owner would choose first."""
    chosen = [number - 1 for number in ship.defaults.shield_ties]

    def reluctance(shield: int) -> tuple[int, int, int]:
        place = chosen.index(shield) if shield in chosen else len(chosen)
        return place, -ship.shield_strength(shield), shield

    return sorted(shields, key=reluctance)

"""Units that are linked by tractors move together."""

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.equipment.tractors import let_go, link_between
from starledger.domain.hex.movement.entering_hexes import (
    BARRIER_DAMAGE,
    knock,
    relocate,
    report_place,
)
from starledger.domain.hex.space.map import DIRECTIONS, LETTERS, Direction


def _in_train(battle: BattleView, mover: Unit) -> list[tuple[Unit, str, str]]:
    """Each unit that moves with it, and the holder and the held of its link."""
    partner = battle.partner_of(mover)
    towers = {mover.name, partner.name if partner else ""}
    train = []
    for link in battle.links:
        other = link.holder if link.held == mover.name else link.held
        if link.holder in towers and other in battle.board:
            train.append((battle.unit(other), link.holder, link.held))
    return train


def displace(battle: Battle, mover: Unit, heading: Direction) -> None:
    """One hex, which is on the map. A unit that would be towed off stays, and its link breaks."""
    moved: list[tuple[Unit, Ship | None]] = []
    for unit, holder, held in _in_train(battle, mover) if battle.links else ():
        if (place := unit.hex.step(heading)).label:
            relocate(battle, unit, place)
            report_place(battle, unit)
            moved.append((unit, battle.ship(holder) if holder == mover.name else None))
        else:
            knock(battle, unit, heading, BARRIER_DAMAGE * battle.space.barrier)
            let_go(battle, holder, held, f"{unit.name} is at the edge of the map")
    relocate(battle, mover, mover.hex.step(heading))
    report_place(battle, mover)
    for unit, by in (*moved, (mover, None)):
        if is_ship(unit):
            battle.arena.entered(battle, unit, by)


def rotate(battle: Battle, holder: Ship, unit: Unit, direction: Direction) -> None:
    """One end of a link shifts, and keeps its facing."""
    relocate(battle, unit, unit.hex.step(direction))
    report_place(battle, unit)
    if is_ship(unit):
        battle.arena.entered(battle, unit, None if unit is holder else holder)


def combine(
    battle: Battle, moves: dict[Ship, Direction], holder: Ship, held: Ship
) -> tuple[Ship, Direction] | None:
    """Of two linked ships that both move: who is taken to move the pair, and which way.

    Opposite moves cancel. Two that would make two hexes are split, and the smaller ship's waits.
    """
    apart = (moves[held] - moves[holder]) % 6
    if apart == 3:
        return None
    if apart in (2, 4):
        return holder, (moves[holder] + (1 if apart == 2 else -1)) % 6
    larger, smaller = (held, holder) if held.size_class < holder.size_class else (holder, held)
    battle.edit_links()
    if link := link_between(battle, holder.name, held.name):
        link.owed = LETTERS[moves[smaller]]
    return larger, moves[larger]


def make_owed_moves(battle: Battle) -> None:
    """A move that would take the mover off the map is lost."""
    for holder, held, owed in [(k.holder, k.held, k.owed) for k in battle.links if k.owed]:
        battle.edit_links()
        link = link_between(battle, holder, held)
        if link and holder in battle.board and held in battle.board:
            link.owed = ""
            ships = battle.ship(held), battle.ship(holder)
            smaller = max(ships, key=lambda ship: ship.size_class)
            if smaller.hex.step(DIRECTIONS[owed]).label:
                displace(battle, smaller, DIRECTIONS[owed])

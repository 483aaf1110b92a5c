"""Shuttles and fighters: launching them, and flying them at the enemy."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import hexsides_off
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.ships.weapon_kinds import FUSION
from starledger.domain.hex.space.map import DIRECTIONS, HEXES, LETTERS, MIDDLE, off_the_bow, toward

FIGHTER_RANGE, SHUTTLE_RANGE = 10, 3
FUSION_FIGHTER_RANGE = 25
"""These strike only from close by, and must be out for 8 impulses before the enemy passes."""
SHUTTLE_ODDS = 0.25
"""That a ship is in the mood for it, on any one turn."""


def launch_range(ship: Ship) -> int:
    kinds = (mount.kind for each in ship.design.sheet.fighters for mount in each.weapons)
    return FUSION_FIGHTER_RANGE if FUSION.name in kinds else FIGHTER_RANGE


def launch_craft(
    situation: Situation, options: Sequence[pb.CraftLaunchOption], seed: int | str
) -> Iterator[pb.CraftLaunch]:
    battle = situation.battle
    for name, offered in groupby(options, lambda option: option.launch.ship):
        ship = battle.ship(name)
        foe = min(situation.foes, key=ship.range_to, default=None)
        if foe is None or (distance := ship.range_to(foe)) > launch_range(ship):
            continue
        piloted = [option.launch.shuttle for option in offered if not option.mission]
        fighters = {each.name for each in ship.stores.shuttles if each.HasField("fighter")}
        ready = [each for each in piloted if each in fighters]
        is_close = situation.stakes and distance <= SHUTTLE_RANGE
        if not ready and is_close and _feels_like_it(ship, seed):
            ready = piloted
        if ready:
            facing = LETTERS[toward(ship.hex, foe.hex)]
            yield pb.CraftLaunch(ship=name, shuttle=ready[0], facing=facing)


def _feels_like_it(ship: Ship, seed: int | str) -> bool:
    """One shuttle at a time, since each is a point for whoever shoots it down."""
    if ship.battle.craft_of(ship.seat):
        return False
    return Random(f"{seed} {ship.battle.now.turn} {ship.name}").random() < SHUTTLE_ODDS


def fly(situation: Situation, craft: Ship, moves: Sequence[pb.MoveOption]) -> pb.MoveOption:
    """Straight at the nearest enemy that is worth shooting."""
    foe = min(situation.foes, key=craft.range_to, default=None)
    goal, terrain = foe.hex if foe else MIDDLE, situation.battle.terrain

    def trouble(move: pb.MoveOption) -> tuple[bool, bool, float]:
        place = HEXES.get(move.hex, craft.hex)
        deadly = not terrain.at(place).isdisjoint((pb.TERRAIN_ASTEROIDS, pb.TERRAIN_NEBULA))
        aside = hexsides_off(off_the_bow(place.bearing_to(goal), DIRECTIONS[move.facing]))
        return move.barrier or not move.hex, deadly, place.range_to(goal) + 2 * aside

    return min(moves, key=trouble)

"""Steering: each legal move is flown on for a few hexes, and the best prospect is taken."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.bots.captain.flight_deck import fly
from starledger.bots.captain.hazards import LOOKOUT, Hazards
from starledger.bots.captain.intents import Intent, intent_of
from starledger.bots.captain.pilotage import moves_to
from starledger.bots.captain.prospects import WEIGHTS, Prospects
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import Track, track_of
from starledger.domain.hex.battle_view import Ship, is_ship
from starledger.domain.hex.movement.breakdown import FIRST_HET_BONUS
from starledger.domain.hex.movement.entering_hexes import BARRIER_DAMAGE
from starledger.domain.hex.movement.steering import SLIPS, TURNS
from starledger.domain.hex.space.map import DIRECTIONS, HEXES

HET_RELUCTANCE = 10
"""In points of damage. A ship has only one that is safe."""
DAMAGE_PER_MOVE = 6
"""What a ship will suffer to reach a shop one move sooner."""


def steer(situation: Situation, options: Sequence[pb.MoveOption]) -> Iterator[pb.Manoeuvre]:
    for name, group in groupby(options, lambda option: option.manoeuvre.ship):
        ship = situation.battle.ship(name)
        moves = [each for each in group if not each.manoeuvre.het or has_a_safe_het(ship)]
        if len(moves) > 1 and not is_ship(ship):
            yield fly(situation, ship, moves).manoeuvre
        elif len(moves) > 1:
            yield _best_move(situation, ship, intent_of(situation, ship), moves).manoeuvre


def has_a_safe_het(ship: Ship) -> bool:
    helm, design = ship.helm, ship.design
    sure = design.is_pf or design.sheet.breakdown - helm.breakdowns > 6 - FIRST_HET_BONUS
    return sure and not helm.hets


def _best_move(
    situation: Situation, ship: Ship, intent: Intent, moves: Sequence[pb.MoveOption]
) -> pb.MoveOption:
    staying = [move for move in moves if move.hex]
    if not staying or (intent.is_leaving and len(staying) < len(moves)):
        return next(move for move in moves if not move.hex)
    if not intent.is_docking:
        shops = {shop.label for shop in situation.shops} - {ship.helm.hex}
        staying = [move for move in staying if move.hex not in shops] or staying
    now = track_of(ship)
    tracks = [(move, _after(ship, now, move)) for move in staying]
    if intent.exact:
        return _pilot(situation, ship, intent, tracks)
    tracks = [each for each in tracks if not each[0].barrier] or tracks
    if ship.helm.pace and not intent.is_leaving:
        tracks = [each for each in tracks if _has_sea_room(ship, each[1])] or tracks
    prospects = Prospects(situation, ship, intent)
    goal = intent.goal or (intent.quarry or ship).hex
    hazards = Hazards(situation, ship, shun_shops=True, goal=goal)

    def merit(choice: tuple[pb.MoveOption, Track]) -> float:
        move, track = choice
        danger = sum(WEIGHTS) * hazards.from_here(track.place, track.facing, _may_slip(ship, move))
        return prospects.of(track) - danger - HET_RELUCTANCE * bool(move.manoeuvre.het)

    return max(tracks, key=merit)[0]


def _pilot(
    situation: Situation, ship: Ship, intent: Intent, tracks: Sequence[tuple[pb.MoveOption, Track]]
) -> pb.MoveOption:
    here, goal = ship.hex, intent.goal or ship.hex
    hazards = Hazards(situation, ship, shun_shops=not intent.is_docking, goal=goal)
    doors = situation.shops if intent.is_docking else [goal]

    def trouble(choice: tuple[pb.MoveOption, Track]) -> float:
        move, track = choice
        cost = HET_RELUCTANCE * bool(move.manoeuvre.het) + BARRIER_DAMAGE * move.barrier
        if track.place != here and track.place in doors:
            return cost
        may_slip = _may_slip(ship, move)
        moves = moves_to(track, may_slip, goal)
        danger = hazards.from_here(track.place, track.facing, may_slip, min(moves, LOOKOUT))
        return cost + DAMAGE_PER_MOVE * moves + danger

    return min(tracks, key=trouble)[0]


def _may_slip(ship: Ship, move: pb.MoveOption) -> bool:
    """On the move after this one."""
    return move.manoeuvre.steer not in SLIPS or ship.battle.house.easy_turns


def _after(ship: Ship, now: Track, move: pb.MoveOption) -> Track:
    wait, manoeuvre = now.wait, move.manoeuvre
    if not ship.battle.house.easy_turns:
        wait = now.mode if manoeuvre.het or manoeuvre.steer in TURNS else wait
        wait = max(0, wait - ship.is_due_to_move)
    return Track(HEXES[move.hex], DIRECTIONS[move.facing], now.mode, wait)


def _has_sea_room(ship: Ship, track: Track) -> bool:
    return (track._replace(facing=track.facing + 3) if ship.helm.reverse else track).can_circle

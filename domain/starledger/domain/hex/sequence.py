"""The sequence of play: each step that takes orders, and all that follows until the next."""

from collections.abc import Callable, Mapping

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.hex.aftermath import clear_up
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.damage.explosions import explode
from starledger.domain.hex.energy.allocation import allocate, keep_records
from starledger.domain.hex.energy.doubling import burn_engines
from starledger.domain.hex.equipment.activity import act
from starledger.domain.hex.equipment.boarding import fight_boarders
from starledger.domain.hex.equipment.cloak import roll_for_cloaked
from starledger.domain.hex.equipment.sphere_strikes import note_ranges, sweep
from starledger.domain.hex.equipment.tractor_auctions import hold_auctions, reopen_links
from starledger.domain.hex.equipment.tractor_towing import make_owed_moves
from starledger.domain.hex.equipment.tractors import check_links
from starledger.domain.hex.fire.damage_steps import fire
from starledger.domain.hex.movement.breakdown import damage_from_breakdowns
from starledger.domain.hex.movement.deceleration import halt_ships
from starledger.domain.hex.movement.order_of_movement import plan_waves
from starledger.domain.hex.movement.ship_moves import move_wave
from starledger.domain.hex.movement.speed import announce_changes, make_changes
from starledger.domain.hex.movement.tactical_manoeuvres import make_tacs
from starledger.domain.hex.seekers.pursuit import move_seekers, strike
from starledger.domain.hex.space.hazards import collide, swelter
from starledger.domain.hex.space.webs import clear_webs

Orders = Mapping[str, pb.Order]


def _energy(battle: Battle, orders: Orders) -> None:
    allocate(battle, orders)
    roll_for_cloaked(battle, new_turn=True)
    clear_up(battle)
    if not battle.end_if_over():
        note_ranges(battle)
        reopen_links(battle)
        _on_from_activity(battle)


def _begin_impulse(battle: Battle) -> None:
    make_changes(battle)
    if battle.links:
        make_owed_moves(battle)
        clear_up(battle)
    plan_waves(battle)
    cursor = battle.edit_cursor()
    cursor.step, cursor.turn_begun = pb.HEX_STEP_MOVE, True


def _move(battle: Battle, orders: Orders) -> None:
    move_wave(battle, orders)
    if battle.cursor.waves:
        check_links(battle)
    else:
        clear_up(battle)
        move_seekers(battle)
        battle.edit_cursor().step = pb.HEX_STEP_TAC


def _tac(battle: Battle, orders: Orders) -> None:
    make_tacs(battle, orders)
    sweep(battle)
    strike(battle)
    collide(battle)
    explode(battle)
    damage_from_breakdowns(battle)
    halt_ships(battle)
    roll_for_cloaked(battle, new_turn=False)
    clear_up(battle)
    announce_changes(battle)
    if not battle.end_if_over():
        battle.edit_cursor().step = pb.HEX_STEP_ACTIVITY


def _activity(battle: Battle, orders: Orders) -> None:
    act(battle, orders)
    _on_from_activity(battle)


def _tractor(battle: Battle, orders: Orders) -> None:
    hold_auctions(battle, orders)
    clear_up(battle)
    _on_from_activity(battle)


def _on_from_activity(battle: Battle) -> None:
    """That of the start of the turn, or that of an impulse."""
    if battle.cursor.contests:
        battle.edit_cursor().step = pb.HEX_STEP_TRACTOR
    elif not battle.cursor.turn_begun:
        _begin_impulse(battle)
    else:
        swelter(battle)
        if battle.terrain.kinds:
            clear_up(battle)
        battle.edit_cursor().step = pb.HEX_STEP_FIRE


def _fire(battle: Battle, orders: Orders) -> None:
    if fire(battle, orders):
        clear_up(battle)
    clear_webs(battle)
    battle.arena.impulse_ends(battle)
    turn, impulse = battle.now
    if impulse == battle.house.turn_length:
        _end_turn(battle)
    elif not battle.end_if_over():
        note_ranges(battle)
        battle.move_clock(Time(turn, impulse + 1))
        _begin_impulse(battle)


def _end_turn(battle: Battle) -> None:
    fight_boarders(battle)
    burn_engines(battle)
    clear_up(battle)
    battle.arena.turn_ends(battle)
    if battle.end_if_over():
        return
    keep_records(battle)
    cursor = battle.edit_cursor()
    cursor.step, cursor.turn_begun = pb.HEX_STEP_ENERGY, False
    battle.move_clock(Time(battle.now.turn + 1, 1))
    if not battle.umpire.game.ended:
        battle.arena.between_turns(battle)


STEPS: dict[pb.HexStep.ValueType, Callable[[Battle, Orders], None]] = {
    pb.HEX_STEP_ENERGY: _energy,
    pb.HEX_STEP_MOVE: _move,
    pb.HEX_STEP_TAC: _tac,
    pb.HEX_STEP_ACTIVITY: _activity,
    pb.HEX_STEP_TRACTOR: _tractor,
    pb.HEX_STEP_FIRE: _fire,
}

"""The sequence of play: each step that takes orders, and all that follows until the next."""

from collections.abc import Callable, Mapping

from starledger import v1 as pb
from starledger.domain.game.clock import Time
from starledger.domain.hex.activity import act
from starledger.domain.hex.allocation import allocate, keep_records
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.breakdown import damage_from_breakdowns
from starledger.domain.hex.deceleration import halt_ships
from starledger.domain.hex.explosions import explode
from starledger.domain.hex.fire import fire
from starledger.domain.hex.movement import move_wave, plan_waves
from starledger.domain.hex.pursuit import move_seekers, strike
from starledger.domain.hex.seekers import drop_strays
from starledger.domain.hex.speed import announce_changes, make_changes
from starledger.domain.hex.tacs import make_tacs

Orders = Mapping[str, pb.Order]


def _energy(battle: Battle, orders: Orders) -> None:
    allocate(battle, orders)
    drop_strays(battle)
    if not battle.end_if_over():
        _begin_impulse(battle)


def _begin_impulse(battle: Battle) -> None:
    make_changes(battle)
    plan_waves(battle)
    battle.edit_cursor().step = pb.HEX_STEP_MOVE


def _move(battle: Battle, orders: Orders) -> None:
    move_wave(battle, orders)
    if not battle.cursor.waves:
        move_seekers(battle)
        battle.edit_cursor().step = pb.HEX_STEP_TAC


def _tac(battle: Battle, orders: Orders) -> None:
    make_tacs(battle, orders)
    strike(battle)
    explode(battle)
    damage_from_breakdowns(battle)
    explode(battle)
    drop_strays(battle)
    halt_ships(battle)
    announce_changes(battle)
    if not battle.end_if_over():
        battle.edit_cursor().step = pb.HEX_STEP_ACTIVITY


def _activity(battle: Battle, orders: Orders) -> None:
    act(battle, orders)
    battle.edit_cursor().step = pb.HEX_STEP_FIRE


def _fire(battle: Battle, orders: Orders) -> None:
    fire(battle, orders)
    turn, impulse = battle.now
    if battle.end_if_over():
        return
    if impulse < battle.house.turn_length:
        battle.move_clock(Time(turn, impulse + 1))
        _begin_impulse(battle)
    else:
        keep_records(battle)
        battle.edit_cursor().step = pb.HEX_STEP_ENERGY
        battle.move_clock(Time(turn + 1, 1))


STEPS: dict[pb.HexStep.ValueType, Callable[[Battle, Orders], None]] = {
    pb.HEX_STEP_ENERGY: _energy,
    pb.HEX_STEP_MOVE: _move,
    pb.HEX_STEP_TAC: _tac,
    pb.HEX_STEP_ACTIVITY: _activity,
    pb.HEX_STEP_FIRE: _fire,
}

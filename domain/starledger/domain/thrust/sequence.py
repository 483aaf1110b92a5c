"""The sequence of play: what follows each step, until the next that may take orders."""

from collections.abc import Callable

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.damage.core_systems import check_cores
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.missiles import resting, seek
from starledger.domain.thrust.movement.ship_moves import move_ships
from starledger.domain.thrust.space.arcs import roll_for_boundaries

_BEFORE_MOVING = (pb.THRUST_STEP_FLIGHT, pb.THRUST_STEP_MISSILES)


def _begin_turn(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.stance != (fresh := pb.Stance(cloaked=ship.is_cloaked, resting=resting(ship))):
            battle.umpire.put(ship.name, fresh)
    for group in battle.groups:
        state = battle.edit(group, pb.FighterGroup)
        state.fresh, state.moved, state.target = False, False, ""
    battle.go_to(pb.THRUST_STEP_PLOT)
    battle.arena.turn_begins(battle)


def _after_plot(battle: Battle) -> None:
    battle.go_to(_BEFORE_MOVING[battle.house.missiles_first])


def _after_launches(battle: Battle) -> None:
    if battle.cursor.step != (second := _BEFORE_MOVING[not battle.house.missiles_first]):
        battle.go_to(second)
        return
    move_ships(battle)
    if not battle.end_if_over():
        seek(battle)
        battle.go_to(pb.THRUST_STEP_SORTIES)


def _after_strikes(battle: Battle) -> None:
    if not battle.end_if_over():
        roll_for_boundaries(battle)
        battle.go_to(pb.THRUST_STEP_BROADSIDE)


def _on_to(step: pb.ThrustStep.ValueType) -> Callable[[Battle], None]:
    def go_on(battle: Battle) -> None:
        if not battle.end_if_over():
            battle.go_to(step)

    return go_on


def _end_turn(battle: Battle) -> None:
    check_cores(battle)
    for ship in battle.ships:
        if battle.order_for(ship).charge:
            wave_gun.charge(battle, ship)
    if battle.end_if_over():
        return
    battle.umpire.move_clock(Time(battle.now.turn + 1, 0))
    battle.now = battle.umpire.now
    if not battle.umpire.game.ended:
        _begin_turn(battle)
        battle.end_if_over()


AFTER: dict[pb.ThrustStep.ValueType, Callable[[Battle], None]] = {
    pb.THRUST_STEP_ENTRY: _begin_turn,
    pb.THRUST_STEP_PLOT: _after_plot,
    pb.THRUST_STEP_FLIGHT: _after_launches,
    pb.THRUST_STEP_MISSILES: _after_launches,
    pb.THRUST_STEP_SORTIES: _on_to(pb.THRUST_STEP_DEFENCE),
    pb.THRUST_STEP_DEFENCE: _after_strikes,
    pb.THRUST_STEP_BROADSIDE: _on_to(pb.THRUST_STEP_BOARDING),
    pb.THRUST_STEP_BOARDING: _on_to(pb.THRUST_STEP_REPAIRS),
    pb.THRUST_STEP_REPAIRS: _end_turn,
}

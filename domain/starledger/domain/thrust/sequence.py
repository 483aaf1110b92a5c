"""The sequence of play: what follows each step, until the next that may take orders."""

from collections.abc import Callable

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.thrust.action import Action
from starledger.domain.thrust.damage.core_systems import check_cores
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.missiles import seek
from starledger.domain.thrust.movement.ship_moves import move_ships
from starledger.domain.thrust.space.arcs import roll_for_boundaries

_BEFORE_MOVING = (pb.THRUST_STEP_FLIGHT, pb.THRUST_STEP_MISSILES)


def _begin_turn(action: Action) -> None:
    for ship in action.ships:
        if ship.stance != (fresh := pb.Stance(cloaked=ship.is_cloaked)):
            action.umpire.put(ship.name, fresh)
    for group in action.groups:
        state = action.edit(group, pb.FighterGroup)
        state.fresh, state.moved, state.target = False, False, ""
    action.go_to(pb.THRUST_STEP_PLOT)
    action.arena.turn_begins(action)


def _after_plot(action: Action) -> None:
    action.go_to(_BEFORE_MOVING[action.house.missiles_first])


def _after_launches(action: Action) -> None:
    if action.cursor.step != (second := _BEFORE_MOVING[not action.house.missiles_first]):
        action.go_to(second)
        return
    move_ships(action)
    if not action.end_if_over():
        seek(action)
        action.go_to(pb.THRUST_STEP_SORTIES)


def _after_strikes(action: Action) -> None:
    if not action.end_if_over():
        roll_for_boundaries(action)
        action.go_to(pb.THRUST_STEP_BROADSIDE)


def _on_to(step: pb.ThrustStep.ValueType) -> Callable[[Action], None]:
    def go_on(action: Action) -> None:
        if not action.end_if_over():
            action.go_to(step)

    return go_on


def _end_turn(action: Action) -> None:
    check_cores(action)
    for ship in action.ships:
        if action.order_for(ship).charge:
            wave_gun.charge(action, ship)
    if action.end_if_over():
        return
    action.umpire.move_clock(Time(action.now.turn + 1, 0))
    action.now = action.umpire.now
    if not action.umpire.game.ended:
        _begin_turn(action)
        action.end_if_over()


AFTER: dict[pb.ThrustStep.ValueType, Callable[[Action], None]] = {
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

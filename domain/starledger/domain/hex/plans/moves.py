"""Plotted moves, and the courses that steer a ship that has none."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import illegal
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.movement.order_of_movement import next_wave
from starledger.domain.hex.movement.orders import check_move, when_it_moves
from starledger.domain.hex.movement.tactical_manoeuvres import check_tacs
from starledger.domain.hex.plans.courses import steer_by
from starledger.domain.hex.plans.orders import Orders


def is_tactical(ship: Ship, move: pb.Manoeuvre) -> bool:
    return not move.het and not ship.helm.speed and is_ship(ship)


def _made_by(ship: Ship, step: pb.PlanStep, order: pb.Movement) -> pb.Manoeuvre:
    if any(each.ship == ship.name for each in order.manoeuvres):
        raise illegal("orders", "ship", f"An earlier step moves {ship.name} on this impulse.")
    move = copied(step.move)
    move.ship = ship.name
    return move


class MoveOrders(Orders):
    actions = ("move", "course")

    def __init__(self, battle: BattleView, seat: str, typed: pb.Order | None = None) -> None:
        super().__init__(battle, seat, typed)
        self._wave = next_wave(battle)
        self._courses: dict[Ship, list[pb.PlanStep]] = {}

    def is_time_for(self, ship: Ship, step: pb.PlanStep) -> bool:
        return ship in self._wave and (bool(step.move.het) or ship.is_due_to_move)

    def carry_out(self, ship: Ship, step: pb.PlanStep, target: Unit | None) -> None:
        move = _made_by(ship, step, self.order.move)
        check_move(ship, move)
        self.order.move.manoeuvres.append(move)

    def keep_up(self, ship: Ship, step: pb.PlanStep) -> None:
        if not ship.is_seeking:
            self._courses.setdefault(ship, []).append(step)

    def finish(self) -> pb.Order:
        plotted = {each.ship for each in self.order.move.manoeuvres}
        for ship, courses in self._courses.items():
            if ship.name not in plotted and (move := steer_by(ship, courses)):
                self.order.move.manoeuvres.append(move)
        return self.order


class TacOrders(Orders):
    """It also learns why a move that was plotted for this impulse has not been made."""

    actions = ("move",)

    def is_time_for(self, ship: Ship, step: pb.PlanStep) -> bool:
        return bool(step.impulse) or is_tactical(ship, step.move)

    def carry_out(self, ship: Ship, step: pb.PlanStep, target: Unit | None) -> None:
        move = _made_by(ship, step, self.order.move)
        if is_tactical(ship, move):
            check_tacs(self.battle, self.seat, pb.Movement(manoeuvres=[move]))
            self.order.move.manoeuvres.append(move)
            return
        if move.het:
            check_move(ship, move)
        elif not ship.is_due_to_move:
            raise illegal("impulse-chart", "steer", when_it_moves(ship))
        raise illegal("sequence", "steer", f"{ship.name} has no move left on this impulse.")

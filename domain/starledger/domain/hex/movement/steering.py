"""The ways in which a ship may move one hex, with counted or with easy turns."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Craft, Ship
from starledger.domain.hex.movement.turn_modes import easy_threshold, turn_mode
from starledger.domain.hex.space.map import Direction, Hex

STRAIGHT = pb.STEER_UNSPECIFIED
TURNS = (pb.STEER_LEFT, pb.STEER_RIGHT)
SLIPS = (pb.STEER_SLIP_LEFT, pb.STEER_SLIP_RIGHT)
LATE_TURNS = (pb.STEER_THEN_LEFT, pb.STEER_THEN_RIGHT)

WORDS = {
    STRAIGHT: "go straight",
    pb.STEER_LEFT: "turn left",
    pb.STEER_RIGHT: "turn right",
    pb.STEER_SLIP_LEFT: "slip left",
    pb.STEER_SLIP_RIGHT: "slip right",
    pb.STEER_THEN_LEFT: "move and then turn left",
    pb.STEER_THEN_RIGHT: "move and then turn right",
}


class Course(NamedTuple):
    """Hexsides to the right: turned before moving, slipped, and turned afterwards."""

    before: int = 0
    slip: int = 0
    after: int = 0

    def flown(self, start: Hex, facing: Direction, reverse: bool = False) -> tuple[Hex, Direction]:
        return start.step(self.heading(facing, reverse)), (facing + self.before + self.after) % 6

    def heading(self, facing: Direction, reverse: bool) -> Direction:
        return (facing + self.before + (3 - self.slip if reverse else self.slip)) % 6


COURSES = {
    STRAIGHT: Course(),
    pb.STEER_LEFT: Course(before=-1),
    pb.STEER_RIGHT: Course(before=1),
    pb.STEER_SLIP_LEFT: Course(slip=-1),
    pb.STEER_SLIP_RIGHT: Course(slip=1),
    pb.STEER_THEN_LEFT: Course(after=-1),
    pb.STEER_THEN_RIGHT: Course(after=1),
}


def turning_speed(ship: Ship) -> int:
    helm = ship.helm
    if ship.battle.house.turn_after_halving:
        return helm.pace
    return helm.towed_speed if helm.HasField("towed_speed") else helm.speed


def current_turn_mode(ship: Ship) -> int:
    return turn_mode(ship.design.sheet, turning_speed(ship)) + ship.readiness.uncontrolled


def steers(ship: Ship) -> list[pb.Steer.ValueType]:
    """For a ship that is due to move. It is public knowledge."""
    if ship.battle.house.easy_turns:
        slow = isinstance(ship, Craft) or turning_speed(ship) < easy_threshold(ship.design.sheet)
        early = TURNS if slow and not ship.readiness.uncontrolled else ()
        return [STRAIGHT, *early, *LATE_TURNS, *SLIPS]
    may_turn = ship.helm.straight >= current_turn_mode(ship)
    return [STRAIGHT, *(TURNS if may_turn else ()), *(SLIPS if ship.helm.may_slip else ())]


def why_not_steer(ship: Ship, steer: pb.Steer.ValueType) -> tuple[str, str]:
    """For a way of moving that is not among its `steers`: the rule, and a sentence."""
    if steer in SLIPS:
        return "sideslip", f"{ship.name} must move without a sideslip before its next one."
    if steer not in TURNS:
        return "turn-mode", "Only easy turns let a ship turn after it moves."
    if ship.battle.house.easy_turns:
        threshold = easy_threshold(ship.design.sheet)
        why = "While uncontrolled" if ship.readiness.uncontrolled else f"From speed {threshold}"
        return "easy-turns", f"{why}, {ship.name} may turn only after it moves."
    mode, flown = current_turn_mode(ship), ship.helm.straight
    return "turn-mode", f"{ship.name}'s turn mode is {mode}, and it has flown {flown} straight."

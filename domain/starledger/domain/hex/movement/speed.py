"""Speed: acceleration, reversing and changes in mid-turn."""

from collections.abc import Sequence
from itertools import pairwise

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.house_rules import FULL_TURN, HouseRules
from starledger.domain.hex.movement.impulse_chart import hexes_moved
from starledger.domain.hex.ships.design import Design

TOP_WARP_SPEED = 30
DOCK_MOVE_COST = 2
MOST_CHANGES = 4
FIRST_CHANGE, LAST_CHANGE, BETWEEN_CHANGES = 4, 28, 8
IMPULSES_STOPPED = 16
"""After an emergency deceleration or a breakdown."""

Plot = Sequence[tuple[int, int]]
"""Each speed of a turn, after the first impulse on which it holds."""


def plot_of(speed: int, changes: Sequence[pb.SpeedChange], start: int = 1) -> Plot:
    return [(start, speed), *((change.impulse, change.speed) for change in changes)]


def speed_limit(design: Design, house: HouseRules) -> int:
    return min(TOP_WARP_SPEED + 1, house.turn_length if design.cadet else FULL_TURN)


def hexes_to_pay_for(ship: Ship, plot: Plot) -> int:
    """A full-size ship pays for the hexes that it would move in a turn of 32 impulses."""
    turn_length = ship.battle.house.turn_length
    stretch = 1 if ship.design.cadet else FULL_TURN // turn_length
    return sum(
        hexes_moved(speed, (start - 1) * stretch, (end - 1) * stretch, turn_length * stretch)
        for (start, speed), (end, _) in pairwise([*plot, (turn_length + 1, 0)])
    )


def braking(ship: Ship, form: pb.EnergyForm) -> int:
    """The movement points that it takes to change direction, if the form does."""
    moves = form.speed or any(change.speed for change in form.speed_changes)
    return ship.helm.speed if moves and form.reverse != ship.helm.reverse else 0


def check_plot(ship: Ship, form: pb.EnergyForm) -> Plot:
    battle, helm, plot = ship.battle, ship.helm, plot_of(form.speed, form.speed_changes)
    _check_changes(ship, plot)
    past = [(each.until, each.speed) for each in helm.past_speeds]
    speed_before = 0 if form.reverse != helm.reverse else helm.speed
    stopped_at = max(helm.broke_down_at, helm.halts_at if helm.halts_at < battle.tick else 0)
    free_at = stopped_at and stopped_at + battle.house.scaled(IMPULSES_STOPPED) + 1
    limit = speed_limit(ship.design, battle.house)
    for index, (impulse, speed) in enumerate(plot):
        tick, name = battle.tick + impulse - 1, "speed_changes" if index else "speed"
        past.append((tick - 1, speed_before))
        lowest = min(each for until, each in past if until >= tick - battle.house.turn_length)
        if not 0 <= speed <= limit:
            raise illegal("speed", name, f"{ship.name}'s speed is from 0 to {limit}, not {speed}.")
        if speed > (most := _fastest_after(ship, lowest)):
            message = f"From speed {lowest}, {ship.name} can reach {most}, not {speed}."
            raise illegal("acceleration", name, message)
        if speed and tick < free_at:
            message = (
                f"{ship.name} cannot move until {battle.house.time(free_at)}. "
                "Plot speed 0, with a change of speed from then on."
            )
            rule = "breakdown" if stopped_at == helm.broke_down_at else "emergency-deceleration"
            raise illegal(rule, name, message)
        speed_before = speed
    if not 0 <= form.braking_shortfall <= (owed := braking(ship, form)):
        points = count(owed, "point")
        message = f"{ship.name} owes {points} of braking, so 0 to {owed} can go unpaid."
        raise illegal("reverse", "braking_shortfall", message)
    return plot


def _fastest_after(ship: Ship, speed: int) -> int:
    return max(3 * speed, speed + 15) if ship.design.is_pf else speed + max(speed, 10)


def _check_changes(ship: Ship, plot: Plot) -> None:
    scaled = ship.battle.house.scaled
    earliest, last = scaled(FIRST_CHANGE), scaled(LAST_CHANGE)
    if len(plot) > MOST_CHANGES + 1:
        message = f"A ship may change speed {MOST_CHANGES} times in a turn."
        raise illegal("speed-changes", "speed_changes", message)
    for (_, old), (impulse, new) in pairwise(plot):
        slowest = max(0, old - max(-(-old // 2), 4))
        if not earliest <= impulse <= last:
            message = (
                f"Speed changes come on impulses {scaled(FIRST_CHANGE)} to {last}, in order and "
                f"at least {scaled(BETWEEN_CHANGES)} apart, so not on {impulse}."
            )
        elif new == old:
            message = f"{ship.name} is at speed {old} already on impulse {impulse}."
        elif new < slowest:
            message = f"In mid-turn {ship.name} can slow from {old} to {slowest}, not to {new}."
        else:
            earliest = impulse + scaled(BETWEEN_CHANGES)
            continue
        raise illegal("speed-changes", "speed_changes", message)


def set_speed(battle: Battle, ship: Ship, speed: int) -> None:
    helm = battle.helm(ship)
    while helm.past_speeds and helm.past_speeds[0].until < battle.tick - battle.house.turn_length:
        del helm.past_speeds[0]
    if speed > helm.speed:  # Only the lowest of a ship's recent speeds ever matters.
        helm.past_speeds.add(speed=helm.speed, until=battle.tick - 1)
    helm.speed = speed
    set_pace(battle, ship)
    # A ship at rest shows its direction only once it moves.
    helm.reverse = speed > 0 and ship.stores.form.reverse
    if not speed:
        restart_counts(helm)


def set_pace(battle: Battle, ship: Ship) -> None:
    """A ship that is linked to another, or to a dock, shares its movement energy between the two.

    Only the larger of them, or else the holder, gets anything for an impulse point.
    """
    helm, partner = battle.helm(ship), battle.partner_of(ship)
    helm.ClearField("towed_speed")
    if partner:
        cost, by_impulse = ship.design.move_cost, min(helm.speed, ship.stores.by_impulse)
        both = cost + (partner.design.move_cost if isinstance(partner, Ship) else DOCK_MOVE_COST)
        is_alike = ship.size_class == partner.size_class
        larger = (
            ship is battle.holder_of(partner) if is_alike else ship.size_class < partner.size_class
        )
        helm.towed_speed = (helm.speed - by_impulse) * cost // both + by_impulse * larger
    helm.pace = battle.house.pace(ship.design.sheet, helm.towed_speed if partner else helm.speed)


def restart_counts(helm: pb.Helm) -> None:
    helm.straight, helm.may_slip = 0, False


def stop(battle: Battle, ship: Ship) -> None:
    """What it paid for the rest of the turn's movement is lost."""
    set_speed(battle, ship, 0)
    del battle.stores(ship).speed_changes[:]


def announce_changes(battle: Battle) -> None:
    for ship in battle.ships:
        changes = ship.stores.speed_changes
        if changes and changes[0].impulse == battle.now.impulse + 1:
            battle.tell(speed_announced=pb.SpeedNotice(ship=ship.name, speed=changes[0].speed))


def make_changes(battle: Battle) -> None:
    for ship in battle.ships:
        changes = ship.stores.speed_changes
        if changes and changes[0].impulse == battle.now.impulse:
            set_speed(battle, ship, changes[0].speed)
            del battle.stores(ship).speed_changes[0]
            battle.tell(speed_changed=pb.SpeedNotice(ship=ship.name, speed=ship.helm.speed))

"""The step between movement and fire: handing over drones, launching, and announcing a stop."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.deceleration import (
    announce_deceleration,
    check_deceleration,
    why_not_decelerate,
)
from starledger.domain.hex.field import Field, Roster, Seeker, Ship, own_ships
from starledger.domain.hex.launching import (
    Launching,
    check_launch,
    launch,
    launch_options,
    might_launch,
)
from starledger.domain.hex.seekers import (
    CONTROL_RANGE,
    can_reach,
    channels,
    channels_in_use,
    drop_strays,
    lose_seeker,
)


class Plans(NamedTuple):
    handovers: list[tuple[Seeker, Ship | None]]
    launches: list[Launching]
    decelerations: list[tuple[Ship, Sequence[int]]]


def might_act(field: Field, seat: str) -> list[str]:
    """From public facts alone, the units that give a seat something to decide."""
    enemies = field.enemies_of(seat)
    ships = field.ships_of(seat)
    busy = [each for each in ships if not why_not_decelerate(each) or might_launch(each, enemies)]
    drones = [each for each in field.seekers if each.seat == seat and each.is_drone]
    return [unit.name for unit in (*busy, *drones)]


def _guided(field: Field, seat: str) -> list[Seeker]:
    return [each for each in field.seekers if each.seat == seat and each.payload.guide]


def _can_take_over(ship: Ship, drone: Seeker, guiding: Counter[str]) -> bool:
    target = ship.field.unit(drone.payload.target)
    return guiding[ship.name] < channels(ship) and can_reach(ship, drone, target)


def offer_activity(field: Field, seat: str, options: pb.HexOptions) -> None:
    ships, enemies, guiding = (
        field.ships_of(seat),
        field.enemies_of(seat),
        channels_in_use(field, seat),
    )
    free = [ship for ship in ships if guiding[ship.name] < channels(ship)]
    for drone in _guided(field, seat):
        others = (ship for ship in free if ship.name != drone.payload.guide)
        takers = (ship.name for ship in others if _can_take_over(ship, drone, guiding))
        options.handovers.add(seeker=drone.name, ships=takers)
    for ship in ships:
        options.launches.extend(launch_options(ship, enemies, guiding))
        if not why_not_decelerate(ship):
            options.decelerations.append(ship.name)


def check_activity(field: Field, seat: str, order: pb.Activity) -> Plans:
    plans = Plans([], [], [])
    if not order.ByteSize():
        return plans
    mine, guiding = own_ships(field, seat), channels_in_use(field, seat)
    plans.handovers.extend(_check_handovers(field, seat, order.handovers, guiding))
    enemies = Roster(field.enemies_of(seat), "an enemy in play")
    for asked in order.launches:
        ship, target = mine.find(asked.ship, "ship"), enemies.find(asked.target, "target")
        launcher = ship.weapon(asked.weapon)
        if any((each.ship, each.launcher) == (ship, launcher) for each in plans.launches):
            message = f"{ship.name}'s {launcher.name} can launch only once on an impulse."
            raise illegal("launch", "weapon", message)
        plans.launches.append(check_launch(ship, target, asked, guiding))
    ships = mine.find_each([each.ship for each in order.decelerations], "decelerations")
    for ship, deceleration in zip(ships, order.decelerations, strict=True):
        check_deceleration(ship, deceleration.shields)
        plans.decelerations.append((ship, deceleration.shields))
    return plans


def _check_handovers(
    field: Field, seat: str, asked: Sequence[pb.Handover], guiding: Counter[str]
) -> Iterator[tuple[Seeker, Ship | None]]:
    guided = Roster(_guided(field, seat), f"a drone that {seat}'s ships guide")
    for drone, handover in zip(
        guided.find_each([h.seeker for h in asked], "seeker"), asked, strict=True
    ):
        ship = own_ships(field, seat).find(handover.ship, "ship") if handover.ship else None
        guiding[drone.payload.guide] -= 1
        if ship and not _can_take_over(ship, drone, guiding):
            message = (
                f"To guide {drone.name}, {ship.name} needs a lock-on, a free channel, and both it "
                f"and its target within {CONTROL_RANGE} hexes."
            )
            raise illegal("control", "handovers", message)
        guiding[ship.name if ship else ""] += 1
        yield drone, ship


def act(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    seats = (seat for seat in battle.sides if seat in orders)
    plans = [check_activity(battle, seat, orders[seat].activity) for seat in seats]
    handovers = [handover for each in plans for handover in each.handovers]
    for drone, ship in handovers:
        if ship:
            battle.payload(drone).guide = ship.name
        else:
            lose_seeker(battle, drone, "goes inert")
    for launching in (launching for each in plans for launching in each.launches):
        launch(battle, launching)
    if handovers:
        drop_strays(battle)
    for each in plans:
        for ship, shields in each.decelerations:
            announce_deceleration(battle, ship, shields)

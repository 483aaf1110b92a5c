"""Preparing special shuttles on the energy form."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, illegal
from starledger.common.words import fold, listed
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.ships.weapon_kinds import DRONES

TURNS = {pb.MISSION_SUICIDE: 3, pb.MISSION_WEASEL: 2, pb.MISSION_SCATTER_PACK: 1}
MOST_WARP_A_TURN = 3
HOLDING = 1
SCATTER_PACK_SPACES = 6
READY_AT_THE_START = 2
"""Weapon Status III."""


def mission_name(mission: pb.Mission.ValueType) -> str:
    if mission not in TURNS:
        return "ordinary"
    return pb.Mission.Name(mission).removeprefix("MISSION_").lower().replace("_", "-")


class Bay(NamedTuple):
    """The shuttles as a form leaves them."""

    shuttles: list[pb.Shuttle]
    costs: list[tuple[str, int]]
    warp: int
    """How much of the cost must be warp or AWR."""


def shuttle_named(ship: Ship, name: str) -> pb.Shuttle:
    for shuttle in ship.stores.shuttles:
        if shuttle.name == fold(name[:100]):
            return shuttle
    aboard = listed([each.name for each in ship.stores.shuttles]) or "none"
    raise illegal("shuttles", "shuttle", f'{ship.name} has no "{name[:40]}". It has {aboard}.')


def prepare(ship: Ship, armings: Sequence[pb.ShuttleArming]) -> Bay:
    """A shuttle that is not paid for is ordinary again. A scatter-pack needs no payment."""
    prepared: dict[str, pb.Shuttle] = {}
    costs, warp = [], 0
    head_starts = 0 if ship.stores.HasField("form") else READY_AT_THE_START
    for index, arming in enumerate(armings):
        old = shuttle_named(ship, arming.shuttle)
        if old.name in prepared or old.HasField("fighter") or arming.mission not in TURNS:
            message = (
                "Each shuttle can be a suicide shuttle, a scatter-pack or a wild weasel, once."
            )
            raise illegal("special-shuttles", "shuttles", message)
        shuttle, energy, is_warp = _next_step(old, arming, index < head_starts)
        prepared[old.name] = shuttle
        costs.append((f"{old.name} ({mission_name(arming.mission)})", energy))
        warp += energy * is_warp
    packs = (each for each in prepared.values() if each.mission == pb.MISSION_SCATTER_PACK)
    if empty := [pack for pack in packs if not pack.drones]:
        _require_drones(ship, empty)
    shuttles = [prepared.get(each.name) or _unpaid(each) for each in ship.stores.shuttles]
    return Bay(shuttles, costs, warp)


def _plain(shuttle: pb.Shuttle) -> pb.Shuttle:
    plain = copied(shuttle)
    for field in ("mission", "turns", "ready", "energy"):
        plain.ClearField(field)
    return plain


def _unpaid(shuttle: pb.Shuttle) -> pb.Shuttle:
    return copied(shuttle) if shuttle.drones else _plain(shuttle)


def _next_step(
    old: pb.Shuttle, arming: pb.ShuttleArming, head_start: bool
) -> tuple[pb.Shuttle, int, bool]:
    """The shuttle, its cost, and whether that is warp."""
    mission = arming.mission
    if old.drones and mission != old.mission:
        raise illegal("scatter-pack", "shuttles", f"{old.name} is loaded with drones already.")
    if not 0 <= arming.energy <= MOST_WARP_A_TURN * (mission == pb.MISSION_SUICIDE):
        message = f"Only a suicide shuttle is given an amount, of 1 to {MOST_WARP_A_TURN} a turn."
        raise illegal("suicide-shuttle", "energy", message)
    shuttle = copied(old) if old.mission == mission else _plain(old)
    charging = mission == pb.MISSION_SUICIDE and not shuttle.ready
    turns = TURNS[mission] if head_start else 1
    charge = (arming.energy or MOST_WARP_A_TURN) * charging
    shuttle.mission, shuttle.turns = mission, min(TURNS[mission], shuttle.turns + turns)
    shuttle.ready = shuttle.turns == TURNS[mission]
    shuttle.energy += charge * turns
    if charging and not head_start:
        return shuttle, charge, True
    return shuttle, HOLDING * (mission != pb.MISSION_SCATTER_PACK), False


def _require_drones(ship: Ship, packs: Sequence[pb.Shuttle]) -> None:
    stores = copied(ship.stores)
    for pack in packs:
        if not take_drones(stores):
            message = f"{ship.name} has no drones left for {pack.name}."
            raise illegal("scatter-pack", "shuttles", message)


def take_drones(stores: pb.Stores) -> list[str]:
    """A scatter-pack's load comes from the spare drones first, and then from the racks."""
    magazines = [stores.magazines[name] for name in sorted(stores.magazines)]
    load: list[str] = []
    for source in (*(each.reloads for each in magazines), *(each.drones for each in magazines)):
        for drone in source[:]:
            if sum(DRONES[each].spaces for each in (*load, drone)) <= SCATTER_PACK_SPACES:
                source.remove(drone)
                load.append(drone)
    return load


def shuttle_options(ship: Ship) -> Iterator[pb.ShuttleOption]:
    for index, shuttle in enumerate(ship.stores.shuttles):
        for mission in TURNS:
            with suppress(Refusal):
                arming = pb.ShuttleArming(shuttle=shuttle.name, mission=mission)
                bay = prepare(ship, [arming])
                ready = bay.shuttles[index].ready
                yield pb.ShuttleOption(arming=arming, energy=bay.costs[0][1], ready=ready)

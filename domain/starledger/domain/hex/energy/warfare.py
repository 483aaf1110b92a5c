"""Buying ECM and ECCM (D6.3): on the form, and from the batteries in mid-turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import Energy
from starledger.common.refusal import Refusal, illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.batteries import Reserve, spend_reserve
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import Bar, require, why_not_on_cadet_form, why_unmanned

RULE = "electronic-warfare"
BETWEEN_CHANGES = 8
"""The impulses for which a point that is added in mid-turn cannot become the other kind."""


class Points(NamedTuple):
    ecm: int
    eccm: int


def bought(ship: Ship) -> Points:
    circuits = ship.readiness.circuits
    return Points(circuits.ecm, circuits.eccm)


def why_no_warfare(ship: Ship) -> Bar | None:
    if ship.battle.house.electronic_warfare:
        return why_unmanned(ship)
    off = RULE, f"This game has no ECM or ECCM to buy, by its ruling {RULE}."
    return why_not_on_cadet_form(ship, "ECM or ECCM") or off


def limit(ship: Ship) -> int:
    return 0 if why_no_warfare(ship) else ship.rating(Box.SENSOR)


def _over_the_limit(ship: Ship, field: str) -> Refusal:
    message = f"{ship.name}'s ECM and ECCM can come to {limit(ship)}, its sensor rating."
    return illegal(RULE, field, message)


def _without_fire_control(ship: Ship) -> Refusal:
    return illegal(RULE, "eccm", f"{ship.name}'s ECCM needs fire control.")


def check_lines(ship: Ship, form: pb.EnergyForm) -> None:
    field = "ecm" if form.ecm else "eccm"
    require(why_no_warfare(ship), field)
    if form.ecm + form.eccm > limit(ship):
        raise _over_the_limit(ship, field)
    if form.eccm and form.fire_control_off:
        raise _without_fire_control(ship)


def _lately(ship: Ship, ticks: Sequence[int]) -> list[int]:
    return [tick for tick in ticks if ship.battle.within(tick, BETWEEN_CHANGES)]


def _room(ship: Ship) -> Points:
    """For each kind, if the other gives up all the points that can change."""
    circuits, most = ship.readiness.circuits, limit(ship)
    others = circuits.eccm_added, circuits.ecm_added
    return Points(*(most - len(_lately(ship, ticks)) for ticks in others))


def most_points(ship: Ship) -> Points:
    """A secret: the most of either kind that it could have now."""
    now, room, reserve = bought(ship), _room(ship), int(Reserve.of(ship).charge)
    for_eccm = reserve * ship.readiness.fire_control
    return Points(
        max(now.ecm, min(room.ecm, now.ecm + reserve)),
        max(now.eccm, min(room.eccm, now.eccm + for_eccm)),
    )


def retuning_options(ship: Ship) -> Iterator[pb.RetuningOption]:
    if not why_no_warfare(ship) and any(most := most_points(ship)):
        now = bought(ship)
        yield pb.RetuningOption(
            retuning=pb.Retuning(ship=ship.name, ecm=now.ecm, eccm=now.eccm),
            most_ecm=most.ecm,
            most_eccm=most.eccm,
            limit=max(limit(ship), sum(now)),
            reserve=int(Reserve.of(ship).charge),
        )


def _meant(ship: Ship, asked: pb.Retuning) -> Points:
    """A kind that is left out makes room for the other to grow."""
    now = bought(ship)
    ecm = asked.ecm if asked.HasField("ecm") else now.ecm
    eccm = asked.eccm if asked.HasField("eccm") else now.eccm
    if ecm > now.ecm and not asked.HasField("eccm"):
        eccm = max(0, min(eccm, limit(ship) - ecm))
    if eccm > now.eccm and not asked.HasField("ecm"):
        ecm = max(0, min(ecm, limit(ship) - eccm))
    return Points(ecm, eccm)


def _added(ship: Ship, wanted: Points) -> Points:
    return Points(*(max(0, new - old) for new, old in zip(wanted, bought(ship), strict=True)))


def check_retuning(ship: Ship, asked: pb.Retuning) -> Points:
    require(why_no_warfare(ship), "retunings")
    if min(wanted := _meant(ship, asked)) < 0:
        raise illegal(RULE, "retunings", "ECM and ECCM cannot be less than 0.")
    added = _added(ship, wanted)
    if any(added) and sum(wanted) > limit(ship):
        raise _over_the_limit(ship, "retunings")
    if added.eccm and not ship.readiness.fire_control:
        raise _without_fire_control(ship)
    for kind, points, more, room in zip(Points._fields, wanted, added, _room(ship), strict=True):
        if more and points > room:
            message = (
                f"{ship.name} has room for {max(0, room)} {kind.upper()}. A point that was added "
                f"keeps its kind for {ship.battle.house.scaled(BETWEEN_CHANGES)} impulses."
            )
            raise illegal(RULE, kind, message)
    Reserve.of(ship).draw(Energy(sum(added)), "electronic warfare")
    return wanted


def retune(battle: Battle, ship: Ship, asked: pb.Retuning) -> None:
    """Its other activities, or a raid, may have taken the batteries or the fire control."""
    try:
        wanted = check_retuning(ship, asked)
    except Refusal as refusal:
        battle.thwart(ship, f"change its ECM and ECCM: {refusal.message.removesuffix('.')}")
        return
    if wanted == bought(ship):
        return
    if any(added := _added(ship, wanted)):
        spend_reserve(battle, ship, Energy(sum(added)), "electronic warfare")
    circuits = battle.readiness(ship).circuits
    circuits.ecm, circuits.eccm = wanted
    kinds = zip((circuits.ecm_added, circuits.eccm_added), wanted, added, strict=True)
    for ticks, points, more in kinds:
        # A point that was dropped and is bought back is still the one point.
        held = _lately(ship, ticks)
        ticks[:] = held + [battle.tick] * min(more, points - len(held))
    battle.tell(retuned=pb.Retuning(ship=ship.name, ecm=wanted.ecm, eccm=wanted.eccm))

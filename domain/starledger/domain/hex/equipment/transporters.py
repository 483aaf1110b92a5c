"""Transporters: beaming boarding parties over, and hit-and-run raids."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import NONE, amount, figure, spelled
from starledger.common.refusal import illegal
from starledger.common.words import count, fold, listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.losses import destroy
from starledger.domain.hex.energy.batteries import Reserve, spend_reserve
from starledger.domain.hex.energy.equipment_lines import ENERGY_PER_USE
from starledger.domain.hex.equipment.jamming import beams_that_work
from starledger.domain.hex.equipment.switches import set_shield
from starledger.domain.hex.ships.boxes import TRACKS, Box
from starledger.domain.hex.ships.systems import Bar, require, why_no_beam
from starledger.domain.hex.shuttles.weasels import void_weasel
from starledger.domain.hex.space.facing import facing_shields

REACH = 5
BETWEEN_RAIDS = 4
SAFE_FROM_RAIDS = (Box.DAMAGE_CONTROL, Box.EXCESS, Box.ARMOUR)

# For a die of 1 to 6: whether the box is destroyed, and whether the party returns.
RAID = ((True, True), (True, False), *[(False, False)] * 3, (False, True))
# Against a guard, first. None: the raid goes on.
GUARDED = (*[(False, False)] * 3, *[(False, True)] * 2, None)
MEETS_A_GUARD = "meets a guard, "


class Beaming(NamedTuple):
    """One legal use of transporters."""

    ship: Ship
    target: Ship
    parties: int
    raid: str


def _is_open(ship: Ship, other: Ship) -> bool:
    """On the line between two shields, either will do."""
    return any(not ship.shield_strength(shield) for shield in facing_shields(ship, other))


def why_not_beam(ship: Ship, target: Ship) -> Bar | None:
    if target is ship:
        return "transporters", f"{ship.name} can beam only to another ship."
    if barred := why_no_beam(ship, target, "transporters", REACH):
        return barred
    if not _is_open(target, ship):
        return "transporters", f"The shield of {target.name} that faces {ship.name} must be down."
    return None


def _unused(ship: Ship) -> int:
    return ship.left(Box.TRANSPORTER) - ship.readiness.transports


def might_send(ship: Ship) -> bool:
    """From public facts alone."""
    return _unused(ship) > 0 and ship.boarding_parties > 0


def can_send(ship: Ship) -> int:
    """As far as its boxes, its energy and its boarding parties go. Guards stay at their posts."""
    energy = amount(ship.stores.transporters) + Reserve.of(ship).charge
    parties = ship.boarding_parties - len(ship.stores.form.guards)
    return max(0, min(_unused(ship), parties, energy // ENERGY_PER_USE))


def raidable(target: Ship) -> dict[str, int]:
    """How many boxes of each name can be raided now."""
    kinds = {
        str(box): target.left(box) - (box in TRACKS) for box in Box if box not in SAFE_FROM_RAIDS
    }
    boxes = {weapon.name: 1 for weapon in target.weapons} | kinds
    for name, raids in target.readiness.raided.items():
        if name in boxes:
            boxes[name] -= sum(target.battle.within(tick, BETWEEN_RAIDS) for tick in raids.ticks)
    return {name: left for name, left in boxes.items() if left > 0}


def check_transport(
    ship: Ship, target: Ship, asked: pb.Transport, earlier: Sequence[Beaming]
) -> Beaming:
    require(why_not_beam(ship, target), "target")
    parties, raid = asked.parties or 1, fold(asked.raid[:100])
    most = can_send(ship) - sum(each.parties for each in earlier if each.ship is ship)
    if not 0 < parties <= most:
        spare = count(most, "boarding party", "boarding parties")
        message = (
            f"{ship.name} can send {spare} to another ship. Each takes a "
            f"transporter that is unused this turn, and {figure(ENERGY_PER_USE)} energy."
        )
        raise illegal("transporters", "parties", message)
    if raid:
        boxes = raidable(target) if target.side != ship.side else {}
        sent = sum((each.target, each.raid) == (target, raid) for each in earlier)
        if parties > 1 or boxes.get(raid, 0) <= sent:
            choices = listed([*boxes], "or") or "none"
            message = f"A raid is one party against one box of an enemy: {choices}."
            raise illegal("raids", "raid", message)
    return Beaming(ship, target, parties, raid)


def _guard(ship: Ship) -> int:
    """Half of its full complement, so that sending turn after turn does not empty it."""
    return min(ship.boarding_parties, -(-ship.design.sheet.boarding_parties // 2))


def transport_options(ship: Ship) -> Iterator[pb.TransportOption]:
    near = [each for each in ship.battle.ships if each is not ship and ship.range_to(each) <= REACH]
    for target in near if near and (most := can_send(ship)) else ():
        if not why_not_beam(ship, target):
            transport = pb.Transport(ship=ship.name, target=target.name, parties=most)
            raids = raidable(target) if target.side != ship.side else {}
            aboard = ship.boarding_parties
            yield pb.TransportOption(
                transport=transport, raids=raids, aboard=aboard, keep_aboard=_guard(ship)
            )


def beam(battle: Battle, beaming: Beaming) -> None:
    """The target's shield may have come up meanwhile, and its general reinforcement is secret."""
    ship, target, parties, raid = beaming
    if parties > can_send(ship):
        battle.thwart(ship, f"beam to {target.name}, for it has just been raided")
        return
    if not _is_open(ship, target):
        set_shield(battle, ship, facing_shields(ship, target)[0] + 1, up=False)
    _pay(battle, ship, parties)
    told = pb.Dealing(ship=ship.name, target=target.name)
    if not _is_open(target, ship) or target.stores.general:
        told.detail = "general reinforcement" if _is_open(target, ship) else "its shield"
        battle.tell(transported=told)
    elif not (parties := beams_that_work(battle, ship, target, "transporter", parties)):
        told.detail = "its ECM"
        battle.tell(transported=told)
    elif raid:
        _raid(battle, ship, target, raid)
    else:
        battle.damage(ship).boarding_parties += parties
        if target.side == ship.side:
            battle.damage(target).boarding_parties -= parties
        else:
            battle.umpire.edit(target.name, pb.Boarders).parties[ship.seat] += parties
        told.number = parties
        battle.tell(transported=told)
    void_weasel(battle, ship, "uses its transporters")


def _pay(battle: Battle, ship: Ship, uses: int) -> None:
    cost, allocated = uses * ENERGY_PER_USE, amount(ship.stores.transporters)
    battle.stores(ship).transporters = spelled(max(NONE, allocated - cost))
    if cost > allocated:
        spend_reserve(battle, ship, cost - allocated, "transporters")
    battle.readiness(ship).transports += uses


def _raid(battle: Battle, ship: Ship, target: Ship, box: str) -> None:
    result = GUARDED[battle.roll() - 1] if box in target.stores.form.guards else None
    guarded = MEETS_A_GUARD * (box in target.stores.form.guards)
    strikes, returns = result or RAID[battle.roll() - 1]
    intact = (
        box not in target.damage.weapons
        if box in target.design.weapons
        else target.left(box) > (box in TRACKS)
    )
    ticks = battle.readiness(target).raided[box].ticks
    ticks[:] = [*(tick for tick in ticks if battle.within(tick, BETWEEN_RAIDS)), battle.tick]
    battle.damage(ship).boarding_parties += not returns
    deed = ("destroys it" if intact else "finds it destroyed already") if strikes else "fails"
    outcome = f"{deed}, and {'returns' if returns else 'is lost'}"
    detail = f"{box}: the party {guarded}{outcome}"
    battle.tell(
        raided=pb.Dealing(ship=ship.name, target=target.name, number=int(strikes), detail=detail)
    )
    if strikes and intact:
        destroy(battle, target, [box], by=ship.seat)

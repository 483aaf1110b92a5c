"""Tractor beams: attaching them, and losing them."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.common.amounts import Energy
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Craft, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.energy.batteries import Reserve, spend_reserve
from starledger.domain.hex.movement.speed import set_pace
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import Bar, why_idle, why_no_beam, why_unmanned
from starledger.domain.hex.shuttles.craft import harm_craft, top_speed, type_of

REACH = 3
IMPULSES_AFTER_RELEASE = 8
GRIP_WORDS = {
    pb.GRIP_UNSPECIFIED: "tractor",
    pb.GRIP_RELEASE: "release",
    pb.GRIP_BREAK_FREE: "break free of",
}


def grip_cost(ship: Ship, target: Unit) -> int:
    return max(1, ship.range_to(target))


def tractor_energy(ship: Ship) -> int:
    """A secret: what it could spend, from its form and its batteries."""
    return ship.stores.tractors + int(Reserve.of(ship).charge)


def spend_on_tractors(battle: Battle, ship: Ship, energy: int) -> None:
    allocated = min(energy, ship.stores.tractors)
    battle.stores(ship).tractors -= allocated
    if energy > allocated:
        spend_reserve(battle, ship, Energy(energy - allocated), "tractors")


def link_between(battle: BattleView, holder: str, held: str) -> pb.Link | None:
    return next((each for each in battle.links if (each.holder, each.held) == (holder, held)), None)


def can_resist(holder: Ship, held: Unit) -> bool:
    return is_ship(held) and held.side != holder.side and not why_unmanned(held)


def _resting(ship: Ship) -> list[int]:
    """A beam works once in a turn, and not for a quarter turn after it lets go."""
    battle, start = ship.battle, ship.battle.tick - ship.battle.now.impulse
    ticks = ship.readiness.beams
    return [tick for tick in ticks if tick > start or battle.within(tick, IMPULSES_AFTER_RELEASE)]


def free_beams(ship: Ship) -> int:
    holding = sum(link.holder == ship.name for link in ship.battle.links)
    return ship.left(Box.TRACTOR) - holding - len(_resting(ship))


def why_not_grab(ship: Ship, target: Unit, beams_used: int = 0) -> Bar | None:
    """From public facts alone."""
    battle = ship.battle
    if barred := why_no_beam(ship, target, "tractors", REACH):
        return barred
    if free_beams(ship) <= beams_used or ship.readiness.uncontrolled:
        return "tractors", f"{ship.name} has no tractor beam free, or no control box to work it."
    if target is ship or (isinstance(target, Seeker) and not target.is_drone):
        return "tractors", "A tractor holds another ship, a dock, a shuttle or a drone."
    if holder := battle.holder_of(target):
        return "towing", f"{holder.name} holds {target.name} already."
    if target.is_large and (battle.partner_of(ship) or battle.partner_of(target)):
        return "towing", "A ship or dock can be linked to only one other at a time."
    return None


def why_not(ship: Ship, target: Unit, grip: pb.Grip.ValueType, beams_used: int = 0) -> Bar | None:
    if grip == pb.GRIP_RELEASE:
        holds = link_between(ship.battle, ship.name, target.name)
        return None if holds else ("tractors", f"{ship.name} does not hold {target.name}.")
    if grip == pb.GRIP_BREAK_FREE:
        holder = ship.battle.holder_of(ship)
        if holder is not target or holder is None or not can_resist(holder, ship):
            return "auction", f"{ship.name} can break free only of an enemy that holds it."
        cost = 1
    elif barred := why_not_grab(ship, target, beams_used):
        return barred
    else:
        cost = grip_cost(ship, target)
    if tractor_energy(ship) < cost:
        return "tractors", f"That takes {ship.name} {cost} energy, from its form or its batteries."
    return None


def grab_options(ship: Ship, units: Sequence[Unit]) -> Iterator[pb.Grab]:
    for target in (each for each in units if ship.range_to(each) <= REACH and each is not ship):
        for grip in pb.Grip.values():
            if not why_not(ship, target, grip):
                yield pb.Grab(ship=ship.name, target=target.name, grip=grip)


def attach(battle: Battle, holder: Ship, held: Unit, grip: int) -> None:
    links = battle.edit_links()
    link = link_between(battle, holder.name, held.name) or links.add(
        holder=holder.name, held=held.name
    )
    link.grip = grip
    _pace_both(battle, holder.name, held.name)
    battle.tell(tractor_attached=pb.Dealing(ship=holder.name, target=held.name, number=grip))


def let_go(battle: Battle, holder: str, held: str, cause: str) -> None:
    """Of a link, or of a try at one. Either unit may have left play."""
    links = battle.edit_links()
    if link := link_between(battle, holder, held):
        links.remove(link)
    if holder in battle.board:
        ship = battle.ship(holder)
        # A link that lapses before the first impulse was last turn's use of its beam.
        released_at = battle.tick - (not battle.cursor.turn_begun)
        battle.readiness(ship).beams[:] = [*_resting(ship), released_at]
    _pace_both(battle, holder, held)
    battle.tell(tractor_failed=pb.Dealing(ship=holder, target=held, detail=cause))


def _pace_both(battle: Battle, *names: str) -> None:
    for unit in (battle.unit(name) for name in names if name in battle.board):
        if is_ship(unit):
            set_pace(battle, unit)


def _why_broken(battle: Battle, link: pb.Link, older: int) -> str:
    if link.holder not in battle.board or link.held not in battle.board:
        return "one of them has left play"
    holder, held = battle.ship(link.holder), battle.unit(link.held)
    worked = holder.readiness.fire_control and not holder.readiness.uncontrolled
    if older >= holder.left(Box.TRACTOR) or not worked or why_idle(holder):
        return "the tractor is out of action"
    if holder.is_in(pb.TERRAIN_NEBULA) or held.is_in(pb.TERRAIN_NEBULA):
        return "the nebula breaks it"
    return "they are too far apart" if holder.range_to(held) > REACH else ""


def check_links(battle: Battle) -> None:
    """A shuttle that is dragged at over twice its top speed is torn apart."""
    holders: list[str] = []
    for link in battle.links:
        holder, held = link.holder, link.held
        unit = battle.unit(held) if held in battle.board and holder in battle.board else None
        if isinstance(unit, Craft):
            ship = battle.ship(holder)
            if ship.helm.speed > 2 * top_speed(unit.looks, unit.looks.packs):
                harm_craft(battle, unit, {ship.seat: type_of(unit.looks).damage})
        if cause := _why_broken(battle, link, holders.count(holder)):
            let_go(battle, holder, held, cause)
        else:
            holders.append(holder)

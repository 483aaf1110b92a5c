"""Declaring activities: who is asked, what they are offered, and what is refused."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle_view import BattleView, Craft, Seeker, Ship, Unit
from starledger.domain.hex.energy.warfare import check_retuning, retuning_options
from starledger.domain.hex.equipment import labs, sphere_orders, switches, tractors, transporters
from starledger.domain.hex.movement.deceleration import check_deceleration, why_not_decelerate
from starledger.domain.hex.roster import Enemies, own_ships, own_vessels
from starledger.domain.hex.seekers.in_flight import (
    CONTROL_RANGE,
    can_reach,
    channels,
    channels_in_use,
)
from starledger.domain.hex.seekers.launching import (
    Launching,
    check_launch,
    launch_options,
    might_launch,
)
from starledger.domain.hex.ships.systems import Bar, require, why_captured
from starledger.domain.hex.shuttles import bay


@dataclass
class Activities:
    """Those that are declared, and legal."""

    switches: list[tuple[Ship, pb.Switch]] = field(default_factory=list)
    grabs: list[tuple[Ship, Unit, pb.Grip.ValueType]] = field(default_factory=list)
    probings: list[tuple[Ship, Unit, int]] = field(default_factory=list)
    handovers: list[tuple[Seeker | Craft, Ship | None]] = field(default_factory=list)
    launches: list[Launching] = field(default_factory=list)
    beamings: list[transporters.Beaming] = field(default_factory=list)
    landings: list[tuple[Craft, Ship]] = field(default_factory=list)
    sorties: list[bay.Sortie] = field(default_factory=list)
    decelerations: list[tuple[Ship, Sequence[int]]] = field(default_factory=list)
    retunings: list[tuple[Ship, pb.Retuning]] = field(default_factory=list)
    self_destructs: list[Ship] = field(default_factory=list)
    spheres: list[sphere_orders.Ordered] = field(default_factory=list)

    def add(self, other: "Activities") -> None:
        for kind, each in vars(self).items():
            each.extend(getattr(other, kind))


def might_act(battle: BattleView, seat: str) -> list[str]:
    """From public facts alone, the units that give a seat something to decide.

    With the full energy form, any ship can always at least drop a shield.
    """
    ships: Sequence[Ship] = battle.ships_of(seat)
    if battle.house.cadet_form and not battle.space.self_destruct_any_time:
        enemies = battle.enemies_of(seat)
        ships = [
            each
            for each in ships
            if not bay.why_bay_is_shut(each)
            or switches.has_packs(each)
            or might_launch(each, enemies)
            or sphere_orders.might_order(each)
        ]
    small = [*battle.craft, *(each for each in battle.seekers if each.is_drone)]
    return [unit.name for unit in (*ships, *small) if unit.seat == seat]


def _guided(battle: BattleView, seat: str) -> list[Seeker | Craft]:
    return [each for each in battle.small_units if each.seat == seat and each.payload.guide]


def _unknowns(battle: BattleView, seat: str) -> list[Unit]:
    side = battle.sides[seat]
    return [each for each in battle.small_units if each.side != side]


def _can_take_over(ship: Ship, drone: Unit, guiding: Counter[str]) -> bool:
    target = ship.battle.unit(drone.payload.target)
    return guiding[ship.name] < channels(ship) and can_reach(ship, drone, target)


def _why_not_self_destruct(ship: Ship) -> Bar | None:
    if not ship.battle.space.self_destruct_any_time:
        return "self-destruction", "Here a ship self-destructs only on its energy form."
    return ("capture", why_captured(ship)) if ship.is_captured else None


def offer_activity(battle: BattleView, seat: str, options: pb.HexOptions) -> None:
    ships, enemies = battle.ships_of(seat), battle.enemies_of(seat)
    flying = battle.craft_of(seat)
    guiding = channels_in_use(battle, seat)
    for drone in _guided(battle, seat):
        others = (ship for ship in ships if ship.name != drone.payload.guide)
        takers = (ship.name for ship in others if _can_take_over(ship, drone, guiding))
        options.handovers.add(seeker=drone.name, ships=takers)
    for vessel in (*ships, *flying):
        options.launches.extend(launch_options(vessel, enemies, guiding))
        options.switches.extend(switches.switch_options(vessel))
    options.landings.extend(bay.landing_options(ships, flying))
    options.decelerations.extend(each.name for each in ships if not why_not_decelerate(each))
    options.self_destructs.extend(each.name for each in ships if not _why_not_self_destruct(each))
    units, unknowns = battle.units, _unknowns(battle, seat)
    for ship in ships:
        options.craft_launches.extend(bay.sortie_options(ship, guiding))
        if ship.design.generators:
            options.spheres.extend(sphere_orders.sphere_options(ship))
        if not battle.house.cadet_form:
            options.grabs.extend(tractors.grab_options(ship, units))
            options.probings.extend(labs.probing_options(ship, unknowns))
            options.transports.extend(transporters.transport_options(ship))
            options.retunings.extend(retuning_options(ship))


def check_activity(battle: BattleView, seat: str, order: pb.Activity) -> Activities:
    """A seat's order is judged alone, since it could not know of anybody else's."""
    declared = Activities()
    if not order.ByteSize():
        return declared
    mine, guiding = own_ships(battle, seat), channels_in_use(battle, seat)
    declared.handovers += _check_handovers(battle, seat, order.handovers, guiding)
    _check_launches(battle, seat, order, guiding, declared)
    _check_bays(battle, seat, order, guiding, declared)
    _check_beams(battle, seat, order, declared)
    _check_switches(battle, seat, order, declared)
    for asked in order.spheres:
        ship = mine.find(asked.ship, "ship")
        declared.spheres.append(sphere_orders.check_sphere(ship, asked, declared.spheres))
    ships = mine.find_each([each.ship for each in order.decelerations], "decelerations")
    for ship, deceleration in zip(ships, order.decelerations, strict=True):
        check_deceleration(ship, deceleration.shields)
        declared.decelerations.append((ship, deceleration.shields))
    ships = mine.find_each([each.ship for each in order.retunings], "retunings")
    for ship, retuning in zip(ships, order.retunings, strict=True):
        check_retuning(ship, retuning)
        declared.retunings.append((ship, retuning))
    for ship in mine.find_each(order.self_destructs, "self_destructs"):
        require(_why_not_self_destruct(ship), "self_destructs")
        declared.self_destructs.append(ship)
    return declared


def _check_handovers(
    battle: BattleView, seat: str, asked: Sequence[pb.Handover], guiding: Counter[str]
) -> Iterator[tuple[Seeker | Craft, Ship | None]]:
    guided = NameLookup(_guided(battle, seat), f"a drone that {seat}'s ships guide")
    drones = guided.find_each([each.seeker for each in asked], "seeker")
    for drone, handover in zip(drones, asked, strict=True):
        ship = own_ships(battle, seat).find(handover.ship, "ship") if handover.ship else None
        guiding[drone.payload.guide] -= 1
        if ship and not _can_take_over(ship, drone, guiding):
            message = (
                f"To guide {drone.name}, {ship.name} needs a lock-on, a free channel, and both it "
                f"and its target within {CONTROL_RANGE} hexes."
            )
            raise illegal("control", "handovers", message)
        guiding[ship.name if ship else ""] += 1
        yield drone, ship


def _check_launches(
    battle: BattleView, seat: str, order: pb.Activity, guiding: Counter[str], declared: Activities
) -> None:
    mine, enemies = own_vessels(battle, seat), Enemies(battle, seat)
    for asked in order.launches:
        ship, target = mine.find(asked.ship, "ship"), enemies.find(asked.target, "target")
        declared.launches.append(check_launch(ship, target, asked, guiding, declared.launches))


def _check_bays(
    battle: BattleView, seat: str, order: pb.Activity, guiding: Counter[str], declared: Activities
) -> None:
    uses: list[pb.Landing | pb.CraftLaunch] = [*order.landings, *order.craft_launches]
    ships = own_ships(battle, seat).find_each([each.ship for each in uses], "ship")
    mine = NameLookup(battle.craft_of(seat), f"one of {seat}'s craft")
    for craft, ship in zip(
        mine.find_each([x.craft for x in order.landings], "craft"), ships, strict=False
    ):
        require(bay.why_not_land(craft, ship), "landings")
        declared.landings.append((craft, ship))
    for ship, asked in zip(ships[len(order.landings) :], order.craft_launches, strict=True):
        declared.sorties.append(bay.check_sortie(ship, asked, guiding))


def _check_beams(battle: BattleView, seat: str, order: pb.Activity, declared: Activities) -> None:
    mine = own_ships(battle, seat)
    for grab in order.grabs:
        ship = mine.find(grab.ship, "ship")
        target = NameLookup(battle.units, "on the map").find(grab.target, "target")
        if grab.grip not in pb.Grip.values() or any(
            each[:2] == (ship, target) for each in declared.grabs
        ):
            message = "A ship attaches to a unit, releases it or breaks free of it, once."
            raise illegal("tractors", "grabs", message)
        used = sum(each[0] is ship and not each[2] for each in declared.grabs)
        require(tractors.why_not(ship, target, grab.grip, used), "grabs")
        declared.grabs.append((ship, target, grab.grip))
    for probing in order.probings:
        ship = mine.find(probing.ship, "ship")
        unknowns = NameLookup(_unknowns(battle, seat), "an enemy seeking weapon or shuttle")
        target = unknowns.find(probing.target, "target")
        tried = [used for each, _, used in declared.probings if each is ship]
        require(
            labs.why_not_probe(ship, target, probing.labs, sum(tried), tried.count(0)), "probings"
        )
        declared.probings.append((ship, target, probing.labs))
    for asked in order.transports:
        ship, other = (
            mine.find(asked.ship, "ship"),
            NameLookup(battle.ships, "a ship").find(asked.target, "target"),
        )
        declared.beamings.append(
            transporters.check_transport(ship, other, asked, declared.beamings)
        )


def _check_switches(
    battle: BattleView, seat: str, order: pb.Activity, declared: Activities
) -> None:
    seen = set()
    for switch in order.switches:
        ship = own_vessels(battle, seat).find(switch.ship, "ship")
        switches.check_switch(ship, switch)
        if (
            key := (ship, switch.system, switch.shield * (switch.system == pb.SYSTEM_SHIELD))
        ) in seen:
            raise illegal("orders", "switches", f"{ship.name} switches the same thing twice.")
        seen.add(key)
        declared.switches.append((ship, switch))

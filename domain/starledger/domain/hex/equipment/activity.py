"""The step between movement and fire. Everybody's activities are declared together."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.hex.aftermath import clear_up
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import is_ship
from starledger.domain.hex.damage.explosions import explode
from starledger.domain.hex.energy.warfare import retune
from starledger.domain.hex.equipment.activity_orders import Activities, check_activity
from starledger.domain.hex.equipment.labs import probe
from starledger.domain.hex.equipment.sphere_orders import work_generators
from starledger.domain.hex.equipment.switches import throw_switch
from starledger.domain.hex.equipment.tractor_auctions import challenge
from starledger.domain.hex.equipment.tractors import let_go, link_between
from starledger.domain.hex.equipment.transporters import beam
from starledger.domain.hex.movement.deceleration import announce_deceleration
from starledger.domain.hex.seekers.in_flight import lose_chaser
from starledger.domain.hex.seekers.launching import launch
from starledger.domain.hex.shuttles.bay import land_craft, launch_craft, why_not_land
from starledger.domain.hex.shuttles.scatter_packs import open_scatter_packs


def act(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    """Each was legal when it was declared, but another may since have taken its object away."""
    declared, any_craft = Activities(), bool(battle.craft)
    for seat in (seat for seat in battle.sides if seat in orders):
        declared.add(check_activity(battle, seat, orders[seat].activity))
    for ship, target, labs in declared.probings:
        if target.in_play:
            probe(battle, ship, target, labs)
    _seeking_weapons(battle, declared)
    _people_and_craft(battle, declared)
    _tractors(battle, declared)
    for ship, switch in declared.switches:
        if ship.in_play and switch.system != pb.SYSTEM_SHIELD:
            throw_switch(battle, ship, switch)
    for ship, retuning in declared.retunings:
        if ship.in_play:
            retune(battle, ship, retuning)
    for ship, shields in declared.decelerations:
        announce_deceleration(battle, ship, shields)
    explode(battle, on_purpose=declared.self_destructs)
    if declared != Activities() or any_craft:
        clear_up(battle)
    work_generators(battle, declared.spheres)


def _seeking_weapons(battle: Battle, declared: Activities) -> None:
    for drone, guide in declared.handovers:
        if guide:
            battle.payload(drone).guide = guide.name
        else:
            lose_chaser(battle, drone, "goes inert")
    for launching in declared.launches:
        launch(battle, launching)
    open_scatter_packs(battle)


def _people_and_craft(battle: Battle, declared: Activities) -> None:
    for ship, switch in declared.switches:
        if switch.system == pb.SYSTEM_SHIELD:
            throw_switch(battle, ship, switch)
    for beaming in declared.beamings:
        beam(battle, beaming)
    for craft, ship in declared.landings:
        if why_not_land(craft, ship):
            battle.thwart(ship, f"land {craft.name}, for it has just been raided")
        else:
            land_craft(battle, craft, ship)
    for sortie in declared.sorties:
        if sortie.shuttle in sortie.ship.stores.shuttles:
            launch_craft(battle, sortie)
        else:
            battle.thwart(sortie.ship, f"launch {sortie.shuttle.name}, for it has just been raided")


def _tractors(battle: Battle, declared: Activities) -> None:
    for ship, target, grip in sorted(declared.grabs, key=lambda grab: grab[2] != pb.GRIP_RELEASE):
        if grip == pb.GRIP_RELEASE:
            let_go(battle, ship.name, target.name, "it is released")
        elif grip != pb.GRIP_BREAK_FREE and target.in_play:
            challenge(battle, ship, target)
        elif is_ship(target) and link_between(battle, target.name, ship.name):
            challenge(battle, target, ship)

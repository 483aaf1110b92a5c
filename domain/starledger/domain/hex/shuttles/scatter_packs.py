"""A scatter-pack opens into drones."""

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import DRONE
from starledger.domain.hex.seekers.launching import checked_facing, put_in_flight
from starledger.domain.hex.ships.weapon_kinds import DRONES
from starledger.domain.hex.shuttles.craft import lose_craft
from starledger.domain.hex.shuttles.weasels import quarry_of

IMPULSES_TO_OPEN = 8


def open_scatter_packs(battle: Battle) -> None:
    """Each drone then needs a channel of its own, or goes inert."""
    for pack in battle.craft:
        payload = pack.payload
        if not payload.drones or battle.within(pack.looks.launched_at, IMPULSES_TO_OPEN):
            continue
        if pack.range_to(quarry := quarry_of(pack)) > payload.trigger:
            continue
        for drone in payload.drones:
            guide = "" if DRONES[drone].self_guiding else payload.guide
            load = pb.Payload(target=payload.target, drone=drone, guide=guide)
            looks = pb.Seeker(kind=DRONE, ship=pack.looks.ship)
            put_in_flight(battle, pack, checked_facing(pack, quarry, ""), looks, load)
        lose_craft(battle, pack, "was a scatter-pack, and has opened")

"""Whatever cannot go on, after something has changed."""

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.damage.explosions import explode
from starledger.domain.hex.equipment.sphere_orders import check_spheres
from starledger.domain.hex.equipment.tractors import check_links
from starledger.domain.hex.fire.pulses import check_pulses
from starledger.domain.hex.seekers.in_flight import drop_strays
from starledger.domain.hex.shuttles.weasels import check_weasels


def clear_up(battle: Battle) -> None:
    explode(battle)
    check_spheres(battle)
    check_weasels(battle)
    drop_strays(battle)
    check_pulses(battle)
    check_links(battle)

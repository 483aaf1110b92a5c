"""Whatever cannot go on, after something has changed."""

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.explosions import explode
from starledger.domain.hex.seekers import drop_strays
from starledger.domain.hex.tractors import check_links
from starledger.domain.hex.weasels import check_weasels


def clear_up(battle: Battle) -> None:
    explode(battle)
    check_weasels(battle)
    drop_strays(battle)
    check_links(battle)

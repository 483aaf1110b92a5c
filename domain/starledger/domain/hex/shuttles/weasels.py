"""Wild weasels: shuttles that draw seeking weapons away from their ship."""

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Ship, Unit
from starledger.domain.hex.fire.charts import column
from starledger.domain.hex.seekers.in_flight import CONTROL_RANGE, lose_chaser
from starledger.domain.hex.shuttles.craft import lose_craft

TOP_SPEED = 4
"""Of the ship."""
IMPULSES_AS_A_WRECK = 4
# By the damage that the weasel takes, what each unit in its hex does.
SPLASH = {2: 0, 4: 1, 6: 2, 10: 3, 18: 4, 28: 5, 40: 6, 55: 7, 75: 8, 95: 9}
BIGGEST_SPLASH = 10


def quarry_of(chaser: Unit) -> Unit:
    """What a seeking weapon or shuttle really chases."""
    battle, target = chaser.battle, chaser.payload.target
    return battle.weasels.get(target) or battle.unit(target)


def splash(damage: int) -> int:
    found = column(SPLASH, damage)
    return BIGGEST_SPLASH if found is None else found


def void_weasel(battle: Battle, ship: Ship, deed: str) -> None:
    """The weapons that were chasing it return to the ship."""
    if weasel := battle.weasels.get(ship.name):
        lose_craft(battle, weasel, f"is voided, for {ship.name} {deed}")


def _giveaway(ship: Ship, weasel: Craft) -> str:
    linked = any(ship.name in (link.holder, link.held) for link in ship.battle.links)
    giveaways = {
        f"is faster than {TOP_SPEED}": ship.helm.speed > TOP_SPEED,
        "has its fire control on": ship.readiness.fire_control,
        "is in a tractor link": linked,
        "is too far away": ship.range_to(weasel) > CONTROL_RANGE,
        "is captured": ship.seat != weasel.seat,
    }
    return next((deed for deed, is_so in giveaways.items() if is_so), "")


def check_weasels(battle: Battle) -> None:
    for name, weasel in battle.weasels.items():
        wrecked_at = weasel.looks.wrecked_at
        if name not in battle.board:
            lose_craft(battle, weasel, "has lost its ship")
        elif deed := _giveaway(battle.ship(name), weasel):
            void_weasel(battle, battle.ship(name), deed)
        elif wrecked_at and battle.tick > wrecked_at + battle.house.scaled(IMPULSES_AS_A_WRECK):
            for chaser in battle.chasers:
                if chaser.payload.target == name:
                    lose_chaser(battle, chaser, "follows the wreck of a weasel")
            lose_craft(battle, weasel, "falls silent")

"""Breakdowns, from a high energy turn or from braking too hard."""

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.internals import Volley, allocate_volleys
from starledger.domain.hex.damage.losses import destroy
from starledger.domain.hex.movement.speed import IMPULSES_STOPPED, stop
from starledger.domain.hex.ships.boxes import WARP
from starledger.domain.hex.space.map import LETTERS

FIRST_HET_BONUS = 2
WARP_LOST_ONE_IN = 5
INTERNALS = 2


def is_broken_down(ship: Ship) -> bool:
    since = ship.battle.tick - ship.helm.broke_down_at
    return ship.helm.broke_down_at > 0 and since <= ship.battle.house.scaled(IMPULSES_STOPPED)


def breaks_down_on(ship: Ship) -> int | None:
    """The lowest roll that fails its next high energy turn. None if it needs no roll."""
    helm, design = ship.helm, ship.design
    rating = design.sheet.breakdown - helm.breakdowns
    if ship.damage.crippled and ship.battle.house.book_details:  # C6.522
        return rating
    if design.is_pf:
        return rating if helm.hets else None
    lucky_hets = 2 if ship.is_nimble else 1
    return rating + (FIRST_HET_BONUS if helm.hets < lucky_hets else 0)


def survives_het(battle: Battle, ship: Ship) -> bool:
    least = breaks_down_on(ship)
    return least is None or battle.roll() < least


def break_down(battle: Battle, ship: Ship) -> None:
    """It stops at once. The damage comes with the rest of the impulse's movement damage."""
    stop(battle, ship)
    stores = battle.stores(ship)
    stores.hets, stores.warp_tacs, stores.impulse_tac = 0, 0, False
    helm = battle.helm(ship)
    helm.facing = LETTERS[battle.roll() - 1]
    helm.broke_down_at = battle.tick
    helm.breakdowns += 1
    battle.tell(broke_down=pb.Pivot(ship=ship.name, facing=helm.facing))


def damage_from_breakdowns(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.helm.broke_down_at != battle.tick:
            continue
        damage = battle.damage(ship)
        damage.crew += (ship.design.sheet.crew - damage.crew) // 3
        engines, lost = {engine: ship.left(engine) for engine in WARP}, list[str]()
        for _ in range(ship.left(*WARP) // WARP_LOST_ONE_IN):
            working = (engine for engine in WARP if engines[engine] > lost.count(engine))
            lost.append(min(working, key=lambda engine: (lost.count(engine), -engines[engine])))
        destroy(battle, ship, lost)
        allocate_volleys(battle, [Volley(ship, internals=INTERNALS, from_within=True)])

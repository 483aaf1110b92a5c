"""Tactical manoeuvres: turning on the spot."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import listed
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.energy.batteries import Reserve, spend_reserve
from starledger.domain.hex.movement.breakdown import is_broken_down
from starledger.domain.hex.movement.entering_hexes import report_place
from starledger.domain.hex.movement.steering import COURSES, STRAIGHT, TURNS
from starledger.domain.hex.space.map import LETTERS

EARNED_ON = (2, 8, 16, 24)


def might_tac(ship: Ship) -> bool:
    """From public facts alone. On the Cadet form there is only the free one."""
    battle = ship.battle
    first = battle.house.turn_length if battle.house.cadet_form else 2
    return battle.now.impulse >= first and not ship.helm.speed and not is_broken_down(ship)


def _source(ship: Ship) -> str:
    """What would pay for one now, if anything. Only one warp manoeuvre can be saved up."""
    battle, stores = ship.battle, ship.stores
    if stores.free_tac and battle.now.impulse == battle.house.turn_length:
        return "free"
    last = stores.warp_tac_at - (battle.tick - battle.now.impulse)
    earned = any(last < battle.house.scaled(each) <= battle.now.impulse for each in EARNED_ON)
    if earned and stores.warp_tacs:
        return "warp"
    if stores.impulse_tac:
        return "impulse"
    return "reserve" if earned and Reserve.of(ship).warp >= ship.design.move_cost else ""


def tac_options(ship: Ship) -> Iterator[pb.MoveOption]:
    for steer in (STRAIGHT, *(TURNS if _source(ship) else ())):
        manoeuvre = pb.Manoeuvre(ship=ship.name, steer=steer)
        yield pb.MoveOption(manoeuvre=manoeuvre, hex=ship.helm.hex, facing=_facing(ship, steer))


def _facing(ship: Ship, steer: pb.Steer.ValueType) -> str:
    return LETTERS[(ship.facing + COURSES[steer].before) % 6]


def check_tacs(battle: BattleView, seat: str, order: pb.Movement) -> dict[str, pb.Steer.ValueType]:
    stopped = NameLookup(filter(might_tac, battle.ships_of(seat)), "stopped and able to turn")
    ships = stopped.find_each([manoeuvre.ship for manoeuvre in order.manoeuvres], "ship")
    turns = {}
    for ship, manoeuvre in zip(ships, order.manoeuvres, strict=True):
        if manoeuvre.het or manoeuvre.then or manoeuvre.steer not in (STRAIGHT, *TURNS):
            raise illegal("tac", "steer", "A tactical manoeuvre is one hexside, left or right.")
        if manoeuvre.steer == STRAIGHT:
            continue
        if not _source(ship):
            earned = listed([str(battle.house.scaled(each)) for each in EARNED_ON])
            message = (
                f"{ship.name} has no tactical manoeuvre to make now. Each is paid for on the "
                f"energy form or by reserve warp, and warp ones are earned on impulses {earned}."
            )
            raise illegal("tac", "steer", message)
        turns[ship.name] = manoeuvre.steer
    return turns


def make_tacs(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    turns: dict[str, pb.Steer.ValueType] = {}
    for seat, order in orders.items():
        turns |= check_tacs(battle, seat, order.move)
    for ship in (ship for ship in battle.ships if ship.name in turns):
        source = _source(ship)
        if source == "reserve":
            spend_reserve(battle, ship, ship.design.move_cost, "a tactical manoeuvre", warp=True)
        stores = battle.stores(ship)
        stores.warp_tacs -= source == "warp"
        stores.impulse_tac &= source != "impulse"
        if source in ("warp", "reserve"):
            stores.warp_tac_at = battle.tick
        facing = battle.helm(ship).facing = _facing(ship, turns[ship.name])
        battle.tell(tac=pb.Pivot(ship=ship.name, facing=facing))
        report_place(battle, ship)

"""Casting web. It is always free-standing."""

from collections.abc import Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.fire.shots import web_power
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import require, why_not_in_nebula
from starledger.domain.hex.space.map import DIRECTIONS, HEXES, Hex, off_the_bow

LONGEST_WEB = 5
STRONGEST_WEB = 35
STRENGTH_PER_POWER = 10
IMPULSES_TO_SET, IMPULSES_SOLID = 4, 16
REACH = 30


class Casting(NamedTuple):
    """One legal cast."""

    weapon: Weapon
    hexes: Sequence[Hex]
    strength: int


def cast_range(energy: int) -> int:
    return max(distance for distance in range(REACH + 1) if web_power(energy, distance) > 0)


def _bears(ship: Ship, weapon: Weapon, place: Hex) -> bool:
    return place != ship.hex and off_the_bow(ship.hex.bearing_to(place), ship.facing) in weapon.arc


def check_cast(ship: Ship, weapon: Weapon, energy: int, asked: pb.WebCast) -> Casting:
    require(why_not_in_nebula(ship, "web"), "ship")
    length, direction = asked.length or 1, DIRECTIONS.get(asked.direction.upper() or "A")
    if asked.hex not in HEXES or direction is None or not 1 <= length <= LONGEST_WEB:
        message = (
            f"A web starts in a hex of the map, and runs 1 to {LONGEST_WEB} hexes toward A to F."
        )
        raise illegal("web", "webs", message)
    hexes = [HEXES[asked.hex].step(direction, hexes) for hexes in range(length)]
    distance = max(ship.hex.range_to(place) for place in hexes)
    if distance > cast_range(energy) or not all(p.label and _bears(ship, weapon, p) for p in hexes):
        message = (
            f"All of the web must be on the map, in the {weapon.mount.arc} arc of {ship.name}'s "
            f"{weapon.name}, and at range 1 to {cast_range(energy)}."
        )
        raise illegal("web", "hex", message)
    strength = STRENGTH_PER_POWER * web_power(energy, distance) // length
    return Casting(weapon, hexes, min(STRONGEST_WEB, strength))


def web_option(ship: Ship, weapon: Weapon, energy: int) -> pb.WebOption | None:
    places = (ship.hex.step(ship.facing + side) for side in (0, 1, -1, 2, -2, 3))
    place = next((each for each in places if each.label and _bears(ship, weapon, each)), None)
    if place is None or why_not_in_nebula(ship, "web"):
        return None
    cast = pb.WebCast(ship=ship.name, weapon=weapon.name, hex=place.label, direction="A", length=1)
    return pb.WebOption(cast=cast, energy=energy, range=cast_range(energy))


def cast_web(battle: Battle, ship: Ship, casting: Casting) -> None:
    name, solid_at = battle.new_name("web"), battle.tick + battle.house.scaled(IMPULSES_TO_SET)
    web = pb.Web(
        ship=ship.name,
        navy=ship.design.sheet.navy,
        hexes=[place.label for place in casting.hexes],
        strength=casting.strength,
        solid_at=solid_at,
        gone_at=solid_at + battle.house.scaled(IMPULSES_SOLID),
    )
    battle.umpire.put(name, web)
    where = f"in {' '.join(web.hexes)}, solid from {battle.house.time(solid_at)}"
    battle.tell(web_cast=pb.Dealing(ship=ship.name, target=name, number=web.strength, detail=where))


def clear_webs(battle: Battle) -> None:
    for name, web in list(battle.board.parts(pb.Web).items()):
        if web.gone_at <= battle.tick:
            battle.umpire.remove(name)
            battle.tell(web_gone=pb.Dealing(target=name))

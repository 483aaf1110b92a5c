"""Finding the units that an order names."""

from typing import TypeVar

from starledger.domain.game.refusal import illegal
from starledger.domain.game.roster import Roster
from starledger.domain.game.words import fold
from starledger.domain.hex.field import Field, Ship, Unit

AnyUnit = TypeVar("AnyUnit", bound=Unit)


def own_ships(field: Field, seat: str) -> Roster[Ship]:
    return Roster(field.ships_of(seat), f"one of {seat}'s ships")


def own_vessels(field: Field, seat: str) -> Roster[Ship]:
    return Roster((each for each in field.vessels if each.seat == seat), f"one of {seat}'s ships")


def find_enemy(field: Field, enemies: Roster[AnyUnit], name: str) -> AnyUnit:
    for dock in field.docks:
        if fold(dock.name) == fold(name[:200]):
            raise illegal("docks", "target", f"Nothing can harm {dock.name}. It can only be towed.")
    return enemies.find(name, "target")

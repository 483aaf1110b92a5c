"""Finding the units that an order names."""

from starledger.common.refusal import illegal
from starledger.common.words import fold
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.field import Field, Seeker, Ship


def own_ships(field: Field, seat: str) -> NameLookup[Ship]:
    return NameLookup(field.ships_of(seat), f"one of {seat}'s ships")


def own_vessels(field: Field, seat: str) -> NameLookup[Ship]:
    return NameLookup(field.vessels_of(seat), f"one of {seat}'s ships")


class Enemies(NameLookup[Ship | Seeker]):
    """A dock is not one, and whoever names it is told why."""

    def __init__(self, field: Field, seat: str) -> None:
        super().__init__(field.enemies_of(seat), "an enemy in play")
        self._docks = field.docks

    def find(self, name: str, field: str) -> Ship | Seeker:
        for dock in self._docks:
            if fold(dock.name) == fold(name[:200]):
                message = f"Nothing can harm {dock.name}. It can only be towed."
                raise illegal("docks", field, message)
        return super().find(name, field)

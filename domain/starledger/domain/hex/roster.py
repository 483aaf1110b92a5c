"""Finding the units that an order names."""

from starledger.common.refusal import illegal
from starledger.common.words import fold
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle_view import BattleView, Seeker, Ship


def own_ships(battle: BattleView, seat: str) -> NameLookup[Ship]:
    return NameLookup(battle.ships_of(seat), f"one of {seat}'s ships")


def own_vessels(battle: BattleView, seat: str) -> NameLookup[Ship]:
    return NameLookup(battle.vessels_of(seat), f"one of {seat}'s ships")


class Enemies(NameLookup[Ship | Seeker]):
    """A dock is not one, and whoever names it is told why."""

    def __init__(self, battle: BattleView, seat: str) -> None:
        super().__init__(battle.enemies_of(seat), "an enemy in play")
        self._docks = battle.docks

    def find(self, name: str, field: str) -> Ship | Seeker:
        for dock in self._docks:
            if fold(dock.name) == fold(name[:200]):
                message = f"Nothing can harm {dock.name}. It can only be towed."
                raise illegal("docks", field, message)
        return super().find(name, field)

"""Naming a hex game's ships and weapons in an order."""

from collections.abc import Sequence
from functools import cached_property

from starledger.cli.drafting import Drafting
from starledger.cli.parse import notation
from starledger.cli.systems.hex import battlefield
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import fold, listed
from starledger.domain.hex.field import Field, is_ship
from starledger.domain.hex.ships.weapon_groups import group


class HexDrafting(Drafting):
    @cached_property
    def field(self) -> Field:
        return battlefield.field_of(self.seat.view)

    @property
    def ships(self) -> list[str]:
        """Those that the prompt is about, with its shuttles and fighters."""
        names = {ship.name for ship in self.field.vessels}
        return [unit for unit in self.asked.prompt.units if unit in names]

    def kinds(self, ship: str) -> dict[str, str]:
        return {name: each.kind for name, each in self.field.ship(ship).design.weapons.items()}

    def ship(self, name: str = "") -> str:
        """A shuttle or a fighter must be named, if the prompt is about a real ship too."""
        found = [each for each in self.ships if not name or fold(each) == fold(name)]
        found = [each for each in found if is_ship(self.field.ship(each))] or found
        if len(found) == 1:
            return found[0]
        if found:
            raise bad_value("ship", f"Say which ship: {listed(found, 'or')}.")
        about = listed(self.asked.prompt.units)
        message = f"Prompt {self.order.prompt} is about {about}"
        raise bad_value("ship", f'{message}, not "{name[:40]}".' if name else f"{message}.")

    def ship_and_rest(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        named = words and fold(words[0]) in (fold(ship.name) for ship in self.field.vessels)
        return (self.ship(words[0]), words[1:]) if named else (self.ship(), words)

    def ship_and_weapons(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        ship, weapons = self.ship_and_rest(words)
        if not weapons:
            raise bad_value("weapons", f'Say which of {ship}\'s weapons, or "all".')
        return ship, weapons

    def weapons(
        self, ship: str, words: Sequence[str], able: Sequence[str], doing: str
    ) -> list[str]:
        """A word for several weapons stands for those of them that are `able`."""
        weapons: list[str] = []
        for word in notation.items(words):
            if (covered := group(word, self.kinds(ship))) is None:
                weapons.append(fold(word))
            elif found := [each for each in able if each in covered]:
                weapons += [each for each in found if each not in weapons]
            else:
                raise impossible("weapons", f'No weapon among "{word}" can {doing} now.')
        return weapons

    def unit(self, typed: str) -> str:
        return next((each for each in self.field.helms if fold(each) == fold(typed)), typed)

"""Naming a Full Thrust game's ships, systems and places in an order."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from starledger.cli.drafting import Drafting
from starledger.cli.parse import notation
from starledger.cli.systems.thrust.battlefield import Battlefield
from starledger.common.refusal import bad_value, impossible
from starledger.common.unit_names import squeezed
from starledger.common.words import fold, listed

ALL = "all"


class ThrustDrafting(Drafting):
    @cached_property
    def field(self) -> Battlefield:
        return Battlefield(self.seat.view)

    def unit(self, typed: str) -> str:
        return self.field.spelled(typed)

    def own(self, typed: str = "", able: Iterable[str] = ()) -> str:
        """It need not be named if only one is `able`, or else only one is asked about."""
        if typed:
            return self.field.find(typed).name
        choices = list(dict.fromkeys(able)) or self.asked.prompt.units[:]
        if len(choices) > 1:
            raise bad_value("ship", f"Say which: {listed(choices, 'or')}.")
        return choices[0]

    def own_and_rest(self, words: Sequence[str] | None) -> tuple[str, Sequence[str]]:
        name, rest = self.field.leading_unit(words or ())
        return self.own(name), rest

    def systems(
        self, ship: str, words: Sequence[str], able: Sequence[str], doing: str
    ) -> list[str]:
        """A kind, such as "beams", or "all" stands for those of them that are `able`."""
        fitted, names = self.field[ship].design.systems, list[str]()
        for word in notation.items(words):
            kinds = {fold(word), fold(word).removesuffix("s"), fold(word).removesuffix("es")}
            covered = {each.name for each in fitted if kinds & {ALL, each.kind}}
            named = [e.name for e in fitted if squeezed(e.name) == squeezed(word)]
            if len(named) == 1 or not (covered or fold(word) == ALL):
                names += named if len(named) == 1 else [word]
            elif found := [each for each in able if each in covered]:
                names += found
            else:
                raise impossible("weapons", f'Nothing among {ship}\'s "{word}" can {doing} now.')
        return list(dict.fromkeys(names))

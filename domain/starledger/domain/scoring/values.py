"""A scenario's own numbers, as one game has them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb

Amount = Decimal | int


def _amount(text: str) -> Amount:
    """Whole numbers are quicker to work with."""
    return Decimal(text) if "." in text else int(text)


def whole(amount: Amount) -> int:
    """For a working's field, which cannot hold a fraction. `Award.values` has that."""
    return amount if isinstance(amount, int) else 0


def value_in(award: pb.Award, name: str, usual: Amount) -> Amount:
    return _amount(award.values[name]) if name in award.values else usual


def usual_values(offered: Sequence[pb.Ruling]) -> dict[str, Amount]:
    return {each.name: _amount(each.options[0].value) for each in offered}


class Values(dict[str, Amount]):
    def __init__(self, usual: Mapping[str, Amount], rulings: Mapping[str, str]) -> None:
        self._changed = {name: rulings[name] for name in usual if name in rulings}
        super().__init__(usual)
        self.update({name: _amount(text) for name, text in self._changed.items()})

    def cited(self, award: pb.Award, *names: str) -> pb.Award:
        """The award, which now shows any of these that the game has changed."""
        for name in names if self._changed else ():
            if name in self._changed:
                award.values[name] = self._changed[name]
        return award

"""An energy form that is filled in a line at a time, and is legal at every step."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.drafts import fastest
from starledger.domain.hex.energy.form import add_up, life_support, output


class Worksheet:
    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        self.form = pb.EnergyForm(
            ship=ship.name, fire_control_off=True, shields=pb.SHIELD_LEVEL_OFF
        )
        self._used = life_support(ship)

    @property
    def spare(self) -> Energy:
        """Without the batteries."""
        return max(NONE, output(self.ship, self.form.doubled[:]) - self._used)

    def write(self, *, batteries: bool = False, **lines: object) -> bool:
        """Replace these lines, if the ship can then pay. Returns whether it can."""
        trial = copied(self.form)
        for name, value in lines.items():
            if isinstance(value, list):
                del getattr(trial, name)[:]
                getattr(trial, name).extend(value)
            else:
                setattr(trial, name, value)
        try:
            budget = add_up(self.ship, trial)
        except Refusal:
            return False
        used = budget.used
        if affordable := batteries or not budget.drawn or used <= self._used:
            self.form, self._used = trial, used
        return affordable

    def arm(self, wanted: Sequence[pb.Arming], *, batteries: bool = False) -> None:
        """As many as can be paid for, in order. Each replaces what its weapon had."""
        if wanted and not self._arm_all(wanted, batteries) and len(wanted) > 1:
            for arming in wanted:
                self._arm_all([arming], batteries)

    def _arm_all(self, wanted: Sequence[pb.Arming], batteries: bool) -> bool:
        arming = {each.weapon: each for each in (*self.form.arming, *wanted)}
        return self.write(arming=list(arming.values()), batteries=batteries)

    def top_speed(self, most: int, *, batteries: bool = False) -> int:
        """The highest that it could pay for, on top of the other lines."""
        return fastest(self.ship, self.form, most, batteries=batteries)

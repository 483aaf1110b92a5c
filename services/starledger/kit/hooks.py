"""A package's part in a refereed hex game.

Its hooks are called only between steps, when nothing is half done, so whatever they do is safe.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.happenings import filled_in
from starledger.domain.game.state.board import ITSELF
from starledger.domain.hex import battle as hex_battle
from starledger.domain.hex.aftermath import clear_up
from starledger.domain.hex.damage.internals import Volley, allocate_volleys
from starledger.domain.scenarios.fleet_battle.arena import OpenSpace
from starledger.domain.scoring.values import Values
from starledger.kit.board import Board, Ship, on_the_map
from starledger.kit.faults import guarded


class Battle(Board):
    """The board, and what a hook can do to it. All of that goes into the record."""

    def __init__(
        self, battle: hex_battle.Battle, forms: Mapping[str, pb.HappeningForm], values: Values
    ) -> None:
        super().__init__(battle, {})
        self._battle, self._forms, self._values = battle, forms, values

    @property
    def notes(self) -> Mapping[str, str]:
        """The scorer's, as the last report left them."""
        return dict(self._battle.umpire.game.card.notes)

    def value(self, name: str) -> Decimal:
        return Decimal(self._values[name])

    def roll(self, dice: int = 1, sides: int = 6) -> int:
        """The sum of some of the game's dice, which anybody can check afterwards."""
        return self._battle.roll(dice, sides)

    def report(self, happening: str, **fields: str | int) -> None:
        """Record one of the scenario's own happenings. If its scorer refuses, it is set aside."""
        self._battle.umpire.report(filled_in(self._forms[happening], fields))

    def fill(self, hexes: Iterable[str], terrain: pb.Terrain.ValueType) -> None:
        if not terrain or terrain not in pb.Terrain.values():
            raise ValueError(f"There is no terrain {terrain!r}.")
        labels = sorted({on_the_map(each).label for each in hexes})
        self._battle.umpire.edit(ITSELF, pb.Space).zones.add(terrain=terrain, hexes=labels)
        vars(self._battle).pop("terrain", None)

    def damage(self, ship: Ship, internals: int) -> None:
        """By nobody, and past its shields. It may explode, and take others with it."""
        if internals > 0 and ship.name in self._battle.board:
            allocate_volleys(self._battle, [Volley(self._battle.ship(ship.name), 0, internals, {})])
            clear_up(self._battle)

    def disengage(self, ship: Ship) -> None:
        """Take it off the map unharmed."""
        if ship.name in self._battle.board:
            self._battle.arena.disengage(self._battle, self._battle.ship(ship.name))
            clear_up(self._battle)


class Hooks:
    """Override those that you need. One object serves all games, so it must remember nothing."""

    def begin(self, battle: Battle) -> None:
        """The ships are in their places."""

    def impulse_ends(self, battle: Battle) -> None:
        """All have moved and fired."""

    def turn_ends(self, battle: Battle) -> None:
        """After its last impulse."""

    def why_over(self, battle: Battle) -> str:
        """A sentence, if the game is over. It is asked at any time, and must only look."""
        return ""


class HookedSpace(OpenSpace):
    """A fleet battle's arena, which calls the hooks that go with the game's scorer."""

    def __init__(
        self,
        title: str,
        hooks: Mapping[int, Hooks],
        forms: Mapping[str, pb.HappeningForm],
        values: Values,
    ) -> None:
        self._title, self._versions, self._forms, self._values = title, hooks, forms, values

    def _call(self, name: str, battle: hex_battle.Battle) -> object:
        """Even a refusal is a fault here. A player could take one for an answer to their order."""
        hook = getattr(self._versions[battle.umpire.game.created.scorer_version], name)
        shown = Battle(battle, self._forms, self._values)
        return guarded(hook, f"The hook {name} of {self._title}")(shown)

    def deploy(
        self, battle: hex_battle.Battle, start: pb.Start, musters: Sequence[pb.Muster]
    ) -> None:
        super().deploy(battle, start, musters)
        self._call("begin", battle)

    def impulse_ends(self, battle: hex_battle.Battle) -> None:
        self._call("impulse_ends", battle)

    def turn_ends(self, battle: hex_battle.Battle) -> None:
        self._call("turn_ends", battle)

    def why_over(self, battle: hex_battle.Battle) -> str:
        return str(self._call("why_over", battle) or super().why_over(battle))

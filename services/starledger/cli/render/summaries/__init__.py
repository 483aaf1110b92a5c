"""What became of each ship in a simulation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from starledger.app.offline.simulation import Debrief, Entrant
from starledger.cli.render.summaries import battles, salvage


class Telling(NamedTuple):
    show: Callable[[Sequence[Entrant], Debrief], None]
    ships: Callable[[Debrief], list[dict[str, object]]]
    """For JSON."""


_BATTLE = Telling(battles.show, battles.ships)
DEBRIEFS = {
    "spring-cleaning": _BATTLE,
    "fleet-battle": _BATTLE,
    "grave-yard": Telling(salvage.show, salvage.ships),
}

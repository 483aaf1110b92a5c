"""A game's public record, which is read as a stream."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from starledger import v1 as pb
from starledger.domain.game.contracts.hindsight import Hindsight
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game


@dataclass(frozen=True)
class Record:
    """A game and its commits. No envelope is in it, so nothing made of it can hold a secret."""

    game: Game
    scenario: Scenario
    bodies: Callable[[], Iterable[pb.CommitBody]]
    """Each call reads them from the first, and ends any earlier pass."""

    def events(self) -> Iterator[tuple[int, pb.Event, pb.CommitBody]]:
        for body in self.bodies():
            for number, event in enumerate(body.events[:], body.first_event):
                yield number, event, body

    @cached_property
    def rulings(self) -> dict[str, str]:
        return self.scenario.in_force(self.game)

    @property
    def hindsight(self) -> Hindsight | None:
        return self.scenario.refereeing.hindsight if self.game.play else None

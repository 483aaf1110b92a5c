"""The events of one command, while it is being decided."""

from dataclasses import dataclass, field
from functools import cached_property

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.game.protocols import Past, Scenario, Scorer


@dataclass
class Draft:
    """Events are applied as they are decided, so `game` must be a copy that a refusal can spoil."""

    game: Game
    scenario: Scenario
    past: Past
    actor: pb.Actor
    events: list[pb.Event] = field(default_factory=list)

    @cached_property
    def scorer(self) -> Scorer:
        return self.scenario.scorer(self.game.created.scorer_version, self.game.rulings)

    @property
    def next_number(self) -> int:
        return self.game.events + 1

    def record(self, event: pb.Event) -> None:
        self.game.apply(event, self.actor)
        self.events.append(event)

    def correct(self, remedy: pb.Remedy, occasion: pb.Occasion.ValueType, dispute: int = 0) -> None:
        """Change the past. Disputes, undo and late reports all come through here."""
        for event in self.past.correct(remedy, self.next_number):
            if event.HasField("rescored"):
                event.rescored.occasion = occasion
                event.rescored.dispute = dispute
            self.record(event)

"""The events of one command, while it is being decided."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.domain.game.contracts.rules import Rules
from starledger.domain.game.contracts.scenario import Judgement, Past, Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.game.record.dice import Dice, Thrower
from starledger.domain.game.state.refereed import RefereedState


@dataclass
class Draft:
    """One command's events, and the game as they leave it.

    Each event is applied as it is recorded. A refusal can leave `game` half changed, so it must be
    a copy.
    """

    game: Game
    scenario: Scenario
    past: Past
    actor: pb.Actor
    dry_run: bool = False
    """In a dry run, a refereed game accepts the command but throws no dice and does not play on."""
    seed: str = ""
    """The seed for the dice, if this command gives the game new ones."""
    throw: Thrower = Dice.throw
    now: Timestamp = field(default_factory=Timestamp)
    """When the server took the command."""
    imported_events: int = 0
    """How many of the events were imported from a file. Their grants have no token here."""
    is_founding: bool = False
    """Whether the game is being created with these facts."""
    granted_request: int = 0
    """The id of the request for consent that is being carried out, if any."""
    key: bytes = b""
    """Of the device that signed the command, if one did."""
    commit_holding: Callable[[int], pb.CommitBody] | None = None
    """Finds an earlier event by its number. Only erasing needs it."""
    events: list[pb.Event] = field(default_factory=list)
    secrets: dict[str, list[pb.Event]] = field(default_factory=dict)
    """The secret events, by the address of the envelope that they go in."""
    lost: dict[str, str] = field(default_factory=dict)
    """By seat, the name of the last ship that it has lost during this command."""

    @cached_property
    def scorer(self) -> Scorer:
        return self.scenario.scorer(self.game.created.scorer_version, self.game.rulings)

    @cached_property
    def rules(self) -> Rules:
        return self.scenario.rules(self.game.rulings)

    @property
    def play(self) -> RefereedState:
        if self.game.play is None:
            raise impossible("command", "That is for a refereed game, and this is a table game.")
        return self.game.play

    @property
    def next_number(self) -> int:
        return self.game.events + 1

    def trial(self) -> "Draft":
        """A dry run from here, to learn what something would do or whether it would be refused."""
        return replace(self, game=self.game.copy(), dry_run=True, events=[], secrets={}, lost={})

    def judge(self, fact: pb.Fact) -> Judgement:
        """What a fact would do if it came next. Nothing is recorded."""
        return self.scorer.judge(self.game.card, fact)

    def record(self, event: pb.Event) -> None:
        self.game.apply(event, self.actor)
        self.events.append(event)

    def confide(self, seat: str, event: pb.Event) -> None:
        """Record a secret event. A public one must have come first."""
        event.after = self.game.events
        self.game.apply_secret(seat, event)
        self.secrets.setdefault(seat, []).append(event)

    def correct(self, remedy: pb.Remedy, occasion: pb.Occasion.ValueType, dispute: int = 0) -> None:
        """Change the past. Disputes, undo and late reports all come through here."""
        for event in self.past.correct(remedy, self.next_number):
            if event.HasField("rescored"):
                event.rescored.occasion = occasion
                event.rescored.dispute = dispute
            self.record(event)

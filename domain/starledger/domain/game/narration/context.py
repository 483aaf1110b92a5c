"""What a function that puts one kind of event into words is given."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.people import who
from starledger.domain.game.basics.handlers import Handlers
from starledger.domain.game.contracts.scenario import Scenario


class Context(NamedTuple):
    scenario: Scenario
    event: pb.Event
    actor: pb.Actor

    @property
    def sender(self) -> str:
        return self.actor.grant.name

    @property
    def speaker(self) -> str:
        """The sender, with the seat that they spoke for and any agent that they used."""
        return who(self.actor)

    @property
    def detail(self) -> str:
        """The part of the event that only its rule system can put into words."""
        return self.scenario.referee.tell(self.event) if self.scenario.referee else ""


Lines = Handlers[pb.Event, Context, str]

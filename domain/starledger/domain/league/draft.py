"""A league while one command is being decided."""

from dataclasses import dataclass, field

from starledger import v1 as pb
from starledger.domain.league.league import League


@dataclass
class Draft:
    """Each event is applied as it is recorded, so the league must be a copy."""

    league: League
    sender: pb.Organiser
    """Empty for the server or its operator."""
    sighting: pb.GameSighting
    """For a command that looks at a game, what the server found."""
    events: list[pb.LeagueEvent] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def next_id(self) -> int:
        return self.league.events + 1

    def record(self, event: pb.LeagueEvent) -> None:
        self.league.apply(event)
        self.events.append(event)

"""Facts as they now stand, and whom to credit with each step that made them so."""

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.app.reading.games import Games
from starledger.common.people import who
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import fact_line
from starledger.domain.scoring.corrections import is_inherited
from starledger.domain.scoring.ledger import Ledger, Step


def decider(game: Game, commit: pb.CommitBody) -> str:
    """Of a dispute that the commit upholds or rejects. The last voter is not who decided."""
    return "the table's vote" if game.by_vote else who(commit.actor)


class FactViews:
    def __init__(self, games: Games, game: Game) -> None:
        self._game = game
        self._first = pb.CommitBody.FromString(games.commit(game.id, 1).body)

    def of(self, ledger: Ledger, fact_id: int) -> pb.FactView:
        fact, trail = ledger.timeline.fact(fact_id), ledger.trails[fact_id]
        affected = trail[0].event.fact_recorded.outcome.ships
        return pb.FactView(
            fact=fact,
            text=fact_line(ledger.scenario, fact, affected),
            struck=fact_id in ledger.timeline.struck,
            trail=[views.entry(ledger.scenario, *step) for step in trail],
            credits=map(self._credit, trail),
        )

    def _credit(self, step: Step) -> str:
        number, event, commit = step
        if is_inherited(self._first, commit):
            return f"Inherited from the parent game {self._game.created.parent.game_id}"
        if event.HasField("fact_recorded") and self._game.play:
            return "Recorded by the server as referee"
        if event.HasField("fact_recorded"):
            return f"Reported by {who(commit.actor)}"
        deed = "Added" if event.HasField("fact_added") else "Amended"
        for earlier in reversed(commit.events[: number - commit.first_event]):
            if dispute := earlier.dispute_closed.dispute:
                return f"{deed} by {decider(self._game, commit)} in dispute {dispute}"
        return f"{deed} by {who(commit.actor)}"

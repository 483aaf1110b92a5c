"""A game's public record, for its rows and statistics, from wherever its commits are."""

from collections.abc import Callable, Iterable, Iterator

from starledger import v1 as pb
from starledger.app.reading.games import damaged
from starledger.domain.data.record import Record
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import GENESIS, BrokenChain, unseal
from starledger.domain.scoring.ledger import Ledger
from starledger.scenarios import scenario_of


def record_of(game: Game, commits: Callable[[], Iterable[pb.Commit]]) -> Record:
    """Each pass over the commits checks that they lead to this state."""

    def bodies() -> Iterator[pb.CommitBody]:
        reached = GENESIS
        try:
            for commit in commits():
                yield unseal(reached, commit)
                reached = commit.hash
        except BrokenChain:
            raise damaged(game.id, "its chain is broken") from None
        if reached != game.hash:
            raise damaged(game.id, "it does not end at its signed head")

    return Record(game, scenario_of(game), bodies)


def record_in(ledger: Ledger) -> Record:
    return Record(ledger.game, ledger.scenario, lambda: ledger.commits)

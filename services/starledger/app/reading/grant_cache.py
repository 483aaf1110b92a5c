"""Which grants a token holds."""

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.recent import Recent
from starledger.domain.game.game import Game
from starledger.store.store import Store

REMEMBERED = 4096


class GrantCache:
    """A credential is stored with its grant, so an answer stands until the game's grants change."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known = Recent[tuple[str, str], tuple[dict[int, pb.Grant], list[int]]](REMEMBERED)

    def known(self, game: Game, caller: Caller) -> list[pb.Grant]:
        """Without reading the store. It is empty if only the store can say."""
        return _in_force(game, self._remembered(game, caller))

    def of(self, game: Game, caller: Caller) -> list[pb.Grant]:
        return _in_force(game, self.ever(game, caller))

    def ever(self, game: Game, caller: Caller) -> list[int]:
        """The ids of those that it holds, and of those that it has lost."""
        if not caller.token:
            return []
        if known := self._remembered(game, caller):
            return known
        unlocked = self._store.unlocked_by(caller.digest, game.id)
        if _in_force(game, unlocked):
            self._known.put((game.id, caller.digest), (game.grants.copy(), unlocked))
        return unlocked

    def _remembered(self, game: Game, caller: Caller) -> list[int]:
        among, unlocked = self._known.get((game.id, caller.digest)) or (None, [])
        return unlocked if among == game.grants else []


def _in_force(game: Game, ids: list[int]) -> list[pb.Grant]:
    return [game.grants[each] for each in ids if each in game.grants]

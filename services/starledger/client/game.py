"""One game on a server, in each style."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar, cast

from starledger import v1 as pb
from starledger.client.calls.figures import Figures
from starledger.client.calls.playing import Playing
from starledger.client.calls.reading import At, point
from starledger.client.styles import Asynchronous, Blocking, call

AnyGame = TypeVar("AnyGame", bound="GameCalls[Any]")


class GameCalls(Playing, Figures, Generic[AnyGame]):
    """All that both kinds of game can do."""

    @call
    async def fork(
        self,
        at: At = None,
        *,
        title: str = "",
        host: str = "",
        as_recorded: bool = False,
        rules: str | None = None,
        rulings: Mapping[str, str] | None = None,
        request_id: str = "",
    ) -> AnyGame:
        """The fork takes every correction, or with `as_recorded` only those made by then.

        It can be scored by other `rulings` and values, and by other `rules` or, with "", by none.
        """
        request = pb.ForkGameRequest(
            game_id=self.id,
            request_id=request_id,
            at=point(at),
            title=title,
            host=host,
            as_recorded=as_recorded,
            rules=rules,
            rulings=rulings,
        )
        receipt = (await self._wire.call(self._wire.audit.ForkGame, request)).receipt
        return cast(AnyGame, type(self)(self._wire, receipt.head.game_id, receipt=receipt))


class Game(GameCalls["Game"], Blocking):
    """One game on a server. Get it from a `Client`."""


class AsyncGame(GameCalls["AsyncGame"], Asynchronous):
    """As `Game`, for asyncio. Get it from an `AsyncClient`."""

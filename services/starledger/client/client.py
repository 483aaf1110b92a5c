"""A server, as one principal sees it, in each style."""

from typing import Self

from starledger.client.calls.feed import FeedCalls
from starledger.client.calls.server import DEFAULT_ADDRESS as DEFAULT_ADDRESS
from starledger.client.calls.server import ServerCalls
from starledger.client.game import AnyGame, AsyncGame, Game
from starledger.client.league import AnyLeague, AsyncLeague, League, LeagueFinding
from starledger.client.styles import Asynchronous, Blocking
from starledger.client.transport.asynchronous import AsyncTransport
from starledger.client.transport.blocking import BlockingTransport


class ClientCalls(ServerCalls[AnyGame], LeagueFinding[AnyLeague], FeedCalls):
    """All that both clients can do."""


class Client(ClientCalls[Game, League], Blocking):
    """Every failure is a `StarledgerError`. A client can be shared between threads."""

    _transport_type, _game_type, _league_type = BlockingTransport, Game, League

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(ClientCalls[AsyncGame, AsyncLeague], Asynchronous):
    """As `Client`, for asyncio. It can be shared between the tasks of one event loop."""

    _transport_type, _game_type, _league_type = AsyncTransport, AsyncGame, AsyncLeague

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

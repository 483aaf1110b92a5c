"""What users' type checkers see. mypy checks this, and reports an `ignore` that is not needed."""

from collections.abc import Generator
from typing import assert_type

from starledger import v1 as pb
from starledger.client import AsyncClient, AsyncGame, AsyncStream, Client, Game, Stream


def blocking(client: Client) -> Generator[pb.WatchGameResponse, None, None]:
    game = assert_type(client.create_game("Friday"), Game)
    assert_type(client.game(game.id), Game)
    assert_type(game.fork(), Game)
    assert_type(game.undo(request_id="1"), pb.Receipt)
    assert_type(game.history(), Stream[pb.Entry])
    game.set_clock("2")  # type: ignore[arg-type]
    return game.watch()


async def asynchronous(client: AsyncClient) -> None:
    game = assert_type(await client.create_game("Friday"), AsyncGame)
    assert_type(client.game(game.id), AsyncGame)
    assert_type(await game.fork(), AsyncGame)
    assert_type(await game.undo(request_id="1"), pb.Receipt)
    assert_type(game.history(), AsyncStream[pb.Entry])
    await game.set_clock("2")  # type: ignore[arg-type]
    game.end()  # type: ignore[unused-coroutine]

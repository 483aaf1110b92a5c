"""What only the asyncio client has to get right, and what users' tools see of both."""

import asyncio
import inspect
import pydoc
import sqlite3
import threading
from contextlib import closing

import pytest

from starledger import v1 as pb
from starledger.client import (
    AsyncClient,
    AsyncGame,
    AsyncStream,
    Client,
    Device,
    Game,
    Stream,
    facts,
)
from tests.client.styles import wait_for
from tests.support.dishonest import Operator


@pytest.mark.parametrize(("one", "other"), [(Client, AsyncClient), (Game, AsyncGame)])
def test_both_styles_have_the_same_methods(one, other):
    def methods(holder):
        members = inspect.getmembers(holder, inspect.isfunction)
        return {name: inspect.signature(x).parameters for name, x in members if name[0] != "_"}

    assert methods(one) == methods(other)
    assert not any(inspect.iscoroutinefunction(getattr(one, name)) for name in methods(one))


def test_help_and_signatures_tell_the_truth():
    assert inspect.iscoroutinefunction(AsyncGame.undo)
    assert inspect.signature(Game.history).return_annotation == Stream[pb.Entry]
    assert inspect.signature(AsyncGame.history).return_annotation == AsyncStream[pb.Entry]
    page = pydoc.plain(pydoc.render_doc(Game))
    assert "set_clock(self, turn: int, impulse: int = 0, *, request_id: str = '')" in page
    assert "With no impulse, the start of that turn." in page
    assert "async " not in page


@pytest.mark.parametrize("stream_commands", [False, True])
def test_tasks_share_a_client_and_a_watcher_sees_each_hit_once(server, stream_commands):
    told = []
    client = AsyncClient(server.address, on_alarm=told.append, stream_commands=stream_commands)

    async def hits_seen(game):
        seen = []
        async with game.watch() as stream:
            async for message in stream:
                if message.entry.kind == "game-ended":
                    break
                if message.entry.kind == "hit":
                    seen.append(message.entry.number)
        return seen

    async def play():
        async with client:
            game = await client.create_game("Friday")
            await game.report(facts.launch("Blue", "Anvil", 100))
            await game.report(facts.launch("Red", "Bolt", 100))
            watcher = asyncio.create_task(hits_seen(game))
            receipts = await asyncio.gather(
                *(game.report(facts.hit("Anvil", "Red", shields=n)) for n in range(1, 21))
            )
            assert [x.entries[0].event.fact_recorded.fact.hit.shields for x in receipts] == [
                *range(1, 21)
            ]
            assert (await game.standings()).players[0].total == "210"
            await game.end()
            assert await watcher == sorted(each.entries[0].number for each in receipts)
            assert await game.witness() == told == []

    wait_for(play())


def test_the_loop_runs_on_while_another_program_has_the_device(server, tmp_path):
    async def play():
        async with AsyncClient(server.address, device=(device := Device(tmp_path))) as client:
            game = await client.create_game("Friday")
            with closing(sqlite3.connect(tmp_path / "device.sqlite")) as other:
                other.execute("BEGIN IMMEDIATE")
                command = asyncio.create_task(game.set_clock(2))
                for _ in range(5):
                    await game.standings()
                assert not command.done()
            assert (await command).entries
            assert device.folder == tmp_path, "It gave up on the disk."

    wait_for(play())


def test_an_alarm_is_told_on_the_loop_by_a_coroutine_that_closing_waits_for(server, serve):
    told, operator = [], Operator(server, serve)

    async def tell(alarm):
        await asyncio.sleep(0.05)
        told.append((alarm.kind, threading.current_thread()))

    async def play():
        async with AsyncClient(server.address, on_alarm=tell) as client:
            game = await client.create_game("Friday")
            await game.set_clock(2)
            await asyncio.to_thread(operator.roll_back, game.id)
            await game.head()
        assert told == [("loss", threading.current_thread())]

    wait_for(play())


def test_a_second_event_loop_is_refused_in_words(server):
    client = AsyncClient(server.address)
    wait_for(client.server())
    with pytest.raises(RuntimeError, match="loop that first used it"):
        asyncio.run(client.server())
    wait_for(client.close())

"""Nothing here would ever end by itself: there are no heartbeats, and a pause lasts a day."""

import asyncio
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import Future

import grpc
import pytest

from starledger.app.streams import watching
from starledger.client import AsyncClient, Client, StarledgerError, connection
from starledger.client.transport.asynchronous import AsyncTransport
from starledger.client.transport.blocking import BlockingTransport
from starledger.rpc.traffic import Traffic
from tests.client.styles import wait_for
from tests.support.duel import Duel, token_of
from tests.support.servers import STARLEDGER, eventually

DAY = 86_400
STREAMS = {
    "watch": lambda client, game_id: client.game(game_id).watch(),
    "watch_prompts": lambda client, game_id: client.watch_prompts(),
    "history": lambda client, game_id: client.game(game_id).history(),
}


@pytest.fixture(autouse=True)
def _nothing_comes_by_itself(monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", DAY)
    monkeypatch.setattr(connection, "PAUSE_SECONDS", DAY)


@pytest.fixture
def pausing(monkeypatch):
    """Set when a client waits to try again."""
    begun = threading.Event()
    for transport in (BlockingTransport, AsyncTransport):

        def pause(self, seconds, pause=transport.pause):
            begun.set()
            return pause(self, seconds)

        monkeypatch.setattr(transport, "pause", pause)
    return begun


def read_in_a_thread(stream):
    """The rest of its items. Should the thread be stuck, the run still ends."""
    outcome = Future()

    def read():
        try:
            outcome.set_result(list(stream))
        except StarledgerError as error:
            outcome.set_exception(error)

    threading.Thread(target=read, daemon=True).start()
    return outcome


def caught_up(stream):
    next(each for each in stream if each.HasField("caught_up"))
    return stream


@pytest.fixture
def watchers(monkeypatch):
    """The watches that the server has under way."""
    under_way, begin, end = set(), Traffic.begin, Traffic.end

    def beginning(self, route):
        began = begin(self, route)
        if route.method.name == "WatchGame":
            under_way.add(began)
        return began

    def ending(self, route, began, code):
        under_way.discard(began)
        end(self, route, began, code)

    monkeypatch.setattr(Traffic, "begin", beginning)
    monkeypatch.setattr(Traffic, "end", ending)
    return under_way


def test_closing_a_quiet_watch_ends_its_reader_and_its_call(watchers, host):
    game = host.create_game("Friday")
    stream = caught_up(game.watch())
    reader = read_in_a_thread(stream)
    assert len(watchers) == 1
    stream.close()
    assert reader.result(20) == []
    eventually(lambda: not watchers)
    assert game.set_clock(2).entries


def test_leaving_a_with_ends_the_call(watchers, host):
    with host.create_game("Friday").watch() as stream:
        caught_up(stream)
        assert len(watchers) == 1
    eventually(lambda: not watchers)
    assert list(stream) == []


def test_closing_the_prompts_ends_the_watch_within_them(watchers, server, connect):
    duel = Duel(server)
    stream = connect(token_of("Red")).game(duel.host.id).prompts()
    reader = read_in_a_thread(stream)
    eventually(lambda: watchers)
    stream.close()
    assert reader.result(20) == []
    eventually(lambda: not watchers)


@pytest.mark.parametrize("name", STREAMS)
def test_closing_a_stream_that_waits_to_reconnect(name, connect, pausing, tmp_path):
    stream = STREAMS[name](connect(address=f"unix:{tmp_path}/nobody"), "game")
    reader = read_in_a_thread(stream)
    assert pausing.wait(20)
    stream.close()
    assert reader.result(10) == []


@pytest.mark.parametrize("name", STREAMS)
def test_closing_a_stream_whose_server_says_nothing(name, connect):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        client = connect(address=f"127.0.0.1:{listener.getsockname()[1]}")
        reader = read_in_a_thread(stream := STREAMS[name](client, "game"))
        with listener.accept()[0]:
            stream.close()
            assert reader.result(10) == []


@pytest.mark.parametrize("is_connected", [True, False])
def test_closing_a_client_fails_what_waits_and_what_follows(is_connected, server, host, pausing):
    game = host.create_game("Friday")
    reader = read_in_a_thread(caught_up(game.watch()))
    if not is_connected:
        server.stop()
        assert pausing.wait(20)
    host.close()
    for attempt in (lambda: reader.result(20), game.state, game.end, lambda: next(game.watch())):
        with pytest.raises(StarledgerError, match="The client is closed") as failed:
            attempt()
        assert failed.value.code == grpc.StatusCode.CANCELLED


@pytest.mark.parametrize("is_connected", [True, False])
def test_cancelling_a_task_ends_its_watch(is_connected, watchers, server, pausing):
    async def play():
        async with AsyncClient(server.address) as client:
            stream = (await client.create_game("Friday")).watch()
            await anext(each async for each in stream if each.HasField("caught_up"))
            reader = asyncio.create_task(anext(stream))
            await client.server()
            if not is_connected:
                await asyncio.to_thread(server.stop)
                assert await asyncio.to_thread(pausing.wait, 20)
            reader.cancel()
            with pytest.raises(asyncio.CancelledError):
                await reader
            await asyncio.to_thread(eventually, lambda: not watchers)
            with pytest.raises(StarledgerError, match="was cancelled"):
                await anext(stream)

    wait_for(play())


def test_a_blocking_stream_outlives_an_event_loop_in_its_thread(server, sample):
    async def first_of(stream):
        return next(stream)

    with Client(server.address) as client:
        game = client.create_game("Club night", sheet=sample)
        stream = game.history()
        assert [asyncio.run(first_of(stream)), *stream] == list(game.history())


WITH_CTRL_C = """import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])"""
"""A background job ignores Ctrl-C. `preexec_fn` would undo that too, but gRPC logs in the fork."""


@pytest.mark.parametrize("is_connected", [True, False])
def test_ctrl_c_stops_the_command_lines_watch(is_connected, online, server):
    online("new Friday")
    with subprocess.Popen(
        [sys.executable, "-c", WITH_CTRL_C, STARLEDGER, "watch"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as watch:
        try:
            assert "Caught up" in watch.stderr.readline()
            if not is_connected:
                server.stop()
            watch.send_signal(signal.SIGINT)
            assert (watch.wait(20), watch.stderr.read().strip()) == (130, "")
        finally:
            watch.kill()

"""A web proxy that the environment names is for the internet, and not for a club's own server."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from starledger.client import Client, StarledgerError
from starledger.client.transport.base import is_nearby


@pytest.fixture(params=["http_proxy", "https_proxy", "grpc_proxy"])
def proxy(request, monkeypatch):
    """It forwards nothing."""
    for name in ("no_proxy", "no_grpc_proxy", "http_proxy", "https_proxy", "grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv(request.param, f"http://127.0.0.1:{listener.getsockname()[1]}")
        listener.settimeout(30)
        yield listener


def test_a_server_on_loopback_is_reached_directly(server, proxy):
    for host in ("127.0.0.1", "localhost"):
        with Client(f"{host}:{server.port}", retry_seconds=0) as client:
            assert client.create_game("Direct").id


def test_a_distant_server_is_reached_through_the_proxy(server, proxy, monkeypatch):
    monkeypatch.setattr("starledger.client.transport.base.is_nearby", lambda _: False)
    with Client(server.address, retry_seconds=0) as client, ThreadPoolExecutor() as pool:
        call = pool.submit(client.scenarios)
        with proxy.accept()[0] as connection:
            assert connection.recv(100).startswith(f"CONNECT {server.address} ".encode())
        assert isinstance(call.exception(), StarledgerError)


def test_which_servers_are_nearby():
    nearby = [
        *("127.0.0.1:1", "[::1]:1", "0.0.0.0:1", "LOCALHOST:1", "dns:///localhost:1"),
        *("192.168.1.20:1", "tls://10.0.0.5:1", "172.16.0.9:1", "100.64.0.7:1", "[fd00::5]:1"),
        *("clubhouse:1", "tls://club.local:1", "club.local.:1", "club.lan:1", "pi.home.arpa"),
    ]
    distant = ["club.example:1", "tls://local.club.example:1", "172.32.0.1:1", "[2600::1]:1", "["]
    assert [each for each in nearby + distant if is_nearby(each)] == nearby

"""A request that was passed on comes from loopback, and is not the operator's for all that."""

import socket

import grpc
import pytest

from starledger import v1 as pb
from starledger.rpc.listening import Listening
from tests.rpc.test_http import LEAGUE, ask, call
from tests.support.table import refused

PROXIES_HEADERS = [
    {"x-forwarded-for": "127.0.0.1"},
    {"x-forwarded-proto": "https"},
    {"x-real-ip": "203.0.113.9"},
    {"forwarded": "for=203.0.113.9"},
    {"via": "1.1 Caddy"},
    {"cf-connecting-ip": "203.0.113.9"},
]


def powers(server, **headers):
    """Whether the caller is the operator, and whether it is shown the metrics."""
    about = call(server, LEAGUE + "GetServer", **headers)
    assert about.status == 200
    return "operator" in about.json, ask(server, "GET", "/metrics", None, headers).status == 200


def test_over_http_any_sign_of_a_proxy_calls_for_the_key(server):
    port, key = server.http_port, {"x-operator-key": server.service.key.operator_key}
    for sign in [
        *PROXIES_HEADERS,
        {"X-Forwarded-Host": "club.test"},
        {"host": "localhost"},
        {"host": f"127.0.0.1:{port + 1}"},
        {"host": f"203.0.113.9:{port}"},
        {"referer": "https://club.test/"},
        {"referer": f"{server.site}0/"},
        {"origin": f"https://127.0.0.1:{port}"},
    ]:
        assert (sign, powers(server, **sign)) == (sign, (False, False))
        assert powers(server, **sign, **key) == (True, True)


def test_this_machines_browser_and_programs_need_no_key(server):
    assert powers(server) == (True, True)
    for name in ("127.0.0.1", "localhost", "[::1]", "0.0.0.0"):
        host = f"{name}:{server.http_port}"
        page = {"host": host, "origin": f"http://{host}", "referer": f"http://{host}/"}
        assert powers(server, **page) == (True, True)


@pytest.mark.parametrize(("version", "status"), [("1.0", b"403"), ("1.1", b"200")])
def test_a_bare_nginx_shows_only_by_its_version_of_http(server, version, status):
    lines = [f"GET /metrics HTTP/{version}", f"Host: 127.0.0.1:{server.http_port}"]
    with socket.create_connection(("127.0.0.1", server.http_port), 30) as connection:
        connection.sendall("\r\n".join([*lines, "Connection: close", "", ""]).encode())
        assert connection.makefile("rb").readline().split()[1] == status


def test_over_grpc_a_proxys_header_calls_for_the_key(server):
    with grpc.insecure_channel(server.address) as channel:

        def is_operator(**metadata):
            reply = channel.unary_unary(LEAGUE + "GetServer")(b"", metadata=list(metadata.items()))
            return pb.GetServerResponse.FromString(reply).operator

        assert is_operator()
        for sign in PROXIES_HEADERS:
            assert not is_operator(**sign)
            assert is_operator(**sign, **{"x-operator-key": server.service.key.operator_key})


def test_once_another_origin_is_allowed_everybody_needs_the_key(serve, sqlite_url):
    server = serve(sqlite_url, origins=("https://club.test",))
    assert powers(server) == powers(server, origin="https://club.test") == (False, False)
    with refused("OPERATOR_ONLY"):
        server.client().create_game("Refused")
    assert server.client(operator_key=server.service.key.operator_key).create_game("Allowed").id
    assert Listening("0.0.0.0", lan=True).trusts_this_machine
    assert not Listening("0.0.0.0", lan=True, origins=("https://club.test",)).trusts_this_machine


def test_a_page_behind_an_unannounced_proxy_is_told_the_remedy(server):
    reply = call(server, LEAGUE + "GetServer", origin="https://club.test")
    assert (reply.status, "--public-url" in reply.json["message"]) == (403, True)


def test_nginx_is_told_not_to_hold_back_replies(server):
    assert call(server, LEAGUE + "GetServer").headers["x-accel-buffering"] == "no"

"""The API and the web client's files over HTTP, and who is kept out."""

import base64
import gzip
import json
import struct
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import pytest
from google.rpc import error_details_pb2

from starledger import v1 as pb
from starledger.client import new_token
from starledger.rpc.gate import Gate
from starledger.rpc.origins import checked_origin
from tests.support.table import CLUB_NIGHT, refused

GAMES, LEAGUE = "/starledger.v1.GameService/", "/starledger.v1.LeagueService/"
JSON = {"content-type": "application/json"}


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def info(self):
        packed = base64.b64decode(self.json["details"][0]["value"] + "==")
        return error_details_pb2.ErrorInfo.FromString(packed)


@contextmanager
def asking(server, method, path, body=None, headers=None):
    with closing(HTTPConnection("127.0.0.1", server.http_port, timeout=30)) as connection:
        connection.request(method, path, body, headers or {})
        yield connection.getresponse()


def ask(server, *request):
    with asking(server, *request) as reply:
        return Reply(reply.status, dict(reply.getheaders()), reply.read())


def call(server, path, message=None, **headers):
    return ask(server, "POST", path, json.dumps(message or {}), JSON | headers)


def framed(data):
    return struct.pack(">BI", 0, len(data)) + data


def frame_from(reply):
    flags, length = struct.unpack(">BI", reply.read(5))
    return flags, reply.read(length)


def test_a_game_made_in_json_is_the_same_game_over_grpc(server):
    token = new_token()
    setup = {"requestId": "1", "setup": {"title": "Café"}}
    created = call(server, GAMES + "CreateGame", setup, authorization=f"Bearer {token}")
    game = server.client(token).game(created.json["receipt"]["head"]["gameId"]).state()
    assert (game.game.setup.title, game.my_grants[0].role) == ("Café", pb.ROLE_HOST)


def test_a_refusal_has_its_code_reason_and_field(server):
    reply = call(server, GAMES + "GetGame", {"gameId": "nothing"})
    assert (reply.status, reply.json["code"]) == (404, "not_found")
    assert (reply.info.reason, reply.info.metadata["field"]) == ("GAME_NOT_FOUND", "game_id")


@pytest.mark.parametrize(
    ("body", "cause"), [(b'{"gaemId": "x"}', "gaemId"), (b"{", "JSON"), (b"\xff", "JSON")]
)
def test_json_that_is_not_understood_is_refused(server, body, cause):
    reply = ask(server, "POST", GAMES + "GetGame", body, JSON)
    assert (reply.info.reason, cause in reply.json["message"]) == ("BAD_VALUE", True)


def test_a_large_request_is_refused_before_it_is_read(server):
    headers = JSON | {"content-length": str(2**20 + 1)}
    assert ask(server, "POST", GAMES + "GetGame", b"", headers).info.reason == "OVER_LIMIT"


def test_grpc_web(server, club_night):
    request = framed(pb.GetStandingsRequest(game_id=club_night.id).SerializeToString())
    headers = {"content-type": "application/grpc-web+proto"}
    with asking(server, "POST", GAMES + "GetStandings", request, headers) as reply:
        (_, message), (_, trailers) = frame_from(reply), frame_from(reply)
    players = pb.GetStandingsResponse.FromString(message).standings.players
    assert {each.name: int(each.total) for each in players} == CLUB_NIGHT
    assert b"grpc-status: 0" in trailers


def test_a_stream_is_live_and_says_when_the_server_stops(server, host):
    game = host.create_game("Watched")
    request = framed(json.dumps({"gameId": game.id, "after": game.state().game.events}).encode())
    headers = {"content-type": "application/connect+json", "authorization": f"Bearer {host.token}"}
    with asking(server, "POST", GAMES + "WatchGame", request, headers) as reply:
        assert "caughtUp" in json.loads(frame_from(reply)[1])
        game.talk("Hello")
        assert json.loads(frame_from(reply)[1])["entry"]["text"] == 'Host says: "Hello"'
        server.stop()
        assert json.loads(frame_from(reply)[1])["error"]["code"] == "unavailable"


def test_the_page_has_a_policy_and_is_packed_and_cached(server):
    page = ask(server, "GET", "/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "same-origin"
    plain = ask(server, "GET", "/app.js")
    packed = ask(server, "GET", "/app.js", None, {"accept-encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body
    assert (
        ask(server, "GET", "/app.js", None, {"if-none-match": plain.headers["etag"]}).status == 304
    )
    assert ask(server, "GET", "/../__init__.py").status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"host": "rebound.test", "origin": "http://rebound.test"},
        {"host": "127.0.0.1.rebound.test"},
        {"host": "["},
    ],
)
def test_another_sites_page_cannot_drive_the_server(server, host, headers):
    setup = {"requestId": "1", "setup": {"title": "Theirs"}}
    reply = call(
        server, GAMES + "CreateGame", setup, authorization=f"Bearer {new_token()}", **headers
    )
    assert (reply.status, list(host.games())) == (403, [])
    assert "access-control-allow-origin" not in reply.headers


def test_a_listed_origin_may(serve, sqlite_url):
    server, origin = serve(sqlite_url, origins=("https://club.test",)), "https://club.test"
    first = {"access-control-request-method": "POST", "origin": origin}
    first["access-control-request-headers"] = "authorization,content-type,connect-protocol-version"
    assert ask(server, "OPTIONS", LEAGUE + "ListGames", None, first).status == 200
    reply = call(server, LEAGUE + "ListGames", origin=origin)
    assert (reply.status, reply.headers["access-control-allow-origin"]) == (200, origin)
    assert call(server, LEAGUE + "ListGames", origin="https://other.test").status == 403


def test_behind_a_proxy_it_has_its_public_name_and_asks_for_the_key(serve, sqlite_url):
    server = serve(sqlite_url, public_url="https://club.test")
    about = call(server, LEAGUE + "GetServer", host="club.test", origin="https://club.test").json
    assert (about["publicUrl"], "operator" in about) == ("https://club.test", False)
    key = {"x-operator-key": server.service.key.operator_key}
    assert call(server, LEAGUE + "GetServer", **key).json["operator"]


def test_on_a_clubs_network_only_this_machine_is_the_operator():
    gate = Gate("key", 10, trust_loopback=True)
    callers = ["127.0.0.1", "::ffff:127.0.0.1", "::1", "192.0.2.7", ""]
    assert [gate.caller(each, {}).is_operator for each in callers] == [True] * 3 + [False] * 2


def test_an_origin_is_spelled_as_a_browser_does():
    assert checked_origin("HTTPS://Club.test:443/", "allow-origin") == "https://club.test"
    for text in ("*", "club.test", "https://club.test/games", "http://club.test:x", "ftp://a"):
        with refused("BAD_VALUE", "--allow-origin is like"):
            checked_origin(text, "allow-origin")

"""As a client sees it that has nothing but the .proto files."""

import datetime
import re
import socket
import ssl
from pathlib import Path
from urllib.request import urlopen

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from google.rpc import code_pb2, error_details_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_status import rpc_status

from starledger import v1 as pb
from starledger.client import Client, StarledgerError
from starledger.client.facts import hit, join, launch
from starledger.common.refusal import Refusal
from starledger.rpc.errors import status_of
from starledger.rpc.gate import Gate
from starledger.rpc.listening import Listening
from starledger.rpc.routes import MAX_FILE_REQUEST_BYTES, SERVICES
from tests.support.duel import Duel, token_of
from tests.support.table import refused

METHODS = {method.name: method for service in SERVICES for method in service.methods}
Code = grpc.StatusCode


@pytest.fixture
def channel(server):
    with grpc.insecure_channel(server.address) as opened:
        yield opened


@pytest.fixture
def failure(channel):
    """Makes a call that must fail. Returns its code and ErrorInfo."""

    def call(name, request, authorization=""):
        path = f"/{METHODS[name].containing_service.full_name}/{name}"
        data = request if isinstance(request, bytes) else request.SerializeToString()
        metadata = [("authorization", authorization)] if authorization else []
        with pytest.raises(grpc.RpcError) as caught:
            list(channel.unary_stream(path)(data, metadata=metadata))
        info, status = error_details_pb2.ErrorInfo(), rpc_status.from_call(caught.value)
        assert status is None or status.details[0].Unpack(info)
        return caught.value.code(), info

    return call


def test_health_and_reflection(channel):
    check = health_pb2_grpc.HealthStub(channel).Check
    reply = check(health_pb2.HealthCheckRequest(service="starledger.v1.GameService"))
    assert reply.status == reply.SERVING
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert {service.full_name for service in SERVICES} < set(reflected.get_services())
    assert reflected.FindFileContainingSymbol("starledger.v1.Hit").name.endswith("facts.proto")


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_each_version_of_reflection_describes_every_service_that_it_lists(channel, version):
    name = f"grpc.reflection.{version}.ServerReflection"

    def ask(**question):
        request = reflection_pb2.ServerReflectionRequest(**question).SerializeToString()
        (reply,) = channel.stream_stream(f"/{name}/ServerReflectionInfo")(iter([request]))
        return reflection_pb2.ServerReflectionResponse.FromString(reply)

    listed = [each.name for each in ask(list_services="").list_services_response.service]
    assert {name, "starledger.v1.GameService"} < set(listed)
    for service in listed:
        assert ask(file_containing_symbol=service).file_descriptor_response.file_descriptor_proto


def test_an_idle_client_may_ping_as_often_as_it_likes(server):
    settings, ping, goaway, acknowledged = 4, 6, 7, 1  # As HTTP/2 numbers them.

    def frame(kind, body=b""):
        return len(body).to_bytes(3) + bytes([kind, 0]) + bytes(4) + body

    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(settings))
        frames = connection.makefile("rb")
        for _ in range(10):
            connection.sendall(frame(ping, bytes(8)))
            while tuple((head := frames.read(9))[3:5]) != (ping, acknowledged):
                body = frames.read(int.from_bytes(head[:3]))
                assert head[3] != goaway, body
            frames.read(8)


def test_an_energy_form_that_spends_too_much_is_refused_with_its_sums(server, channel):
    duel = Duel(server)
    duel.host.start()
    red = duel.red
    form = pb.EnergyForm(ship="Anvil", speed=10, general_reinforcement=90)
    order = pb.Order(prompt=red.board().prompts[0].prompt.id, energy=pb.Allocation(forms=[form]))
    request = pb.SubmitCommandRequest(game_id=red.id, request_id="1", command={"order": order})
    with pytest.raises(grpc.RpcError) as caught:
        channel.unary_unary("/starledger.v1.GameService/SubmitCommand")(
            request.SerializeToString(), metadata=[("authorization", f"Bearer {token_of('Red')}")]
        )
    tally = pb.EnergyTally()
    assert rpc_status.from_call(caught.value).details[1].Unpack(tally)
    assert tally.used == str(1 + 2 + 1 + 10 + 90)  # With life support, shields and fire control.


def test_a_refusal_has_its_code_reason_field_and_rule(failure, host, club_night):
    volley = pb.Command(report=hit("Bishop", {"Red": 3}, shields=9))
    request = pb.SubmitCommandRequest(game_id=club_night.id, request_id="1", command=volley)
    code, info = failure("SubmitCommand", request, f"Bearer {host.token}")
    assert (code, info.domain, info.reason) == (
        Code.FAILED_PRECONDITION,
        "starledger",
        "IMPOSSIBLE",
    )
    assert info.metadata == {"field": "damage", "rule": "SG.515"}


def test_every_reason_has_the_code_that_its_comment_promises():
    text = (Path(__file__).parents[2] / "proto/starledger/v1/errors.proto").read_text()
    promised = {name: code for code, name in re.findall(r"// ([A-Z_]+): .*\n  (REASON_\w+)", text)}
    reasons = {name: number for name, number in pb.Reason.items() if number}
    codes = {name: status_of(Refusal(number, "")).code for name, number in reasons.items()}
    assert promised == {name: code_pb2.Code.Name(code) for name, code in codes.items()}


@pytest.mark.parametrize(
    ("authorization", "code"),
    [
        ("", Code.UNAUTHENTICATED),
        ("Bearer short", Code.UNAUTHENTICATED),
        ("Basic " + "x" * 40, Code.UNAUTHENTICATED),
        ("Bearer " + "x" * 40, Code.PERMISSION_DENIED),
    ],
)
def test_a_command_with_a_wrong_token_stores_nothing(failure, club_night, authorization, code):
    command = pb.Command(end=pb.End())
    request = pb.SubmitCommandRequest(game_id=club_night.id, request_id="1", command=command)
    assert failure("SubmitCommand", request, authorization)[0] == code
    assert club_night.state().game.events == 40


def test_a_grant_in_one_game_is_nothing_in_another(server, club_night):
    other_host = server.client()
    other_host.create_game("Elsewhere")
    with refused("NOT_ALLOWED", "no grant"):
        other_host.game(club_night.id).end()
    with refused("NOT_FOUND", "No invitation"):
        other_host.join("aaaa-bbbb-cccc-dddd", "Red")


def test_a_private_game_is_invisible_through_every_call(failure, host):
    game = host.create_game("Secret", private=True)
    about_a_game = [n for n, m in METHODS.items() if "game_id" in m.input_type.fields_by_name]
    assert len(about_a_game) > 15
    for name in about_a_game:
        for game_id in (game.id, "nosuchgame", "nul\x00"):
            request = getattr(pb, f"{name}Request")(game_id=game_id)
            if hasattr(request, "request_id"):
                request.request_id = "1"
            code, info = failure(name, request, "Bearer " + "x" * 40)
            assert (name, code, info.reason) == (name, Code.NOT_FOUND, "GAME_NOT_FOUND")


def test_malformed_requests_are_refused(failure, host, club_night):
    token = f"Bearer {host.token}"
    for name, request, field in [
        ("GetGame", b"\xff\xff\xff", "request"),
        ("CreateGame", pb.CreateGameRequest(setup=pb.Setup(title="No id")), "request_id"),
        ("CreateGame", pb.CreateGameRequest(request_id="1"), "title"),
        (
            "SubmitCommand",
            pb.SubmitCommandRequest(game_id=club_night.id, request_id="1"),
            "command",
        ),
        ("ListEvents", pb.ListEventsRequest(game_id=club_night.id, page_token="x"), "page_token"),
        ("ListEvents", pb.ListEventsRequest(game_id=club_night.id, page_size=-1), "page_size"),
        ("ListEvents", pb.ListEventsRequest(game_id=club_night.id, after=-1), "after"),
        ("ListGames", pb.ListGamesRequest(page_token="x"), "page_token"),
        ("ListPlayerRecords", pb.ListPlayerRecordsRequest(scenario="chess"), "scenario"),
    ]:
        code, info = failure(name, request, token)
        assert (code, info.metadata["field"]) == (Code.INVALID_ARGUMENT, field)


def test_oversized_messages_are_refused(failure, club_night):
    for size in (2_001, 300_000, 2**20):
        with refused("OVER_LIMIT"):
            club_night.report(join("Red"), note="x" * size)
    too_big = pb.ImportGameRequest(file=bytes(MAX_FILE_REQUEST_BYTES))
    assert failure("ImportGame", too_big)[0] == Code.RESOURCE_EXHAUSTED


def test_an_error_that_quotes_a_huge_name_still_arrives(club_night):
    with refused("UNKNOWN_PLAYER"):
        club_night.explain("\N{ROCKET}" * 50_000)


def test_sql_in_a_name_stays_text(host):
    name = "'); DROP TABLE commits; -- %s ?"
    game = host.create_game(name)
    game.report(launch(name, name, 100))
    game.end()
    assert next(host.player_records()).name == next(host.games()).setup.title == name


def test_a_fault_in_the_server_tells_the_caller_nothing_of_its_insides(
    server, club_night, monkeypatch
):
    monkeypatch.setattr(server.service.games, "view", lambda *_: {}["inner secret"])
    with refused("INTERNAL", "Its log says why"):
        club_night.standings()


def test_with_an_operators_key_only_its_holder_creates_games(serve, sqlite_url):
    server = serve(sqlite_url, operator_key="open sesame")
    game = server.client(operator_key="open sesame").create_game("Allowed")
    guest = server.client(operator_key="wrong")
    for deed in (
        lambda: guest.create_game("Refused"),
        lambda: guest.import_game(game.export()),
        guest.game(game.id).fork,
        guest.rebuild_projections,
        lambda: list(guest.verify_store()),
    ):
        with refused("OPERATOR_ONLY"):
            deed()
    assert guest.join(game.invite(), "Red").state().my_grants[0].name == "Red"


def test_off_loopback_the_operators_key_is_always_needed(serve, sqlite_url, monkeypatch):
    hosts = ["127.0.0.1", "::1", "localhost", "0.0.0.0", "::", "club.example"]
    assert [Listening(host).is_loopback for host in hosts] == [True] * 3 + [False] * 3
    monkeypatch.setattr(Listening, "is_loopback", False)
    server = serve(sqlite_url)
    with refused("OPERATOR_ONLY"):
        server.client().create_game("Refused")
    assert server.client(operator_key=server.service.key.operator_key).create_game("Allowed").id


def test_each_address_has_its_own_allowance_of_calls():
    now = [0.0]
    gate = Gate("key", calls_per_second=10, clock=lambda: now[0])
    for _ in range(10):
        gate.charge("one", 1)
    with refused("TOO_FAST"):
        gate.charge("one", 1)
    gate.charge("other", 1)
    now[0] += 0.1
    gate.charge("one", 1)


def self_signed():
    key, name = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=localhost"),
    )
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    return private, builder.sign(key, hashes.SHA256()).public_bytes(pem)


def test_tls(serve, sqlite_url, tmp_path):
    key, certificate = self_signed()
    files = tmp_path / "key.pem", tmp_path / "certificate.pem"
    for path, contents in zip(files, (key, certificate), strict=True):
        path.write_bytes(contents)
    server = serve(sqlite_url, host="localhost", tls=files)
    trusting = ssl.create_default_context(cadata=certificate.decode())
    with urlopen(f"https://localhost:{server.http_port}/", context=trusting) as page:
        assert b"Starledger" in page.read()
    address = f"tls://localhost:{server.port}"
    with Client(address, root_certificates=certificate) as client:
        assert client.scenarios()[0].name == "spring-cleaning"
    with (
        Client(address, retry_seconds=0) as wary,
        pytest.raises(StarledgerError, match="No Starledger"),
    ):
        wary.scenarios()
    files[0].write_bytes(b"rubbish")
    with refused("BAD_VALUE", "TLS key"):
        serve(sqlite_url, tls=files)

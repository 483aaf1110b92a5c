import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from starledger.client.facts import join
from starledger.store.store import Store
from tests.support.forgery import database
from tests.support.postgres import OTHER_SESSIONS, Cluster, find_programs, free_port
from tests.support.servers import eventually
from tests.support.table import refused
from tests.support.transports import get


def test_an_unreachable_database_is_named_without_its_password():
    with refused("STORE_UNAVAILABLE", "league on 127.0.0.1") as caught:
        Store(f"postgresql://club:hunter2@127.0.0.1:{free_port()}/league")
    assert "hunter2" not in caught.value.message


@pytest.mark.parametrize("url", ["mysql://x", "games.db", "sqlite:///", "postgresql://a b:%zz@x"])
def test_a_store_that_is_neither_kind_is_refused(url):
    with refused("BAD_VALUE", field="store"):
        Store(url)


def test_a_file_that_is_not_a_database_is_left_alone(tmp_path, sample):
    path = tmp_path / "sheet.csv"
    path.write_bytes(sample)
    with refused("STORE_UNAVAILABLE", "not a database"):
        Store(f"sqlite:///{path}")
    assert path.read_bytes() == sample


def test_a_database_that_cannot_hold_every_name_is_refused(cluster):
    with database(cluster.url("postgres")) as sql:
        sql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with refused("STORE_UNAVAILABLE", "LATIN1, and must be UTF8"):
        Store(cluster.url("latin"))


@pytest.mark.long
@pytest.mark.usefixtures("cluster")
def test_while_postgresql_is_away_calls_and_health_say_so_and_then_play_goes_on(serve):
    with Cluster(find_programs()) as own:
        server = serve(own.new_database())
        client = server.client()
        game = client.create_game("Outage")
        game.report(join("Gold"))  # The next is decided from memory.
        with grpc.insecure_channel(server.address) as channel:

            def is_healthy():
                reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
                return reply.status == reply.SERVING

            own.stop()
            with refused("STORE_UNAVAILABLE"):
                game.report(join("Red"))
            eventually(lambda: not is_healthy())
            own.start()
            eventually(is_healthy)
        server.client(client.token, retry_seconds=30).game(game.id).report(join("Blue"))
        assert {player.name for player in game.standings().players} == {"Gold", "Blue"}
        server.stop()


def test_a_database_that_can_only_be_read_fails_health_and_is_logged_sparingly(
    cluster, serve, caplog
):
    url = cluster.new_database()
    server = serve(url)
    game = server.client(retry_seconds=0).create_game("Standby")
    with database(url) as sql:

        def read_only(setting):
            name = url.rpartition("/")[2]
            sql(f"ALTER DATABASE {name} SET default_transaction_read_only = {setting}")
            sql(f"SELECT pg_terminate_backend(pid, 10000) FROM {OTHER_SESSIONS}")

        read_only("on")
        for _ in range(30):
            with refused("STORE_UNAVAILABLE"):
                game.report(join("Red"))
        eventually(lambda: get(server, "/healthz")[0] == 503)
        read_only("off")
    eventually(lambda: get(server, "/healthz")[0] == 200)
    assert 0 < caplog.text.count("SubmitCommand failed.") < 10

import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from starledger.cli.main import run
from starledger.client import Client
from tests.support import economies, packages
from tests.support.post import Receiver
from tests.support.postgres import Cluster, find_programs
from tests.support.servers import InProcessServer, ServerProcess
from tests.support.shell import Shell

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SAMPLE = Path(__file__).parent.parent / "examples" / "club-night.csv"


def pytest_configure():
    if folder := economies.folder_in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(folder))


def pytest_collection_finish():
    economies.collect_garbage_seldom()


@pytest.fixture(scope="session", autouse=True)
def _hurried_servers():
    with pytest.MonkeyPatch.context() as monkeypatch:
        economies.hurry_servers(monkeypatch)
        yield


@pytest.fixture(scope="session", autouse=True)
def _never_the_real_home(tmp_path_factory):
    """For fixtures that outlast a test."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("STARLEDGER_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def afterwards():
    """What is put on this stack is done last, when the test's servers have stopped."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("STARLEDGER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("STARLEDGER_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def cluster():
    programs = find_programs()
    if programs is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_POSTGRESQL") else pytest.skip
        give_up("PostgreSQL is not installed: there is no initdb.")
    with Cluster(programs, within=economies.folder_in_memory()) as running:
        yield running


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.sqlite'}"


@pytest.fixture(params=["sqlite", "postgresql"])
def store_url(request, sqlite_url, afterwards):
    """A test that asks for this runs on both stores."""
    if request.param == "sqlite":
        return sqlite_url
    cluster = request.getfixturevalue("cluster")
    afterwards.callback(cluster.drop_database, url := cluster.new_database())
    return url


@pytest.fixture
def serve(tmp_path):
    """Starts a real gRPC server, which is stopped after the test."""
    servers = []

    def start(url, key="server.key", **listening):
        servers.append(InProcessServer(url, tmp_path / key, **listening))
        return servers[-1]

    yield start
    for each in servers:
        each.stop()


@pytest.fixture
def spawn(tmp_path):
    """Starts `starledger serve` as a process of its own."""
    processes = []

    def start(*arguments):
        processes.append(ServerProcess(tmp_path / f"server-{len(processes)}.log", *arguments))
        return processes[-1]

    yield start
    for each in processes:
        each.kill()


@pytest.fixture
def server(request, serve, sqlite_url):
    """On SQLite, or on both stores if the test also asks for `store_url`."""
    both = "store_url" in request.fixturenames
    return serve(request.getfixturevalue("store_url") if both else sqlite_url)


@pytest.fixture
def receiver():
    """For webhooks."""
    with closing(Receiver()) as running:
        yield running


@pytest.fixture
def host(server) -> Client:
    return server.client()


@pytest.fixture
def sample():
    return SAMPLE.read_bytes()


@pytest.fixture
def club_night(host, sample):
    return host.create_game("Club night", sheet=sample)


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """A folder into which pip has installed the example package."""
    return packages.pip_install(packages.EXAMPLE, tmp_path_factory.mktemp("site"))


@pytest.fixture
def claim_jumpers(example_site, afterwards):
    afterwards.enter_context(packages.installed(example_site))


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """The command line, in a folder that has only the examples."""
    folder = tmp_path / "work"
    shutil.copytree(SAMPLE.parent, folder / "examples", ignore=shutil.ignore_patterns("typescript"))
    monkeypatch.chdir(folder)
    monkeypatch.setenv("STARLEDGER_SERVER", "unix:" + str(tmp_path / "no-server"))
    return Shell(run, capsys)


@pytest.fixture
def online(cli, server, monkeypatch):
    """The command line, with a server to talk to."""
    monkeypatch.setenv("STARLEDGER_SERVER", server.address)
    return cli

import pytest

from tests.cli.playing import BLUE, REF
from tests.support.servers import InProcessServer


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    server = InProcessServer(f"sqlite:///{folder / 'games.sqlite'}", folder / "server.key")
    yield server
    server.stop()


@pytest.fixture
def online(request, cli, monkeypatch):
    """A file's tests share a server. One that asks for `server` has that to itself."""
    which = "server" if "server" in request.fixturenames else "shared_server"
    monkeypatch.setenv("STARLEDGER_SERVER", request.getfixturevalue(which).address)
    return cli


@pytest.fixture
def battle(online):
    """Starts a fleet battle. The default profile hosts it and plays Red, and "blue" plays Blue."""

    def start(red, blue, options="", *, start=True):
        code = online.json(f"new Duel --scenario fleet-battle {options}")["invitation_code"]
        online(f"join {code} Red")
        online(f"join {code} Blue {BLUE}")
        online(f"muster {red}")
        online(f"muster {blue} {BLUE}")
        if start:
            online("start")
            online(f"prompt {BLUE}")
        return online

    return start


@pytest.fixture
def duel(battle):
    """A photon cruiser and a disruptor cruiser, bow to bow at range 4, asked for energy."""
    return battle(
        "Architrave --name Anvil --hex 2112 --facing D",
        "Balestra --name Bolt --hex 2116 --facing A",
    )


@pytest.fixture
def referee(online):
    """Lets in the profile "ref" as referee of the current game, with Blue's consent if need be."""

    def let_in():
        reply = online.json("invite referee")
        if "consent_asked" in reply["receipt"]["entries"][-1]["event"]:
            online(f"allow {BLUE}")
        online(f"join {reply['invitation_code']} Ref {REF}")

    return let_in


@pytest.fixture
def night(online):
    """The sample score sheet as a table game. `code` is its invitation."""
    online.code = online.json("new 'Club night' --sheet examples/club-night.csv")["invitation_code"]
    return online


@pytest.fixture
def by_post(battle):
    """Anvil is in 2105 facing D and Bolt in 2125 facing A, at speed 16 and asked for plans."""

    def start(options="--pacing windows"):
        cli = battle(
            "Architrave --name Anvil --hex 2105 --facing D",
            "Balestra --name Bolt --hex 2125 --facing A",
            options,
        )
        cli(f"order energy --speed 16 {BLUE}")
        cli("order energy --speed 16")
        cli(f"prompt {BLUE}")
        return cli

    return start


@pytest.fixture
def post(by_post):
    return by_post()

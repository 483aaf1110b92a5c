import pytest


@pytest.fixture
def battle(online):
    """Starts a fleet battle. The default profile hosts it and plays Red, and "blue" plays Blue."""

    def start(red, blue, options="", *, start=True):
        online.code = online.json(f"new Duel --scenario fleet-battle {options}")["invitation_code"]
        online(f"join {online.code} Red")
        online(f"join {online.code} Blue --profile blue")
        online(f"muster {red}")
        online(f"muster {blue} --profile blue")
        if start:
            online("start")
            online("prompt --profile blue")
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
    """Lets in the profile "ref" as referee of the current game."""
    return lambda: online(
        f"join {online.json('invite referee')['invitation_code']} Ref --profile ref"
    )

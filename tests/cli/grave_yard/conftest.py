import pytest

from tests.cli.playing import BLUE, overrule, run_to


@pytest.fixture
def yard(online, referee):
    """Hosts a Grave Yard. The default profile plays Red, in the north, and "blue" plays Blue."""

    def muster(red, blue, options=""):
        created = online.json(f"new Yard --scenario grave-yard --refereed --as Red {options}")
        online(f"join {created['invitation_code']} Blue {BLUE}")
        online(f"muster {red}")
        online(f"muster {blue} {BLUE}")
        referee()
        return online

    return muster


@pytest.fixture
def placed(yard):
    """At the first written orders. Each place is "X,Y COURSE VELOCITY"."""

    def start(red, blue, options="", **places):
        cli = yard(red, blue, options)
        cli("start --deck AS,2S,3S,4S,5S,6S")
        for unit, place in places.items():
            to, course, velocity = place.split()
            overrule(cli, f"{unit} --to {to} --course {course} --velocity {velocity}")
        run_to(cli, "PLOT")
        return cli

    return start


@pytest.fixture
def salvage(placed):
    """Anvil is 2 MU north of Derelict 1 and the tug Mule 4 north of Derelict 6, both matched."""
    return placed(
        "Jackdaw Limpet --name Anvil --name Mule",
        "Mudlark --name Brand",
        Anvil="-15,2 9 8",
        Mule="15,4 9 8",
        Brand="60,-10 12 0",
    )


@pytest.fixture
def face_off(placed):
    """Far from the derelicts, Red's Anvil is stopped with Blue's Brand 10 MU dead ahead."""

    def start(red, blue="'Sea Lawyer'"):
        ships = f"{red} --name Anvil", f"{blue} --name Brand"
        return placed(*ships, Anvil="200,5 6 0", Brand="200,-5 12 0")

    return start

"""A host's laptop serves with --lan, and a guest's phone joins it, in Firefox and in WebKit."""

import re
from contextlib import ExitStack

import pytest

from tests.support.browser_engines import firefox, webkit
from tests.support.browser_window import RIGHT_ARROW, Window
from tests.support.network import LAPTOP, club_network
from tests.support.servers import ServerProcess

LOCKED = "Starting a game here needs the operator's key"


@pytest.fixture(params=[firefox, webkit])
def club(request, tmp_path):
    """The server, and a window on each machine."""
    with club_network() as (laptop, phone), ExitStack() as stack:
        server = ServerProcess(tmp_path / "server.log", "--lan", within=laptop.within)
        stack.callback(server.kill)
        windows = []
        for name, machine in {"laptop": laptop, "phone": phone}.items():
            (home := tmp_path / name).mkdir()
            windows.append(Window(stack.enter_context(request.param(machine, home))))
        yield server, *windows


def launch(window, ship, **more):
    window.press("Launch a ship")
    window.type_in({**more, "Ship's name": ship, "BPV": 140})
    window.press("Record")
    window.shows(ship)


def test_a_guest_joins_scores_replays_and_disputes_but_is_not_the_operator(club):
    server, host, guest = club
    host.open(server.site)
    host.press("Keep score at a table", "Table", "Invite a player")
    printed = re.search(r"Phones on this network can open (\S+)", server.output)[1]
    link = host.value("Link")
    assert printed.startswith(f"http://{LAPTOP}:")
    assert link.startswith(f"{printed}/")

    guest.open(printed)
    guest.shows(LOCKED)
    assert "Keep score at a table" not in guest.text
    create = """return fetch("/starledger.v1.GameService/CreateGame", {
        method: "POST",
        headers: {"content-type": "application/json", authorization: `Bearer ${arguments[0]}`},
        body: JSON.stringify({setup: {title: "Mine"}}),
    }).then((answer) => answer.json())"""
    token = guest.run("return localStorage['starledger.token']")
    assert "operator" in guest.run(create, token)["message"]

    guest.open(link)
    assert not guest.run("return isSecureContext")
    guest.type_in({"Your name": "Red"})
    guest.press("Join the game")
    launch(guest, "Anvil")
    host.press("Score")
    launch(host, "Bishop", Player="Blue")

    # Between equals, a shield box is worth 1 point and an internal 2.
    guest.choose("Target", "Bishop")
    guest.type_in({"Shields": 8, "Internals": 3})
    guest.shows("Red +14")
    assert not guest.overflows
    guest.press("Record")
    host.shows("Red 14")

    guest.press("Replay", "Previous turn")
    guest.shows("Nobody is at the table yet.")
    guest.keys("Timeline", RIGHT_ARROW)
    guest.shows("Event 2 of")
    guest.press("Play")
    guest.shows("Red 14")
    assert not guest.overflows

    guest.press("Disputes", "Raise", "1.1 Red hits Bishop")
    guest.type_in({"What is wrong?": "Blue moved twice"})
    guest.press("Adjust by hand")
    guest.choose("Player", "Red")
    guest.type_in({"Points": 5, "What for": "A lost shot"})
    guest.shows("14 19 +5")
    assert not guest.overflows
    guest.press("Open the dispute")
    host.press("Disputes", "Blue moved twice", "Uphold with this")
    host.shows("Uphold the dispute")
    host.press("Uphold")
    guest.shows("is upheld")
    guest.press("Score")
    guest.shows("Red 19")
    assert host.faults == guest.faults == []

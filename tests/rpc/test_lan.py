"""Which of a machine's addresses goes into the QR code. The machines here are made up."""

import pytest
from ifaddr import IP, Adapter

from starledger.cli.commands.local.serve import _tell_address
from starledger.rpc.listening import Listening

WIFI = "192.168.1.20"
ON_A_NETWORK = Listening("0.0.0.0", lan=True)


@pytest.fixture
def machine(monkeypatch):
    def make(default_route, addresses):
        every = {"lo": "127.0.0.1", "unplugged": "169.254.3.4", **addresses}
        adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in every.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("starledger.rpc.lan._default_route_address", lambda: default_route)

    return make


@pytest.mark.parametrize(
    ("default_route", "addresses"),
    [
        (WIFI, {"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "Wi-Fi": WIFI}),
        (WIFI, {"bridge100": "192.168.64.1", "en0": WIFI}),
        (WIFI, {"lxcbr0": "10.0.3.1", "br-lan": WIFI}),
        ("10.8.0.2", {"tun0": "10.8.0.2", "docker0": "172.17.0.1", "wlan0": WIFI}),
        ("", {"docker0": "172.17.0.1", "wlan0": WIFI}),
    ],
)
def test_invitations_have_the_address_that_phones_can_reach(machine, default_route, addresses):
    machine(default_route, addresses)
    assert ON_A_NETWORK.shared_url(8080) == f"http://{WIFI}:8080"


def test_the_other_addresses_are_printed(machine):
    machine(WIFI, {"eth0": "10.1.1.5", "wlan0": WIFI})
    _tell_address(ON_A_NETWORK, 8080, (lines := []).append)
    assert f"Phones on this network can open http://{WIFI}:8080" in lines
    assert "If they cannot, this machine is also http://10.1.1.5:8080" in lines


def test_a_host_who_restarts_for_phones_is_told_where_their_seats_are(machine):
    machine(WIFI, {"wlan0": WIFI})
    _tell_address(ON_A_NETWORK, 8080, (lines := []).append)
    assert "Seats that you took without --lan are at http://127.0.0.1:8080" in lines


def test_a_server_on_one_address_gives_that_one(machine):
    machine(WIFI, {"eth0": "10.1.1.5", "wlan0": WIFI})
    assert Listening("10.1.1.5", lan=True).shared_url(8080) == "http://10.1.1.5:8080"


def test_with_no_network_it_says_so(machine):
    machine("", {})
    _tell_address(ON_A_NETWORK, 8080, (lines := []).append)
    assert (ON_A_NETWORK.shared_url(8080), "No network was found." in lines) == ("", True)

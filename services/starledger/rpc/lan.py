"""This machine's addresses on local networks."""

import socket
from ipaddress import IPv4Address

import ifaddr

_TUNNELS = ("tun", "utun", "tap", "wg", "wireguard", "wintun", "tailscale", "zt")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox")
_NOWHERE = ("203.0.113.1", 9)
"""It is kept for documentation, so only the default route leads there."""


def lan_addresses() -> list[str]:
    """In IPv4, the likeliest first. Phones cannot use a VPN, even if it is the default route."""
    routed = _default_route_address()

    def unlikelihood(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
        return (
            adapter.startswith(_TUNNELS),
            str(address) != routed,
            adapter.startswith(_VIRTUAL),
            not address.is_private,
        )

    found = {
        str(address): unlikelihood(adapter.nice_name.lower(), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    }
    return sorted(found, key=found.__getitem__)


def _default_route_address() -> str:
    """Connecting a UDP socket sends nothing. It only has the system choose a route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        try:
            unused.connect(_NOWHERE)
        except OSError:
            return ""
        return str(unused.getsockname()[0])

"""Telling a request that a proxy or a tunnel passed on from one that was made on this machine.

Both come from a loopback address. Caddy, Apache and most hosted tunnels say that they forward, in
a header. By default nginx does not, and a plain TCP tunnel cannot, so other signs count too.
"""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_HEADERS = (
    *("forwarded", "via", "x-forwarded-", "x-original-", "x-real-ip", "x-client-ip"),
    *("true-client-ip", "cf-connecting-ip", "x-envoy-", "tailscale-"),
)
"""How the names begin of headers that only proxies add."""


def is_forwarded(header_names: Iterable[str]) -> bool:
    """The names are in lower case, as both gRPC and ASGI give them."""
    return any(name.startswith(_HEADERS) for name in header_names)


class MarkForwarded:
    """Adds a Forwarded header to a request that shows any other sign of a proxy."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _seems_direct(scope):
            scope = {**scope, "headers": [*scope["headers"], (b"forwarded", b"for=unknown")]}
        await self._app(scope, receive, send)


def _seems_direct(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    site = f"{scope['scheme']}://{headers.get('host', '').lower()}"
    return (
        scope["http_version"] != "1.0"  # As nginx speaks, and no browser.
        and _is_this_port(site, scope["server"][1])
        # A proxy may rewrite Host, but the browser still says which page is asking.
        and headers.get("origin", site) == site
        and f"{headers.get('referer', site)}/".startswith(f"{site}/")
    )


def _is_this_port(site: str, own_port: int) -> bool:
    """Where Host is left alone, it has the address or the port of the proxy."""
    try:
        parts = urlsplit(site)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return False
    with suppress(ValueError):  # Or it is a name, and `origins` lets only the server's own through.
        address = ipaddress.ip_address(parts.hostname or "")
        if not (address.is_loopback or address.is_unspecified):
            return False
    return port == own_port

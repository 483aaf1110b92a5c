"""Where a server listens, and by which address other devices reach it."""

import errno
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from starledger.common.refusal import bad_value
from starledger.rpc.gate import CALLS_PER_SECOND, is_loopback
from starledger.rpc.lan import lan_addresses

EVERYWHERE = ("0.0.0.0", "::")
GRACE_SECONDS = 10

_IF_TAKEN = {
    "grpc-port": (
        "Is Starledger running already? A second server needs its own --grpc-port and --http-port."
    ),
    "http-port": (
        "Stop the program that has that port, since browsers keep their seats by address and port. "
        "If none has a seat here yet, choose another with --http-port, and keep to it."
    ),
}


@dataclass(frozen=True)
class Listening:
    host: str = "127.0.0.1"
    port: int = 0
    http_port: int = 0
    tls: tuple[Path, Path] | None = None
    """A private key and its certificate chain, in PEM."""
    operator_key: str = ""
    calls_per_second: int = CALLS_PER_SECOND
    lan: bool = False
    """Whether it serves a club's network."""
    public_url: str = ""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may use it."""
    public_metrics: bool = False
    drain_seconds: float = 0
    """On stopping, how long it serves on with its health failing, for a balancer to notice."""
    grace_seconds: float = GRACE_SECONDS
    """How long it then waits for the calls under way."""

    def address(self, port: int) -> str:
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"

    @property
    def is_loopback(self) -> bool:
        return self.host == "localhost" or is_loopback(self.host)

    @property
    def trusts_this_machine(self) -> bool:
        """Not where a proxy or another site's page may call, since they too seem to be on it."""
        has_local_callers = self.is_loopback or (self.lan and self.host in EVERYWHERE)
        return has_local_callers and not (self.public_url or self.origins or self.operator_key)

    @property
    def names(self) -> set[str]:
        """Those by which a browser may ask for it, besides IP addresses and localhost."""
        machine = socket.gethostname().lower()
        own = {machine, f"{machine}.local"} if self.host in EVERYWHERE else {self.host.lower()}
        return own | {urlsplit(self.public_url).hostname or "localhost"}

    def _url(self, address: str) -> str:
        return f"{'https' if self.tls else 'http'}://{address}"

    def local_url(self, port: int) -> str:
        return self._url(f"localhost:{port}" if self.host in EVERYWHERE else self.address(port))

    def lan_urls(self, port: int) -> list[str]:
        """Those that phones on a club's network might use, with the likeliest first."""
        if not self.lan:
            return []
        if self.host not in EVERYWHERE:
            return [self.local_url(port)]
        return [self._url(f"{address}:{port}") for address in lan_addresses()]

    def shared_url(self, port: int) -> str:
        """For invitations. Empty if the address in the host's own browser is the best known."""
        return self.public_url or next(iter(self.lan_urls(port)), "")

    def open(self, port: int, flag: str) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        with_ipv4 = self.lan and self.host == "::"  # Phones are given an IPv4 address.
        try:
            listener = socket.create_server(
                (self.host, port), family=family, backlog=2048, dualstack_ipv6=with_ipv4
            )
        except (OSError, OverflowError, ValueError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            remedy = _IF_TAKEN[flag] if is_taken else f"Choose with --host and --{flag}."
            message = f"Cannot listen on {self.address(port)}: {cause}. {remedy}"
            raise bad_value(flag, message) from None
        # asyncio sets it only on sockets of its own making. Without it, an answer can wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener

    def check(self) -> None:
        key = self.operator_key
        if not (key.isascii() and key.isprintable() and key == key.strip()):
            form = "printable ASCII characters, with no space at either end"
            raise bad_value("operator-key", f"An operator's key travels in a header. Use {form}.")
        self.check_tls()
        with self.open(self.port, "grpc-port"):  # gRPC would say only that it failed.
            self.open(self.http_port, "http-port").close()

    def check_tls(self) -> None:
        if not self.tls:
            return
        key, certificate = self.tls

        def refuse_passphrase() -> NoReturn:
            """OpenSSL would prompt for it, and gRPC cannot take one."""
            remedy = "Give a copy without one, as `openssl pkey -in KEY -out COPY` makes."
            raise bad_value("tls", f"The TLS key {key} has a passphrase. {remedy}")

        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, key, refuse_passphrase)
        except OSError:
            raise bad_value("tls", "The TLS key and certificate cannot be used.") from None

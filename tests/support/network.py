"""A club's network, made of Linux namespaces. Nothing on it can reach this machine's own.

It needs no privileges, and it is gone when the last process on it ends.
"""

import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from tests.support.programs import give_up, require

ROUTER, LAPTOP, PHONE = "192.168.77.1", "192.168.77.20", "192.168.77.31"
"""Nothing has the router's address, as on a network with no way to the internet."""

_HOLD = ("sh", "-c", "echo ready; read end")
_HAND_OVER = """import socket
made = socket.socket()
socket.send_fds(socket.socket(fileno=0), [b"."], [made.fileno()])
"""


class Machine:
    def __init__(self, pid):
        self.pid = pid
        self.within = ("nsenter", f"--target={pid}", "--user", "--net", "--preserve-credentials")
        """Runs the command that follows it on this machine."""

    def ip(self, *commands):
        batch = "\n".join(commands)
        subprocess.run([*self.within, "ip", "-batch", "-"], input=batch, text=True, check=True)

    def socket(self):
        """A TCP socket of this machine's. It stays one, whichever process holds it."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            command = [*self.within, sys.executable, "-S", "-c", _HAND_OVER]
            subprocess.run(command, stdin=theirs, check=True)
            return socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])


@contextmanager
def _machine(*unshare):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*unshare, *_HOLD], text=True, **pipes) as holder:
        if not holder.stdout.readline():
            give_up("REQUIRE_BROWSERS", f"No namespace can be made: {holder.stderr.read()}")
        yield Machine(holder.pid)


@contextmanager
def club_network():
    """A laptop and a phone, joined by a veth pair."""
    require("REQUIRE_BROWSERS", "unshare", "nsenter", "ip")
    with ExitStack() as stack:
        laptop = stack.enter_context(_machine("unshare", "--map-root-user", "--net"))
        phone = stack.enter_context(_machine(*laptop.within, "unshare", "--net"))
        laptop.ip(f"link add wlan0 type veth peer name wlan0 netns {phone.pid}")
        for machine, address in ((laptop, LAPTOP), (phone, PHONE)):
            machine.ip(
                "link set lo up",
                f"address add {address}/24 dev wlan0",
                "link set wlan0 up",
                f"route add default via {ROUTER}",
            )
        yield laptop, phone

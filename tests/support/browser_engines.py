"""Firefox and WebKit as a system installs them, on a machine of tests.support.network.

Playwright drives only its own builds of them. Both take WebDriver's commands: WebKit's driver by
HTTP, and Firefox itself by its Marionette protocol.
"""

import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from shutil import which

from tests.support.programs import give_up, require
from tests.support.servers import eventually

PORT = 2828
"""Of the driver. Each machine has its own loopback."""

_QUIET_FIREFOX = {
    "marionette.port": PORT,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}

_PATHS = {
    "Navigate": "/url",
    "ExecuteScript": "/execute/sync",
    "ElementClick": "/element/{id}/click",
    "ElementSendKeys": "/element/{id}/value",
    "SetWindowRect": "/window/rect",
}


class DriverError(Exception):
    """Its arguments are WebDriver's name for the error, and a message."""


@contextmanager
def _running(machine, home, *command, environment=(), **options):
    """With none of the user's proxies, desktop or files. Its children end with it."""
    own = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    with (home / f"{Path(command[0]).name}.log").open("w") as log:
        process = subprocess.Popen(
            [*machine.within, *command],
            env=own | dict(environment),
            start_new_session=True,
            **{"stdout": log, "stderr": log} | options,
        )
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _connected(machine, process):
    link = machine.socket()
    eventually(lambda: process.poll() is not None or not link.connect_ex(("127.0.0.1", PORT)))
    assert process.poll() is None, f"It ended at once: {process.args}"
    link.settimeout(120)
    return link


@contextmanager
def firefox(machine, home):
    """Gives a function that sends a WebDriver command, by its name."""
    program = which("firefox-esr") or which("firefox")
    if not program:
        give_up("REQUIRE_BROWSERS", "Firefox is not installed.")
    settings = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in _QUIET_FIREFOX.items())
    (home / "user.js").write_text("".join(settings))
    command = (program, "--headless", "--marionette", "--no-remote", "--profile", home)
    quiet = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    with (
        _running(machine, home, *command, environment=quiet) as process,
        _connected(machine, process) as link,
        link.makefile("rb") as answers,
    ):

        def receive():
            length = b"".join(iter(lambda: answers.read(1).strip(b":"), b""))
            return json.loads(answers.read(int(length)))

        def send(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            link.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            if error:
                raise DriverError(error["error"], error["message"])
            return result.get("value")

        receive()  # Its greeting.
        send("NewSession")
        yield send


@contextmanager
def webkit(machine, home):
    """As `firefox`. It has no headless mode, and makes no connections of its own."""
    require("REQUIRE_BROWSERS", "WebKitWebDriver", "Xvfb")
    # That leaves X its abstract socket, which belongs to the machine.
    xvfb = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix")
    with _running(machine, home, *xvfb, stdout=subprocess.PIPE) as screen:
        desktop = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        command = ("WebKitWebDriver", f"--port={PORT}")
        with (
            _running(machine, home, *command, environment=desktop) as process,
            closing(HTTPConnection("127.0.0.1", PORT)) as http,
        ):
            # A connection of its own making would be to the real loopback.
            http.sock, http.auto_open = _connected(machine, process), False

            def post(path, **parameters):
                http.request("POST", f"/session{path}", json.dumps(parameters))
                value = json.load(answer := http.getresponse())["value"]
                if answer.status != 200:
                    raise DriverError(value["error"], value["message"])
                return value

            session = post("", capabilities={})["sessionId"]
            yield lambda name, **given: post(f"/{session}{_PATHS[name].format(**given)}", **given)

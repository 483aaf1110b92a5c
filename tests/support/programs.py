"""Running the examples as their users would."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def give_up(switch, why):
    (pytest.fail if os.environ.get(switch) else pytest.skip)(why)


def require(switch, *programs):
    for program in programs:
        if not shutil.which(program):
            give_up(switch, f"{program} is not installed.")


def direct(**more):
    """An environment in which loopback is reached through no proxy."""
    return os.environ | {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"} | more


def output_of(*command, cwd=None, **environment):
    """Run where a web proxy is set that cannot reach the server, as on an office's network."""
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        env = os.environ | {"http_proxy": proxy, "no_proxy": "", "NO_PROXY": ""} | environment
        done = subprocess.run(
            command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300
        )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout

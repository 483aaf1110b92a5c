"""Running the examples as their users would."""

import os
import shutil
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
    done = subprocess.run(
        command, cwd=cwd, env=direct(**environment), capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout

"""Installing packages of scenarios, outside the environment that the tests run in."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from starledger.client.facts import custom, hit, launch
from starledger.scenarios import SCENARIOS
from starledger.scenarios.installed import GROUP, load
from tests.support.programs import EXAMPLES

EXAMPLE = EXAMPLES / "claim-jumpers"
SOURCE = (EXAMPLE / "claim_jumpers.py").read_text()


def stake(player, ship, cloud):
    return custom("stake", player, ship, cloud=cloud)


RUSH = (
    launch("Red", "Anvil", 100),
    launch("Blue", "Bishop", 100),
    stake("Red", "Anvil", "north"),
    stake("Red", "Anvil", "south"),
    hit("Anvil", "Blue", internals=3),
    stake("Blue", "Bishop", "north"),
)
RUSH_TOTALS = {"Red": 10 + 10 - 4, "Blue": 3 * 2 + 10}


def pip_install(project, folder):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder, project], check=True)
    return folder


def lay_out(folder, source=SOURCE, package="claim-jumpers", version="1.0", name="claim-jumpers"):
    """What pip would leave of a package with one module, which has `SCENARIO`."""
    module = package.replace("-", "_")
    (metadata := folder / f"{module}-{version}.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Name: {package}\nVersion: {version}\n")
    (metadata / "entry_points.txt").write_text(f"[{GROUP}]\n{name} = {module}:SCENARIO\n")
    (folder / f"{module}.py").write_text(source)
    return folder


def altered(folder, *changes, version="2.0"):
    """Installs the example with some of its text replaced."""
    source = SOURCE
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    return installed(lay_out(folder / "site", source, version=version))


@contextmanager
def installed(*folders):
    """This process has just the packages in these folders. Stop its servers before leaving."""
    before = SCENARIOS.data
    with pytest.MonkeyPatch.context() as monkeypatch:
        for folder in folders:
            monkeypatch.syspath_prepend(folder)
        SCENARIOS.data = load()
    for module in (path.stem for folder in folders for path in folder.glob("*.py")):
        sys.modules.pop(module, None)
    try:
        yield
    finally:
        SCENARIOS.data = before

"""A bad package is left out and named, and the rest go on."""

import subprocess
import sys

import pytest

from starledger import kit
from starledger import v1 as pb
from starledger.scenarios import SCENARIOS
from starledger.scenarios.installed import load
from starledger.scenarios.spring_cleaning import SPRING_CLEANING
from tests.support.packages import SOURCE, installed, lay_out
from tests.support.table import refused

BUILT_IN = ["spring-cleaning", "fleet-battle", "grave-yard", "table"]


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("import no_such_thing", "mine", "ModuleNotFoundError: No module named 'no_such_thing'"),
        ("def (", "mine", "SyntaxError"),
        ("raise SystemExit(3)", "mine", "SystemExit"),
        ("SCENARIO = 3", "mine", "was not made by starledger.kit.scenario"),
        ("from starledger.scenarios.table import TABLE as SCENARIO", "mine", "was not made by"),
        (SOURCE, "mine", 'must have its name, "claim-jumpers"'),
        (SOURCE, "spring-cleaning", "That name is taken, by Starledger"),
        (SOURCE, "claim-jumpers", "That name is taken, by the package claim-jumpers"),
    ],
    ids=lambda each: each[:20],
)
def test_a_package_that_cannot_be_used_is_left_out(
    source, name, cause, example_site, tmp_path, caplog
):
    with installed(example_site, lay_out(tmp_path / "site", source, "faulty", "0.3", name)):
        assert list(SCENARIOS) == [*BUILT_IN, "claim-jumpers"]
        assert SCENARIOS["spring-cleaning"] is SPRING_CLEANING
    (warning,) = caplog.messages
    assert warning.startswith(f'The scenario "{name}" of the package faulty 0.3 is left out.')
    assert cause in warning


def test_a_server_starts_and_says_so(spawn, tmp_path, monkeypatch):
    site = lay_out(lay_out(tmp_path / "site"), "1 / 0", "faulty", name="mine")
    monkeypatch.setenv("PYTHONPATH", str(site))
    server = spawn("--store", f"sqlite:///{tmp_path}/games.sqlite")
    assert server.address
    assert "faulty 1.0 is left out. ZeroDivisionError" in server.output
    assert "The scenario claim-jumpers is from claim-jumpers 1.0." in server.output


def test_an_installation_from_before_the_entry_points_is_told_what_to_do(tmp_path, monkeypatch):
    (stale := tmp_path / "starledger-0.1.0.dist-info").mkdir()
    (stale / "METADATA").write_text("Name: starledger\nVersion: 0.1.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    with refused("INTERNAL", "Install Starledger again"):
        load()


def test_a_command_that_needs_no_rules_loads_no_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(lay_out(tmp_path / "site")))
    program = """
import sys
from starledger.cli.main import parser
for command in ("standings", "report", "new", "import", "verify"):
    parser(command)
print("claim_jumpers" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"name": "My Own"}, "A name is a small letter"),
        ({"title": ""}, "title is missing"),
        ({"scorers": {}}, "Number the scorers from 1"),
        ({"hooks": {2: kit.Hooks()}}, "hooks for each version"),
        ({"hooks": {1: kit.Hooks}}, "an instance of a subclass"),
        ({"bot": kit.captain(lambda board, ship: None)}, "give hooks too"),
        ({"happenings": [kit.Happening("hit", "{player} hits")]}, 'The name "hit" is taken'),
        ({"happenings": [kit.Happening("dig", "{player} digs {ore}")]}, 'no field called "ore"'),
        ({"happenings": [kit.Happening("dig", "A dig", choices={"ore": "tin"})]}, "list of words"),
        ({"happenings": [kit.Happening("dig", "A dig", choices={"turn": ["a"]})]}, "is taken"),
        ({"values": {"impulses": kit.Value(1, "Taken")}}, "needs a free name"),
        ({"values": {"vast": kit.Value(10**6, "Too many")}}, "to 100,000"),
        ({"victory": pb.Victory(target="lots")}, "plain number"),
    ],
)
def test_a_mistake_in_a_scenario_is_found_as_it_is_made(mistake, cause):
    sound = {
        "name": "mine",
        "title": "Mine",
        "description": "",
        "scorers": {1: print},
        "awards": {},
    }
    with pytest.raises((ValueError, TypeError), match=cause):
        kit.scenario(**sound | mistake)

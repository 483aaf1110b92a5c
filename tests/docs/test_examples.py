"""Every `console` and `python` block of the docs, on a server as `make run` leaves it."""

import re
import subprocess
from pathlib import Path

import pytest

from starledger.app.sample_league import load_league
from starledger.app.samples import load_table_games
from starledger.cli.profile import Profile
from tests.support.manual import PAGES, matches, text_of

BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def type_in(cli, line):
    if not line.startswith("starledger "):
        return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout
    command, _, file = line.removeprefix("starledger ").partition(" > ")
    printed = cli(command)
    if file:
        Path(file).write_text(printed)
    return "" if file else printed


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=lambda p: p.name
)
def test_the_examples_do_what_they_show(page, online, server, request):
    if page.name == "packages.md":
        request.getfixturevalue("claim_jumpers")
        Path("examples/claim-jumpers").rename("claim-jumpers")
    profile, code = Profile("default"), ""
    profile.use(server.address, *load_table_games(server.service, profile.token(server.address)))
    if page.name == "leagues.md":
        sample = load_league(server.service, profile.token(server.address))
        profile.use_league(server.address, sample.league_id)
    for language, block in BLOCK.findall(text_of(page)):
        if language == "python":
            exec(block.replace("127.0.0.1:50051", server.address), {})
            continue
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = step.partition("\n")
            printed = type_in(online, line.replace("CODE", code))
            assert matches(shown, printed), f"$ {line}\n{printed}"
            code = next(iter(re.findall(r"starledger join (\S+)", printed)), code)


def test_the_sample_plan_is_one_that_its_ship_can_file(online):
    (plan,) = re.findall(r"^```plan\n(.*?)^```", text_of("plans.md"), re.MULTILINE | re.DOTALL)
    Path("plan.txt").write_text(plan)
    online("new Duel --scenario fleet-battle --as Red")
    online("muster examples/heron.toml --name Anvil")
    online("muster Balestra --name Brand --for Blue")
    online("start")
    assert "launch drones at Brand within 12" in online("plan --file plan.txt")


def test_the_manuals_rules_files_are_the_samples_or_at_least_are_sound(cli):
    files = re.findall(r"^```toml\n(.*?)^```", text_of("house-rules.md"), re.MULTILINE | re.DOTALL)
    convoy, tuesday, sizes = files
    for shown, name in ((convoy, "convoy"), (tuesday, "tuesday")):
        assert Path(f"examples/house-rules/{name}.toml").read_text().endswith(shown)
    Path("sizes.toml").write_text(sizes)
    assert "Light, Middle and Heavy" in cli("house-rules check sizes.toml")

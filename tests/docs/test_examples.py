"""Every `console` and `python` block of the docs, on a server as `make run` leaves it."""

import re
import subprocess
from pathlib import Path

import pytest

from starledger.app.samples import load_club_night
from starledger.cli.profile import Profile

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name(page):
    return page.name


def matches(shown, printed):
    """In the docs, "..." stands for anything."""
    pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
    return re.fullmatch(pattern, printed.strip("\n"), re.DOTALL)


def type_in(cli, line):
    if not line.startswith("starledger "):
        return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout
    command, _, file = line.removeprefix("starledger ").partition(" > ")
    printed = cli(command)
    if file:
        Path(file).write_text(printed)
    return "" if file else printed


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=name)
def test_the_examples_do_what_they_show(page, online, server):
    profile, code = Profile("default"), ""
    profile.use(server.address, load_club_night(server.service, profile.token(server.address)))
    for language, block in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(block.replace("127.0.0.1:50051", server.address), {})
            continue
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = step.partition("\n")
            printed = type_in(online, line.replace("CODE", code))
            assert matches(shown, printed), f"$ {line}\n{printed}"
            code = next(iter(re.findall(r"starledger join (\S+)", printed)), code)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

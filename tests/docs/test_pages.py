"""What the pages link to and name is there."""

import re

import pytest

from starledger.client import Client, Game, League
from tests.support.manual import PAGES, ROOT, text_of
from tools.surface import surface

LINK = re.compile(r"\]\(([^)#]*)#?([^)]*)\)")
FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]*")
OF_OTHER_PROGRAMS = re.compile(r"^```bash\n.*?^```|--[\w-]+_out\b", re.MULTILINE | re.DOTALL)
"""Shell scripts, and the options of protoc."""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in LINK.findall(text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert set(others) - {ROOT / path for path, _ in LINK.findall(text_of(readme))} == set()


def test_every_flag_that_the_manual_names_is_one_of_the_command_line():
    manual = "".join(text_of(page) for page in PAGES if page.name != "CONTRIBUTING.md")
    named = set(FLAG.findall(OF_OTHER_PROGRAMS.sub("", manual)))
    of_the_sample_rules = {"--crates"}
    assert named - set(FLAG.findall(" ".join(surface()))) == of_the_sample_rules


@pytest.mark.parametrize("holder", [Client, Game, League])
def test_the_python_page_lists_every_method_and_no_other(holder):
    section = text_of("python.md").partition(f"## {holder.__name__}\n")[2]
    table = section.partition("| To | Call |")[2].partition("\n\n")[0]
    methods = {name for name in dir(holder) if not name.startswith("_")}
    assert set(re.findall(r"`([a-z_]+)`", table)) - {"facts", "with"} == methods

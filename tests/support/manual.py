"""Reading the README and the docs."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
DOMAIN = ROOT / "domain/starledger/domain"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]

_RULE_TABLE = re.compile(r"^\| Rule \| Status \| .* \| Test \|\n.*\n((?:\|.*\n)+)", re.MULTILINE)


def text_of(page):
    """By its name in docs, or its whole path."""
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def matches(shown, printed):
    """In the docs, "..." stands for anything."""
    pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
    return re.fullmatch(pattern, printed.strip("\n"), re.DOTALL)


class Rule(NamedTuple):
    name: str
    status: str
    text: str
    tests: list[str]


def rules_of(*pages):
    tables = (table for page in pages for table in _RULE_TABLE.findall(text_of(page)))
    rows = (line.split("|")[1:-1] for table in tables for line in table.splitlines())
    return [
        Rule(name.strip(" `"), status.strip(), text, re.findall(r"`(\w+)`", tests))
        for name, status, text, tests in rows
    ]


def found(pattern, *folders):
    """Every match in the Python files there."""
    files = (path for folder in folders for path in folder.rglob("*.py"))
    return {each for path in files for each in re.findall(pattern, text_of(path), re.MULTILINE)}


def written_under(*folders):
    """The names of the tests in these folders of tests/domain."""
    return found(r"^def (test_\w+)", *(ROOT / "tests/domain" / each for each in folders))

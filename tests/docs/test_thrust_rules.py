"""The pages of Full Thrust and the Grave Yard, held to the code and to the tests that they name."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

from starledger.domain.scenarios.grave_yard import GRAVE_YARD

ROOT = Path(__file__).parents[2]
DOMAIN = ROOT / "domain" / "starledger" / "domain"
TABLE = re.compile(r"^\| Rule \| Status \| .* \| Test \|\n.*\n((?:\|.*\n)+)", re.MULTILINE)
TESTS_OF = {"thrust-rules.md": "thrust", "grave-yard-rules.md": "grave_yard/refereed"}
PAGES = {name: (ROOT / "docs" / name).read_text(encoding="utf-8") for name in TESTS_OF}
RULE_ARGUMENT = {"illegal": 0, "impossible": 2, "bad_value": 2}


class Row(NamedTuple):
    rule: str
    status: str
    text: str
    tests: str


def rows_of(page):
    lines = (line for table in TABLE.findall(PAGES[page]) for line in table.splitlines())
    return [Row(*(cell.strip() for cell in line.split("|")[1:-1])) for line in lines]


ROWS = [row for page in PAGES for row in rows_of(page)]


def nodes(*folders):
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def refusal_rules():
    """It fails on a rule that is not written in the call itself."""
    for node in nodes(DOMAIN / "thrust", DOMAIN / "scenarios" / "grave_yard"):
        match node:
            case ast.Call(func=ast.Name(name), args=args) if name in RULE_ARGUMENT:
                yield from map(ast.literal_eval, args[RULE_ARGUMENT[name] :][:1])


def test_each_rule_has_one_row_with_a_status():
    assert {row.status for row in ROWS} == {"done", "house-ruled", "absent"}
    assert [row.rule for row in ROWS if not re.fullmatch(r"`[a-z-]+`", row.rule)] == []
    assert [rule for rule, rows in Counter(row.rule for row in ROWS).items() if rows > 1] == []


def test_a_house_rule_marks_what_is_not_printed():
    house_ruled = [row for row in ROWS if row.status == "house-ruled"]
    assert [row.rule for row in house_ruled if not re.search("[†‡]", row.text)] == []


def test_a_rule_names_a_test_unless_it_is_absent():
    assert [row.rule for row in ROWS if bool(row.tests) == (row.status == "absent")] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_test_that_is_named_exists(page):
    functions = nodes(ROOT / "tests" / "domain" / TESTS_OF[page])
    written = {f"`{each.name}`" for each in functions if isinstance(each, ast.FunctionDef)}
    named = {name for row in rows_of(page) if row.tests for name in row.tests.split(", ")}
    assert named
    assert named - written == set()


def test_every_rule_that_a_refusal_can_give_has_a_row():
    rules = {"orders", *refusal_rules()}  # A roster cites that for any name that it lacks.
    assert {"thrust", "towing", "cards", "points-limit"} <= rules
    assert rules - {row.rule.strip("`") for row in ROWS if row.status != "absent"} == set()


def test_every_ruling_is_listed_with_its_values_and_the_default_first():
    settings = "".join(page.split("## Settings")[1].split("\n## ")[0] for page in PAGES.values())
    lines = (re.findall(r"`([\w-]+)`", line) for line in settings.splitlines() if line[:3] == "| `")
    rulings = (*GRAVE_YARD.rulings, *GRAVE_YARD.refereeing.rulings)
    offered = {each.name: [option.value for option in each.options] for each in rulings}
    assert {name: values for name, *values in lines} == offered

"""docs/hex-rules.md, held to the code and to the tests that it names."""

import ast
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from starledger.domain.scenarios.fleet_battle import FLEET_BATTLE

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "hex-rules.md").read_text(encoding="utf-8")
DOMAIN = ROOT / "domain" / "starledger" / "domain"
TABLE = re.compile(r"^\| Rule \| Status \| .* \| Test \|\n.*\n((?:\|.*\n)+)", re.MULTILINE)

# The ways in which `illegal` is given a rule that is not written in the call itself.
INDIRECT = re.compile(r"rule|bar(red)?\[0\]|RULES\[.*\]")
BAR = re.compile(r"Bar\b|tuple\[str, str\]")


class Row(NamedTuple):
    rule: str
    status: str
    text: str
    tests: str


ROWS = [
    Row(*(cell.strip() for cell in line.split("|")[1:-1]))
    for table in TABLE.findall(PAGE)
    for line in table.splitlines()
]
IDS = [row.rule.strip("`") for row in ROWS]


def nodes(folders, pattern):
    for folder in folders:
        for path in folder.rglob(pattern):
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def words_in(node):
    constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return {each for each in constants if isinstance(each, str)}


def bars_in(function):
    for node in ast.walk(function):
        match node:
            case ast.Tuple([ast.Constant(str(rule)), _]):
                yield rule


def refusal_rules():
    """Each is in a call, assigned to `rule` or `RULES`, or returned with a sentence as a `Bar`."""
    rules = set()
    for node in nodes([DOMAIN / "hex", DOMAIN / "scenarios" / "fleet_battle"], "*.py"):
        match node:
            case ast.Call(func=ast.Name("illegal"), args=[ast.Constant(rule), *_]):
                rules.add(rule)
            case ast.Call(func=ast.Name("illegal")):
                assert INDIRECT.fullmatch(ast.unparse(node.args[0])), ast.unparse(node)
            case ast.Assign(targets=[ast.Name("rule" | "RULES")]):
                rules |= words_in(node.value)
            case ast.Call(func=ast.Name("impossible"), args=[_, _, ast.Constant(rule)]):
                rules.add(rule)
            case ast.Call(func=ast.Name("why_no_beam"), args=[_, _, ast.Constant(rule), _]):
                rules.add(rule)
            case ast.FunctionDef(returns=ast.expr() as returns) if BAR.match(ast.unparse(returns)):
                rules.update(bars_in(node))
    return {rule for rule in rules if not rule.startswith("SG.")}


def test_each_rule_has_one_row_with_a_status():
    assert {row.status for row in ROWS} == {"done", "house-ruled", "absent"}
    assert [row.rule for row in ROWS if not re.fullmatch(r"`[a-z-]+`", row.rule)] == []
    assert [rule for rule, rows in Counter(IDS).items() if rows > 1] == []


def test_a_rule_names_a_test_unless_it_is_absent():
    assert [row.rule for row in ROWS if bool(row.tests) == (row.status == "absent")] == []


def test_every_test_that_is_named_exists():
    functions = nodes([ROOT / "tests" / "domain"], "test_*.py")
    written = {f"`{each.name}`" for each in functions if isinstance(each, ast.FunctionDef)}
    tests = {name for name in written if name.startswith("`test_")}
    assert {name for row in ROWS if row.tests for name in row.tests.split(", ")} - tests == set()


def test_every_rule_that_a_refusal_can_give_has_a_row():
    rules = refusal_rules()
    assert {"arcs", "bolt", "sideslip", "towing", "booster-packs", "docks"} <= rules
    assert rules - {row.rule.strip("`") for row in ROWS if row.status != "absent"} == set()


def test_every_ruling_is_listed_with_its_values():
    for ruling in FLEET_BATTLE.rulings:
        line = next(each for each in PAGE.splitlines() if each.startswith(f"| `{ruling.name}` |"))
        listed = re.findall(r"`([\w-]+)`|(\d+)", line)[1:]
        assert ["".join(each) for each in listed] == [each.value for each in ruling.options]

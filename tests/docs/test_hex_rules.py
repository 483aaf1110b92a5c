"""docs/hex-rules.md, held to the code."""

import ast
import re

from starledger.scenarios.fleet_battle import FLEET_BATTLE
from tests.support.manual import DOMAIN, nodes, rules_of, text_of

PAGE = "hex-rules.md"

# The ways in which `illegal` is given a rule that is not written in the call itself.
INDIRECT = re.compile(r"rule|bar(red)?\[0\]|RULES\[.*\]")
BAR = re.compile(r"Bar\b|tuple\[str, str\]")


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
    for node in nodes(DOMAIN / "hex", DOMAIN / "scenarios" / "fleet_battle"):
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


def test_every_rule_that_a_refusal_can_give_has_a_row():
    rules = refusal_rules()
    assert {"arcs", "bolt", "sideslip", "towing", "booster-packs", "docks"} <= rules
    assert rules - {row.name for row in rules_of(PAGE) if row.status != "absent"} == set()


def test_every_ruling_is_listed_with_its_values():
    lines = text_of(PAGE).splitlines()
    for ruling in FLEET_BATTLE.rulings:
        line = next(each for each in lines if each.startswith(f"| `{ruling.name}` |"))
        listed = re.findall(r"`([\w-]+)`|(\d+)", line)[1:]
        assert ["".join(each) for each in listed] == [each.value for each in ruling.options]

"""The pages of Full Thrust and the Grave Yard, held to the code."""

import ast
import re

from starledger.scenarios.grave_yard import GRAVE_YARD
from tests.support.manual import DOMAIN, nodes, rules_of, text_of

PAGES = ("thrust-rules.md", "grave-yard-rules.md")
ROWS = rules_of(*PAGES)
RULE_ARGUMENT = {"illegal": 0, "impossible": 2, "bad_value": 2}


def refusal_rules():
    """It fails on a rule that is not written in the call itself."""
    for node in nodes(DOMAIN / "thrust", DOMAIN / "scenarios" / "grave_yard"):
        match node:
            case ast.Call(func=ast.Name(name), args=args) if name in RULE_ARGUMENT:
                yield from map(ast.literal_eval, args[RULE_ARGUMENT[name] :][:1])


def test_a_house_rule_marks_what_is_not_printed():
    house_ruled = [row for row in ROWS if row.status == "house-ruled"]
    assert [row.name for row in house_ruled if not re.search("[†‡]", row.text)] == []


def test_every_rule_that_a_refusal_can_give_has_a_row():
    rules = {"orders", *refusal_rules()}  # A roster cites that for any name that it lacks.
    assert {"thrust", "towing", "cards", "points-limit"} <= rules
    assert rules - {row.name for row in ROWS if row.status != "absent"} == set()


def test_every_ruling_is_listed_with_its_values_and_the_default_first():
    settings = "".join(text_of(page).split("## Settings")[1].split("\n## ")[0] for page in PAGES)
    lines = (re.findall(r"`([\w-]+)`", line) for line in settings.splitlines() if line[:3] == "| `")
    rulings = (*GRAVE_YARD.rulings, *GRAVE_YARD.refereeing.rulings)
    offered = {each.name: [option.value for option in each.options] for each in rulings}
    assert {name: values for name, *values in lines} == offered

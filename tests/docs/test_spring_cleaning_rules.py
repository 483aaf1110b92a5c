"""docs/spring-cleaning-rules.md, held to the scenario's rules and to the tests that it names."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "spring-cleaning-rules.md").read_text(encoding="utf-8")
ROWS = [
    [cell.strip() for cell in line.split("|")[1:-1]]
    for line in PAGE.splitlines()
    if line.startswith("| SG.")
]
RULES = """
    1, 2 map, 2 shops, 2 barrier, 2 supply, 2 selection, 2 positions, 2 condition,
    3, 3 leaving, 3 joining, 41, 42, 43, 44, 45, 451, 452, 453, 454, 46, 461, 462, 463, 464,
    47, 471, 5, 51, 511, 512, 513, 514, 515, 516, 52, 521, 531, 532, 533, 534, 6, 7, 71, 72, 73, 8
"""
NAMED = {name.strip("`") for *_, tests in ROWS if tests for name in tests.split(", ")}


def found(pattern, folder):
    texts = (path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))
    return {each for text in texts for each in re.findall(pattern, text, re.MULTILINE)}


def written_in(folder):
    return found(r"^def (test_\w+)", f"tests/domain/{folder}")


def test_every_numbered_rule_has_one_row_in_order():
    assert [row[0] for row in ROWS] == [f"SG.{rule.strip()}" for rule in RULES.split(",")]


def test_only_what_has_no_bearing_on_play_is_absent():
    assert {row[1] for row in ROWS} == {"done", "house-ruled", "absent"}
    assert [rule for rule, status, *_ in ROWS if status == "absent"] == ["SG.6", "SG.8"]


def test_every_other_rule_names_a_test_of_a_refereed_game():
    played = written_in("spring_cleaning/refereed")
    untested = [rule for rule, *_, tests in ROWS if played.isdisjoint(re.findall(r"\w+", tests))]
    assert untested == ["SG.6", "SG.8"]


def test_every_test_that_is_named_exists():
    assert NAMED - written_in("spring_cleaning") == set()


def test_every_rule_that_the_code_cites_has_a_row():
    cited = found(r'"(SG\.\d+)"', "domain/starledger/domain/scenarios/spring_cleaning")
    assert {"SG.47", "SG.515"} <= cited
    assert cited - {row[0].split()[0] for row in ROWS} == set()

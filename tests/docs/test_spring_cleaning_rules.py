"""docs/spring-cleaning-rules.md, held to the scenario's rules."""

from tests.support.manual import DOMAIN, found, rules_of, written_under

ROWS = rules_of("spring-cleaning-rules.md")
RULES = """
    1, 2 map, 2 shops, 2 barrier, 2 supply, 2 selection, 2 positions, 2 condition,
    3, 3 leaving, 3 joining, 41, 42, 43, 44, 45, 451, 452, 453, 454, 46, 461, 462, 463, 464,
    47, 471, 5, 51, 511, 512, 513, 514, 515, 516, 52, 521, 531, 532, 533, 534, 6, 7, 71, 72, 73, 8
"""


def test_every_numbered_rule_has_one_row_in_order():
    assert [row.name for row in ROWS] == [f"SG.{rule.strip()}" for rule in RULES.split(",")]


def test_every_rule_that_bears_on_play_names_a_test_of_a_refereed_game():
    played = written_under("scenarios/spring_cleaning/refereed")
    assert [row.name for row in ROWS if played.isdisjoint(row.tests)] == ["SG.6", "SG.8"]


def test_every_rule_that_the_code_cites_has_a_row():
    cited = found(r'"(SG\.\d+)"', DOMAIN / "scenarios/spring_cleaning")
    assert {"SG.47", "SG.515"} <= cited
    assert cited - {row.name.split()[0] for row in ROWS} == set()

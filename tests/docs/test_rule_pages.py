"""What holds for every page that lists rules."""

from collections import Counter

import pytest

from tests.support.manual import rules_of, written_under

TESTS_OF = {
    "hex-rules.md": ["hex", "scenarios/fleet_battle"],
    "spring-cleaning-rules.md": ["scenarios/spring_cleaning"],
    "thrust-rules.md": ["thrust"],
    "grave-yard-rules.md": ["scenarios/grave_yard/refereed"],
}


@pytest.mark.parametrize(
    "pages",
    [["hex-rules.md", "spring-cleaning-rules.md"], ["thrust-rules.md", "grave-yard-rules.md"]],
    ids=["hex", "thrust"],
)
def test_each_rule_of_a_system_has_one_row_with_a_status(pages):
    rules = rules_of(*pages)
    assert {rule.status for rule in rules} == {"done", "house-ruled", "absent"}
    assert [name for name, rows in Counter(rule.name for rule in rules).items() if rows > 1] == []


@pytest.mark.parametrize("page", TESTS_OF)
def test_a_rule_names_tests_that_exist_unless_it_is_absent(page):
    rules = rules_of(page)
    assert rules
    assert [rule.name for rule in rules if bool(rule.tests) == (rule.status == "absent")] == []
    assert {name for rule in rules for name in rule.tests} - written_under(*TESTS_OF[page]) == set()

import pytest

from starledger import v1 as pb
from starledger.app.offline.files import ExportedGame
from starledger.client.facts import custom, fighter, hit
from tests.support.programs import EXAMPLES
from tests.support.table import refused, rule, strike, totals

TUESDAY = (EXAMPLES / "house-rules/tuesday.toml").read_text()
RULES = TUESDAY[TUESDAY.index("[values]") :]
CARGO = """
[happenings.deliver]
numbers = ["crates"]
[[awards]]
rule = "C1"
on = "deliver"
per = "crates"
points = 5
"""


@pytest.fixture
def table(battle):
    """Blue has 2 and first blood, and Gold has 4 and a fighter."""
    table = battle(RULES, "spring-cleaning", small_craft="unmultiplied")
    table.report(hit("Anvil", "Blue", internals=1))
    table.first_blood = table.last_fact
    table.report(hit("Anvil", "Gold", internals=2), fighter("Gold"))
    assert table.totals == {"Red": 0, "Blue": 12, "Gold": 9}
    return table


def replayed(table, rules=None, **point):
    return totals(ExportedGame(table.export()).replay(pb.Point(**point), {}, rules).standings)


def test_striking_a_fact_takes_its_award_and_passes_first_blood_on(table):
    table.amend(strike(table.first_blood))
    assert table.totals == replayed(table, as_corrected=True) == {"Red": 0, "Blue": 0, "Gold": 19}


def test_changing_a_value_or_an_awards_points_is_a_remedy(table):
    assert table.amend(rule("fighter", "8")) == [("Gold", "SG.513", 3)]
    assert table.amend(rule("T1", "2.5")) == [("Blue", "T1", -7.5)]
    table.report(fighter("Gold"))
    assert table.totals == replayed(table) == {"Red": 0, "Blue": 4.5, "Gold": 20}


def test_so_is_another_file_or_none(table):
    table.amend(pb.Amendment(rules=""))
    assert table.totals == {"Red": 0, "Blue": 2, "Gold": 6}
    table.amend(pb.Amendment(rules=TUESDAY + CARGO))
    table.report(custom("deliver", "Red", crates=3))
    assert table.totals == replayed(table) == {"Red": 15, "Blue": 12, "Gold": 9}


def test_a_file_that_would_strand_a_fact_is_refused(battle):
    table = battle(CARGO, "spring-cleaning")
    table.report(custom("deliver", "Red", crates=3))
    with refused("BREAKS_LATER_FACTS", "1 other fact") as caught:
        table.amend(pb.Amendment(rules=TUESDAY))
    assert "deliver" in caught.value.problems[0].message


def test_a_file_for_another_scenario_is_refused(table):
    with refused("BAD_RULES", "spring-cleaning"):
        table.amend(pb.Amendment(rules='name = "Other"\nextends = "table"'))


def test_an_export_can_be_replayed_under_other_rules(table):
    assert replayed(table, "") == {"Red": 0, "Blue": 2, "Gold": 6}
    assert replayed(table, TUESDAY.replace("= 10", "= 1"))["Blue"] == 3


def test_a_file_that_sets_a_ruling_to_its_default_outranks_the_tables_choice(battle):
    table = battle("", "spring-cleaning", damage_points="worked-examples")
    table.report(hit("Anvil", "Blue", shields=4, internals=3))
    silent = 'name = "Other"\nextends = "spring-cleaning"\n'
    assert replayed(table, silent)["Blue"] == 3
    assert replayed(table, silent + '[rulings]\ndamage-points = "rule-text"')["Blue"] == 4 + 3 * 2

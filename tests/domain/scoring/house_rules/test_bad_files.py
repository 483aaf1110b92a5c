import pytest

from starledger import v1 as pb
from starledger.common import limits
from starledger.domain.scoring.house_rules.reading import read_rules
from starledger.formats.ready_rules import READY
from starledger.formats.rules_file import write_rules
from starledger.scenarios import extended_by
from tests.support.programs import EXAMPLES
from tests.support.table import refused

TUESDAY, CONVOY = (
    (EXAMPLES / f"house-rules/{name}.toml").read_text() for name in ("tuesday", "convoy")
)


def problems_of(text):
    with refused("BAD_RULES") as caught:
        extended_by(text)
    return caught.value.problems


@pytest.mark.parametrize(
    ("text", "right", "wrong", "line", "key", "hint"),
    [
        (TUESDAY, "# A club", "```toml\n# A club", 1, "", "Delete this line"),
        (TUESDAY, "# A club", "{\\rtf1 # A club", 1, "", "plain text"),
        (TUESDAY, "extends", "extend", 3, "extend", "extends"),
        (TUESDAY, "spring-cleaning", "spring-cleening", 3, "extends", "spring-cleaning"),
        (TUESDAY, "[values]", "[value]", 5, "value", "values"),
        (TUESDAY, "fighter", "fihgter", 6, "values.fihgter", "fighter"),
        (TUESDAY, "= 5", '= "five"', 6, "values.fighter", "number"),
        (TUESDAY, "= 5", "= 0,5", 6, "fighter", "0.5"),
        (TUESDAY, "= 5", "= 1e99", 6, "values.fighter", "fighter"),
        (TUESDAY, "= 5", "= nan", 6, "values.fighter", "fighter"),
        (TUESDAY, "= 5", '= 5\nwins = "most"', 7, "values.wins", "top"),
        (TUESDAY, "[[awards]]", "[awards]", 8, "awards", "double brackets"),
        (TUESDAY, '"T1"', "\u201cT1\u201d", 9, "rule", "straight"),
        (TUESDAY, '"T1"', '"SG.51"', 9, "awards[1].rule", "taken"),
        (TUESDAY, '"hit"', "hit", 11, "on", "quotation marks"),
        (TUESDAY, '"hit"', '"hits"', 11, "awards[1].on[1]", "hit"),
        (TUESDAY, "at_least", "atleast", 12, "awards[1].atleast", "at_least"),
        (TUESDAY, "internals", "internal", 12, "awards[1].at_least.internal", "internals"),
        (TUESDAY, '"game"', '"games"', 13, "awards[1].once", "game"),
        (TUESDAY, "points = 10", "", 8, "awards[1].points", "points"),
        (TUESDAY, "points = 10", "points = 10\npoints = 5", 15, "points", "given already"),
        (TUESDAY, "= 10", "= 1/2", 14, "points", "decimal"),
        (TUESDAY, "= 10", "= 50%", 14, "points", "decimal"),
        (TUESDAY, "title", "name", 10, "awards[1].name", '"title"'),
        (TUESDAY, "[values]\n", "", 5, "fighter", "under [values]"),
        (TUESDAY, "fighter = 5", 'bpv-100 = "cl"', 6, "values.bpv-100", "under [rulings]"),
        (
            "name = 'A'\nextends = 'grave-yard'\n#",
            "#",
            "impulses = 8",
            3,
            "impulses",
            "whole turns",
        ),
        (TUESDAY, "[values]", "[size]\nup_to = [50]\n[values]", 6, "size.up_to", "rising"),
        (CONVOY, "{crates}", "{crate}", 6, "happenings.deliver.says", "crates"),
        (CONVOY, "{crates}", "{player.__class__}", 6, "happenings.deliver.says", "no field"),
        (CONVOY, "numbers", "number", 7, "happenings.deliver.number", "numbers"),
        (CONVOY, '"C2"', '"c1"', 17, "awards[2].rule", "taken"),
        (CONVOY, '"owner"', '"ownre"', 27, "awards[3].to", "owner"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_slip_is_refused_with_its_line_its_key_and_the_likely_meaning(
    text, right, wrong, line, key, hint
):
    (problem,) = problems_of(text.replace(right, wrong))
    assert (problem.row, problem.field) == (line, key)
    assert hint in problem.message


def test_every_slip_is_listed_in_the_order_of_the_file():
    text = CONVOY.replace("per =", "pre =").replace("says", "say")
    assert [each.row for each in problems_of(text)] == [6, 13, 20, 28]


def test_a_file_has_limits():
    assert "characters" in problems_of(CONVOY + "#\n" * limits.RULES_LENGTH)[0].message
    rules = read_rules(TUESDAY)
    for number in range(limits.HOUSE_AWARDS - 1):
        rules.awards.append(pb.HouseAward(rule=f"R{number}", on=["hit"], points="1"))
    assert extended_by(write_rules(rules)).title == "Tuesday rules"
    rules.awards.append(pb.HouseAward(rule="Last", on=["hit"], points="1"))
    assert str(limits.HOUSE_AWARDS) in problems_of(write_rules(rules))[0].message


@pytest.mark.parametrize("text", [TUESDAY, CONVOY, *READY.values()], ids=lambda text: text[:20])
def test_a_good_file_says_the_same_when_it_is_written_again(text):
    rules = read_rules(text)
    assert read_rules(write_rules(rules)) == rules
    assert extended_by(text).title == rules.name

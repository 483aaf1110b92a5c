"""What ReadRules gives a form: its outline, and a sample game under the rules."""

from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.queries.rules_files import try_rules
from starledger.formats.ready_rules import READY
from starledger.scenarios import SCENARIOS

EXAMPLES = Path(__file__).parents[3] / "examples" / "house-rules"


def sample_of(text="", **rules):
    given = {"file": text.encode()} if text else {"rules": {"name": "Ours", **rules}}
    answer = try_rules(pb.ReadRulesRequest(**given, with_sample=True))
    assert not answer.problems
    return answer.sample


def totals(changes):
    return {each.name: (each.before, each.after) for each in changes}


def test_tuesday_is_tried_on_club_night():
    sample = sample_of((EXAMPLES / "tuesday.toml").read_text())
    assert totals(sample.players) == {
        "Blue": ("101", "111"),
        "Red": ("92", "102"),
        "Gold": ("68", "71"),
        "Green": ("65", "65"),
    }
    assert sample.winners == ["Blue"]
    _, fighter = (line for line in sample.lines if line.differs)
    assert [each.award.points for each in (*fighter.unpaid, *fighter.awards)] == ["2", "5"]
    assert "(SG.513)" in fighter.awards[0].explanation


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_files_own_happening_is_made_up_with_enough_for_its_award(name):
    award = {"rule": "X1", "on": ["haul in"], "per": "tons", "points": "0.5"}
    sample = sample_of(
        extends=name,
        happenings=[{"name": "Haul-in", "numbers": ["tons"], "says": "{player} hauls {tons}"}],
        awards=[award | {"at_least": {"tons": 40}}],
    )
    (line,) = (line for line in sample.lines if line.differs)
    assert line.text.endswith("hauls 40.")
    paid = 2 if name == "fleet-battle" else 1  # There, the hauler's side of two has the points.
    assert [each.change for each in sample.players if each.change != "0"] == ["20"] * paid


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (name, each.name)
        for name in ("spring-cleaning", "fleet-battle", "grave-yard")
        for each in SCENARIOS[name].choices()
        if each.HasField("amount")
    ],
)
def test_every_value_shows(name, value):
    rulings = {"insurance": "on"} if name == "grave-yard" else {}
    usual = sample_of(extends=name, rulings=rulings)
    other = sample_of(extends=name, rulings=rulings, values={value: "37"})
    assert totals(other.players) != totals(usual.players)


@pytest.mark.parametrize("name", READY)
def test_a_ready_file_earns_all_its_awards_and_has_a_winner(name):
    sample = sample_of(READY[name])
    assert sample.winners
    assert not sample.unearned


def test_sides_pool_their_points_and_an_award_out_of_reach_is_named():
    award = {"on": ["destroyed"], "to": "owner", "points": "1"}
    sample = sample_of(
        extends="table",
        impulses=0,
        wins="fewest",
        sides={"names": ["Hawks", "Doves"]},
        awards=[award | {"rule": "A"}, award | {"rule": "B", "at_least": {"bpv": 900}}],
    )
    assert [each.name for each in sample.sides] == ["Doves", "Hawks"]
    assert (sample.winners, sample.unearned) == (["Blue"], ["B"])


def test_unsound_rules_still_have_an_outline():
    rules = {
        "extends": "table",
        "without": ["launch"],
        "happenings": [{"name": "score", "numbers": ["goals"], "ship": False}],
        "awards": [{"rule": "A"}],
    }
    answer = try_rules(pb.ReadRulesRequest(rules=rules, with_sample=True))
    assert answer.problems
    assert not answer.HasField("sample")
    own = pb.AwardBasis(name="score", title="Score", numbers=["goals"])
    assert answer.outline.happenings[0] == own
    assert "hit" not in [each.name for each in answer.outline.happenings]


def test_a_second_happening_of_one_name_is_not_dropped():
    rules = {"name": "Ours", "extends": "table", "happenings": [{"name": "a"}, {"name": "a"}]}
    (problem,) = try_rules(pb.ReadRulesRequest(rules=rules)).problems
    assert problem.field == "happenings.a"

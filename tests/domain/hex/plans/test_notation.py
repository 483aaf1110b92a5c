import re
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.plans.writing import write_plan
from tests.support.battle import design, rack
from tests.support.fuzzing import fuzz
from tests.support.plans import by_post, read_plan
from tests.support.random_junk import spoiled
from tests.support.random_plans import EXAMPLES, PAGE
from tests.support.table import refused

WORDS = sorted({word for example in EXAMPLES for word in example.split()})
ODDS_AND_ENDS = [
    *"\n;:#,\"'+=\u201c\x00",
    "Anvil",
    "Anvil:",
    "turn",
    "0",
    "33",
    "-1",
    "9" * 5000,
    "²",
]


def cruiser():
    return design("phaser-1 FA", "phaser-1 FA", "photon FA", rack("I-M"))


def meaning(plan):
    for each in (*plan.steps, *plan.breaks):
        each.line = 0
    return plan


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_of_the_docs_is_read_and_written_back(example):
    plan = read_plan(example)
    assert len(plan.steps) + len(plan.breaks) == 1
    assert read_plan(write_plan(plan)) == plan


def test_the_plan_in_the_docs_can_be_filed_as_text_or_as_a_message():
    text = re.search(r"```plan\n(.*?)```", PAGE, re.DOTALL)[1]
    by_text, by_message = by_post(cruiser(), at="2005"), by_post(cruiser(), at="2005")
    by_text.file("Blue", text)
    by_message.file("Blue", read_plan(text))
    assert (len(by_text.plan().steps), len(by_text.plan().breaks)) == (9, 3)
    assert meaning(by_text.plan()) == meaning(by_message.plan())


def test_a_step_is_read_into_its_message():
    (step,) = read_plan("\nAnvil: from 13: always fire ph1 photons at Brand within 4").steps
    assert step == pb.PlanStep(
        ship="Anvil",
        from_impulse=13,
        always=True,
        within=4,
        target="Brand",
        fire=pb.Shot(weapons=["ph1", "photons"]),
        line=2,
    )


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("overloads at range 4 or less", "fire overloads within 4"),
        ("  7 :FIRE Ph1,ph2  and ph3 AT Brand # why not", "7: fire ph1 ph2 ph3 at Brand"),
        ("impulse 3: turn left; 5 slip-right\r\n6: het=d", "3: left\n5: slip right\n6: het D"),
        ("left on impulse 3", "3: left"),
        ("now: right+disengage", "1: right disengage"),
        ("13: chase the nearest enemy at range 2", "from 13: pursue at 2"),
        ("always: drones when within 12 hexes", "always launch drones within 12"),
        ("Old Faithful: pursue 'Brand; II'", '"Old Faithful":\n  pursue "Brand; II"'),
        ("flee from \u201cAt\u201d", 'flee "At"'),
        ('"3": tractor "The ""Big"" One"', '"3":\n  tractor "The ""Big"" One"'),
        ("shuttle-1: land on Anvil", "Anvil:\n  land shuttle-1"),
        ("drop shield #2 # to beam", "drop shield 2"),
        ("go straight; straight", "move straight\nstraight"),
        ("turn 3\nbreak on damage", "break on damage 1"),
    ],
)
def test_the_notation_is_forgiving(typed, usual):
    assert write_plan(read_plan(typed)) == usual


def test_a_name_in_play_needs_no_quotes_even_with_a_keyword_in_it():
    plan = read_plan("fire all at hand of fate within 3", ["Hand", "Hand of Fate"])
    assert plan.steps[0].target == "Hand of Fate"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("persue Brand", 'Did you mean "pursue"?'),
        ("33: left", "an impulse from 1 to 32"),
        ("3:", "Expected something to do"),
        ("3: het G", "a direction from A to F"),
        ("3: always left", "on one impulse or always"),
        ('pursue "Brand', "not closed"),
        ("fire ph9", 'Anvil has no weapon "ph9"'),
        ("fire drones", 'Write "launch"'),
        ("launch photon1", 'Write "fire"'),
        ("fire photon1 low-power", "cannot fire as a phaser-3"),
        ("fire ph1 at Brnd", '"Brnd" is not an enemy in play. That is Brand.'),
        ("fire ph1 at 4", 'write "within 4"'),
        ("Brand: left", "not one of Blue's ships"),
        ("head for 4331", "not a hex"),
        ("pursue Anvil", "its own target"),
        ("launch shuttle3", 'no "shuttle3"'),
        ("raid galley on Brand", '"galley" is not'),
        ("decelerate 1 4", "some of shields 6, 1 and 2"),
        ("break on whim", "Expected a break"),
        ("break within 3 of Anvil", "not an enemy ship"),
    ],
)
def test_a_bad_plan_is_refused_with_its_line_and_cause_and_the_old_plan_stands(line, cause):
    battle = by_post(cruiser())
    battle.file("Blue", "pursue")
    with refused("BAD_VALUE", cause, "plan") as caught:
        battle.file("Blue", f"flee\n\n{line}")
    assert caught.value.message.startswith("Line 3: ")
    assert battle.plan().text == "Anvil:\n  pursue"


def test_every_bad_line_is_told_at_once():
    with refused("BAD_VALUE", "Line 1: Anvil has no weapon") as caught:
        by_post().file("Blue", "fire ph1\npursue\ndance\nbreak at 0")
    assert [problem.row for problem in caught.value.problems] == [1, 3, 4]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("left;" * 201, "200 steps"),
        ("break at 2;" * 21, "20 breaks"),
        ("#" * 20_001, "20,000 char"),
    ],
)
def test_a_plan_has_limits(text, limit):
    with refused("OVER_LIMIT", limit):
        by_post().file("Blue", text)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (pb.Plan(steps=[pb.PlanStep(impulse=3)]), "does not say what to do"),
        (pb.Plan(steps=[{"move": {"steer": 9}}]), "9 is not a way to steer"),
        (pb.Plan(steps=[{"move": {"steer": pb.STEER_LEFT, "het": "D"}}]), 'found "het"'),
        (pb.Plan(steps=[{"activity": {"grabs": [{}, {}]}}]), "this has 2"),
        (pb.Plan(steps=[{"impulse": -2, "move": {}}]), "an impulse from 1"),
        (pb.Plan(steps=[{"target": 'x"; self-destruct', "course": {"heading": 1}}]), "on the map"),
        (pb.Plan(breaks=[{}]), "Expected a break"),
        (pb.Plan(text="flee", steps=[{"move": {}}]), "either a plan's text, or its steps"),
    ],
)
def test_a_bad_message_is_refused_as_its_text_would_be(plan, cause):
    with refused("BAD_VALUE", cause):
        by_post().file("Blue", plan)


def check_is_clear(message):
    assert re.match(r"Line \d+: \S.*[.?]$|The (limit|plan) is", message)
    assert len(message) < 500


@pytest.fixture(scope="module")
def battle():
    return by_post(cruiser())


@fuzz(200, st.text() | st.lists(st.sampled_from([*WORDS, *EXAMPLES, *ODDS_AND_ENDS])).map(" ".join))
def test_any_text_gives_a_plan_or_a_clear_refusal(battle, text):
    try:
        plan = read_plan(text)
        plan.turn = 0
        assert meaning(read_plan(write_plan(plan))) == meaning(plan)
        battle.dry_run("Blue", text)
    except Refusal as refusal:
        check_is_clear(refusal.message)


@fuzz(100, st.sampled_from(EXAMPLES), st.randoms(use_true_random=False))
def test_any_message_gives_a_plan_or_a_refusal(battle, example, random):
    command = pb.Command(file_plan=spoiled(random, read_plan(example)))
    with suppress(Refusal):
        assert battle.local.send(battle.grants["Blue"], command, dry_run=True).body

import shlex

import pytest
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.cli.parse.happenings import FORMS
from starledger.client import facts
from starledger.common.happenings import filled_in, form_name
from starledger.common.refusal import Refusal
from starledger.common.typed_reports import read_report, read_words, written
from starledger.scenarios import SCENARIOS
from tests.support.fuzzing import fuzz, result_of

EM, EN = "\N{EM DASH}", "\N{EN DASH}"
OPEN, CLOSE = "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}"
OPEN_1, CLOSE_1 = "\N{LEFT SINGLE QUOTATION MARK}", "\N{RIGHT SINGLE QUOTATION MARK}"


def read(text):
    return read_report(text, FORMS.values())


def refusal_of(text):
    with pytest.raises(Refusal) as refused:
        read(text)
    return refused.value.message


@pytest.mark.parametrize(
    "text",
    [
        "hit Anvil --by Gold -s 6",
        "hit --shields=6 --by=Gold -- Anvil",
        "  Hit\N{NO-BREAK SPACE}Anvil\n--By Gold -S6 ",
        f"hit Anvil {EM}by Gold {EN}s 6",
        f"hit Anvil {EN}by Gold {EM}shields 6",
        f"hit {OPEN}Anvil{CLOSE} -by={OPEN_1}Gold{CLOSE_1} -s '6'",
    ],
)
def test_a_volley_is_read_however_a_phone_spells_it(text):
    assert read(text) == facts.hit("Anvil", "Gold", shields=6)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("O'Hara", "O'Hara"),
        (f"O{CLOSE_1}Hara", f"O{CLOSE_1}Hara"),
        ("'Tis", "'Tis"),
        ("Traders'", "Traders'"),
        ("\"O'Hara's Pride\"", "O'Hara's Pride"),
        ("'O'Hara's Pride'", "O'Hara's Pride"),
        (f"{OPEN_1}O{CLOSE_1}Hara II{CLOSE_1}", f"O{CLOSE_1}Hara II"),
        (f'{OPEN}Old Anvil"', "Old Anvil"),
        (f'"The {OPEN}Old{CLOSE} Anvil"', f"The {OPEN}Old{CLOSE} Anvil"),
        (r"Old\ Anvil", "Old Anvil"),
        (r"'O'\''Hara II'", "O'Hara II"),
        (f"Anvil{EM}II", f"Anvil{EM}II"),
    ],
)
def test_a_mark_inside_a_name_is_part_of_it(typed, name):
    assert read(f"hit {typed} --by D'Arcy -i 1") == facts.hit(name, "D'Arcy", internals=1)


def test_values_are_read_by_their_kind():
    shared = facts.hit("Anvil", {"Red Leader": 15, "Blue": 11}, shields=26)
    assert read('hit Anvil --by "Red Leader":15 --by Blue:11 -s 26') == shared
    assert read("launch Red Anvil 100/120 --pf") == facts.launch("Red", "Anvil", 120, pf=True)
    assert read("move Anvil 0203 c").move.facing == "C"
    fine = read(f"adjust Red --points {EN}2.5 --note --json --at .14")
    assert (fine.adjust.points, fine.note, fine.at) == ("-2.5", "--json", pb.GameTime(impulse=14))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("hti Anvil -s 6", "hit Anvil --shields 6"),
        ("hit Anvil --sheilds 6", "hit Anvil --shields 6"),
        (f"deal QH {EM}tgu", "deal QH --tug"),
        ("hit Old Anvil by Red Leader shields 6", "hit 'Old Anvil' --by 'Red Leader' --shields 6"),
        ("launch Red Old Anvil 140", "launch Red 'Old Anvil' 140"),
        ("self destruct Anvil", "self-destruct Anvil"),
        ("starledger report chop Anvil", "chop Anvil"),
        ("leave Red --note home at 10", "leave Red --note 'home at 10'"),
    ],
)
def test_a_slip_is_refused_with_its_likely_meaning(text, meant):
    assert refusal_of(text).endswith(f". Did you mean: {meant}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "The report is empty. Begin with hit, shuttle, "),
        ("good evening", '"good" is not a happening. Begin with hit, '),
        ("hit Anvil 6", 'hit has no place for "6". Write it as: hit SHIP [--by PLAYER[:DAMAGE]] '),
        ("move Anvil", "move needs HEX. Write it as: move SHIP HEX [FACING]"),
        ("adjust Red", "adjust needs --points. Write it as: adjust PLAYER --points POINTS"),
        ("hit Anvil -s", "-s needs a value."),
        ("hit Anvil -s six", 'The shields must be a whole number, not "six".'),
        ("hit Anvil -s 9999999999", "The shields must be a whole number, and 9999999999 is out"),
        ("hit Anvil -s 6 -s 3", "--shields is given twice."),
        ("hit Anvil -s 6 --for Red", 'hit has no option "--for".'),
        ("hit Anvil -s 6 --dry-run", 'hit has no option "--dry-run".'),
        ("hit Anvil -s 6 --at noon", "Write a time as TURN.IMPULSE"),
        ('hit "Old Anvil -s 6', 'The quotation that begins "Old Anvil -s 6 is not closed.'),
        ("chop " + "x" * 4_000, "The limit is 4,000 characters"),
    ],
)
def test_what_cannot_be_guessed_is_refused_with_its_cause(text, said):
    assert refusal_of(text).startswith(said)


def example_of(field):
    """What is typed for a field, and what its fact then holds."""
    if field.type == pb.FIELD_TYPE_FLAG:
        return [], True
    if field.type == pb.FIELD_TYPE_ATTACKERS:
        return ["Red"], [pb.Attacker(player="Red")]
    if "NUMBER" in (kind := pb.FieldType.Name(field.type)) or kind.endswith(("COUNT", "BPV")):
        return [str(len(field.name))], len(field.name)
    return [field.name], field.name


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_field_of_every_form_can_be_typed(scenario):
    forms = SCENARIOS[scenario].forms
    for form in forms:
        words, values = [form.name], {}
        for field in sorted(form.fields, key=lambda each: each.position):
            typed, values[field.name] = example_of(field)
            words += [*field.flags[-1:], *typed]
        assert read_report(" ".join(words), forms) == filled_in(form, values)


AWKWARD = st.text(f"ab7 :=-'\"\\$`{EM}{OPEN}{CLOSE}{OPEN_1}{CLOSE_1}", min_size=1, max_size=8)


@fuzz(150, AWKWARD, AWKWARD, AWKWARD)
def test_a_report_is_read_as_it_is_written_in_a_chat_or_a_shell(ship, player, note):
    for fact in (
        facts.hit(ship, player, shields=1),
        facts.hit(ship, {player: 1, "Blue": 2}, internals=3),
        facts.launch(player, ship, 9, pf=True, weapons=0),
        facts.deal("QH", ship, thrust=0),
        facts.hull_damage(ship, 0),
        facts.adjust(player, "-2.5"),
    ):
        fact.at.turn, fact.note = 2, note
        text = written(FORMS[form_name(fact)], fact)
        assert read(text) == read_words(shlex.split(text), FORMS.values()) == fact


KNOWN = st.sampled_from([*FORMS, "--by", "-s", "--", "--at", "--note", "--pf", "by", "6", "2.1"])


@fuzz(300, st.lists(KNOWN | AWKWARD, max_size=8))
def test_any_line_is_read_or_refused(words):
    result_of(read, " ".join(words))

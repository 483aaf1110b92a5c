import tomllib

import tomlkit
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.app.offline.files import score_sheet
from starledger.app.queries.rules_files import try_rules
from starledger.formats.ready_rules import READY
from tests.support.fuzzing import fuzz, result_of, spliced, with_a_part_replaced
from tests.support.programs import EXAMPLES

SIZED = """
name = "Sized"
extends = "spring-cleaning"
off = ["gunner"]
sides = ["North", "South"]
target = 100
rulings = { bpv-100 = "cl" }
size = { classes = ["Small", "Large"], up_to = [100], factors = [[1, 0.5], [2, 1]] }
"""
FILES = [SIZED, *READY.values(), *(x.read_text() for x in sorted(EXAMPLES.glob("house-*/*.toml")))]
SHEETS = [(EXAMPLES / name).read_bytes() for name in ("club-night.csv", "house-rules/convoy.csv")]
WORDS = [
    *("hit", "launch", "join", "adjust", "destroyed", "deliver", "bpv", "ship", "player", "owner"),
    *("enemies", "game", "table", "grave-yard", "fleet-battle", "{", "{ship}", "x" * 900, "\x1b"),
]
TEXTS = st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8"), max_size=4)
SCALARS = TEXTS | st.booleans() | st.integers() | st.integers(-2, 40) | st.floats() | st.dates()
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)
PIECES = st.sampled_from([b"[", b"]]", b'"', b"=", b"\n", b"\r\n", b".", b"9" * 30, b"\xff", b""])


def check(data):
    answer = try_rules(pb.ReadRulesRequest(file=data))
    assert answer.HasField("scenario") != bool(answer.problems)
    assert all(10 < len(each.message) < 5_000 for each in answer.problems)
    if answer.problems:
        return
    again = try_rules(pb.ReadRulesRequest(rules=answer.rules))
    assert again.rules == answer.rules
    for data in SHEETS:
        if sheet := result_of(score_sheet, data, "Sheet", {}, lambda *_: None, answer.text):
            assert all(award.explanation for award in sheet.score().awards)


@fuzz(
    150,
    st.sampled_from(FILES).flatmap(lambda x: spliced(x.encode(), PIECES | st.binary(max_size=3))),
)
def test_any_bytes_give_rules_or_their_problems(data):
    check(data)


@fuzz(150, st.sampled_from(FILES).flatmap(lambda x: with_a_part_replaced(tomllib.loads(x), VALUES)))
def test_any_value_under_any_key_does(document):
    check(tomlkit.dumps(document).encode())

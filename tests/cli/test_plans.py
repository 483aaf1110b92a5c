import io
import shlex
import sys
from pathlib import Path

import pytest

from tests.cli.playing import BLUE, asked, impulse, standing


def test_a_plan_answers_the_prompt_and_the_last_answer_plays_the_window(post):
    assert "Filed:" in post("plan '2: slip left' 'fire photons within 8'")
    assert (asked(post), asked(post, BLUE)) == (False, "QUESTION_PLAN")
    assert "Anvil moves to 2206" in post(f"plan --stand {BLUE}")
    assert (impulse(post), standing(post)) == (5, ["fire photons within 8"])


def test_the_example_that_a_prompt_gives_can_be_typed(post):
    shown = post("prompt")
    assert "to the end of impulse 4" in shown
    assert "with 2 days left" in shown
    post(next(x for x in shown.splitlines() if "plan 'pursue" in x).replace("starledger", ""))
    assert standing(post)[0] == "pursue Bolt"


def test_the_standing_plan_tells_what_was_done_and_dropped(post):
    post("plan '2: slip left' '4: slip left' pursue")
    post(f"plan --stand {BLUE}")
    pending, done, dropped = post("plan").split("in this turn:")
    assert "pursue" in pending
    assert '1.2 Anvil, "2: slip left".' in done
    assert '1.4 Anvil, "4: slip left". Anvil must move without a sideslip' in dropped


def test_a_plan_comes_from_a_file_or_standard_input_and_can_be_added_to(post, monkeypatch):
    Path("mine.plan").write_bytes("\ufeffpursue # him\r\ndefend\r\n".encode())
    post("plan --file mine.plan --more")
    assert (standing(post), asked(post)) == (["pursue", "defend"], "QUESTION_PLAN")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"7: fire ph1")))
    post("plan - --add")
    assert standing(post) == ["pursue", "defend", "7: fire ph1"]
    post("plan --clear")
    assert "no plan" in post("plan")


def test_a_slip_files_nothing(post):
    Path("binary").write_bytes(bytes(range(256)))
    Path("emptied").write_text("", "utf-16")
    post.refuses(
        {
            "plan pursue --stand": "in one way",
            "plan --add": "needs lines",
            "plan --file nowhere": "Cannot read nowhere",
            "plan --file binary": "not text",
            "plan --file emptied": "is empty",
            "plan pursue Bolt": "put quotes round",
            "plan pursue --prompt 1": "Prompt 1 is not open",
            "plan pursue --for Blue": "Only a referee",
            "order fire all": "Use `starledger plan`",
        }
    )
    assert (standing(post), asked(post)) == ([], "QUESTION_PLAN")


def test_a_bad_plan_shows_each_bad_line_with_its_cause_and_the_old_one_stands(post):
    post("plan flee")
    refusal = post.refusal("plan pursue '3: fire laser' defend '40: left'").splitlines()
    assert refusal[1::2] == ["  Line 2: 3: fire laser", "  Line 4: 40: left"]
    assert 'no weapon "laser"' in refusal[2]
    assert "from 1 to 32" in refusal[4]
    assert standing(post) == ["flee"]


def test_a_dry_run_draws_the_path_warns_and_files_nothing(post):
    result = post.attempt("plan '2: slip left' '4: slip left' --dry-run")
    assert " 2: 2205 D    4: 2206 D" in result.out
    drawn = result.out.partition("32: ")[2].split()
    assert drawn.index("aD") < drawn.index("02") < drawn.index("32")
    assert 'Line 2: Anvil would drop "4: slip left"' in result.err
    path = post.json("plan straight --dry-run")["plan"]["paths"][0]["points"]
    assert (path[-1]["impulse"], path[-1]["hex"]) == (32, "2121")
    assert (standing(post), asked(post)) == ([], "QUESTION_PLAN")


def test_a_plan_is_not_filed_for_a_window_that_its_writer_has_not_seen(post):
    post(f"plan --stand {BLUE}")
    post("plan --stand")
    assert "had not seen" in post.refusal(f"plan pursue {BLUE}")
    assert standing(post, BLUE) == []
    post(f"situation {BLUE}")
    post(f"plan pursue {BLUE}")
    assert standing(post, BLUE) == ["pursue"]


def editor(monkeypatch, code):
    script = f"import pathlib, sys; file = pathlib.Path(sys.argv[1]); {code}"
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-c", script]))


def test_the_editor_opens_the_standing_plan_and_what_is_refused_is_kept(post, monkeypatch):
    post("plan pursue --more")
    editor(monkeypatch, "file.write_text(file.read_text().replace('pursue', 'pursue; dfend'))")
    assert "Line 2: pursue; dfend" in post.refusal("plan --edit")
    editor(monkeypatch, "file.write_text(file.read_text().replace('dfend', 'defend'))")
    post("plan --edit")
    assert (standing(post), asked(post)) == (["pursue", "defend"], False)
    post("plan flee")
    post("plan --edit")
    assert standing(post) == ["flee"]


@pytest.mark.parametrize(
    ("code", "cause"), [("sys.exit(3)", "status 3"), ("file.write_text('')", "use --clear")]
)
def test_an_editor_that_gives_up_files_nothing(post, monkeypatch, code, cause):
    post("plan pursue --more")
    editor(monkeypatch, code)
    assert cause in post.refusal("plan --edit")
    assert (standing(post), asked(post)) == (["pursue"], "QUESTION_PLAN")


def test_in_a_live_game_a_plan_answers_no_prompt(duel):
    duel("plan 'fire photons'")
    assert (standing(duel), asked(duel)) == (["fire photons"], "QUESTION_ENERGY")
    assert "not asked for a plan" in duel.refusal("plan --stand")


def test_a_break_says_why_play_stopped(by_post):
    cli = by_post("--pacing breaks")
    cli(f"plan straight {BLUE}")
    assert "your break: Bolt is at range 12" in cli("plan straight 'break within 12'")
    assert not asked(cli, BLUE)


def test_lines_that_are_added_are_numbered_as_they_were_typed(post):
    post("plan pursue defend --more")
    assert "  Line 2: dfend" in post.refusal("plan --add 'fire ph1' dfend")
    warning = '"pursue" comes before this course'
    for way in ("--dry-run", "--more"):
        assert f"Line 2: {warning}" in post.attempt(f"plan --add 'fire ph1' flee {way}").err
    assert f"In the standing plan: {warning}" in post.attempt("plan --add 'fire ph2'").err

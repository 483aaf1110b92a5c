import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.playing import BLUE, asked
from tests.support.servers import STARLEDGER


@pytest.fixture
def by_post(battle):
    """Anvil is in 2105 facing D and Bolt in 2125 facing A, at speed 16 and asked for plans."""

    def start(options="--pacing windows"):
        cli = battle(
            "Architrave --name Anvil --hex 2105 --facing D",
            "Balestra --name Bolt --hex 2125 --facing A",
            options,
        )
        cli(f"order energy --speed 16 {BLUE}")
        cli("order energy --speed 16")
        cli(f"prompt {BLUE}")
        return cli

    return start


@pytest.fixture
def post(by_post):
    return by_post()


def standing(cli, who=""):
    return [line.strip() for line in cli.json(f"plan {who}")["plan"]["text"].splitlines()[1:]]


def impulse(cli):
    return cli.json("prompt")["clock"]["impulse"]


def test_new_takes_a_pacing_and_deadlines_and_they_imply_a_referee(online):
    assert "every 8 impulses" in online("new Post --window 8 --deadline 1d12h --patience 2")
    setup = online.json("status")["game"]["setup"]
    assert (setup["refereed"], setup["pacing"], setup["window"]) == (True, "PACING_WINDOWS", 8)
    assert (setup["deadline_seconds"], setup["patience"]) == (36 * 3600, 2)
    assert "1 day and 12 hours" in online("status")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--deadline 2", "like 2d"),
        ("--deadline 0s", "from 1 second to 90 days"),
        ("--deadline 999999999w", "from 1 second to 90 days"),
        ("--pacing slow", 'live, windows or breaks, not "slow"'),
        ("--scenario grave-yard --pacing breaks", "no plans"),
    ],
)
def test_a_bad_pacing_leaves_no_game(online, options, cause):
    assert cause in online.refusal(f"new Post {options}")
    assert online.json("games")["games"] == []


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


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plan pursue --stand", "in one way"),
        ("plan --add", "needs lines"),
        ("plan --file nowhere", "Cannot read nowhere"),
        ("plan --file binary", "not text in UTF-8"),
        ("plan pursue Bolt", "put quotes round"),
        ("plan pursue --prompt 1", "Prompt 1 is not open"),
        ("plan pursue --for Blue", "Only a referee"),
        ("order fire all", "Use `starledger plan`"),
    ],
)
def test_a_slip_files_nothing(post, line, cause):
    Path("binary").write_bytes(b"\xff\xfe")
    assert cause in post.refusal(line)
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


def test_the_report_tells_each_thing_once_unless_asked_again(post):
    post("plan '2: slip left' 'fire photons within 8'")
    post(f"plan --stand {BLUE}")
    first, second = post("situation"), post("situation")
    assert ("Anvil went" in first, "Anvil went" in second) == (True, False)
    assert "Anvil went" in post("situation --again")
    assert "fire photons" in second
    assert "fire photons" not in post("situation --public") + post(f"situation {BLUE}")
    assert post.json("situation")["prompt"] == post.json("prompt")["prompt"]["prompt"]["id"]


def test_only_a_host_or_referee_changes_the_deadlines(post, referee):
    def wait():
        return post.json("prompt")["wait"]

    referee()
    assert "Only a host or referee" in post.refusal(f"deadline pause {BLUE}")
    post("deadline pause --profile ref")
    post("deadline set 3h")
    post("deadline extend 30m")
    assert (wait()["seconds"], wait()["seconds_left"]) == (3 * 3600, 3 * 3600 + 1800)
    assert "paused, with 3 hours and 30 minutes left" in post("board")
    post("deadline resume")
    assert "deadline" in wait()
    assert "must have deadlines" in post.refusal("deadline set none")


def test_whoever_misses_a_deadline_is_shown_as_away_until_they_send_something(by_post):
    cli = by_post("--pacing windows --patience 1")
    cli("plan straight")
    cli("deadline pause")
    cli("deadline set 1s")
    cli("deadline resume")
    cli("prompt --wait")
    cli("deadline pause")
    assert re.search("Blue (is|are) away.", cli("board"))
    assert "To be waited for again" in cli(f"prompt {BLUE}")
    cli(f"plan pursue {BLUE}")
    assert "Blue" not in cli.json("prompt")["away"]


def test_a_referee_hands_a_seat_to_a_substitute_and_then_to_a_bot(post, referee):
    referee()
    post(f"plan flee --more {BLUE}")
    post(f"join {post.json('invite --seat Blue --profile ref')['invitation_code']} --profile sub")
    assert standing(post, "--profile sub") == ["flee"]
    assert "no seat" in post.refusal(f"plan {BLUE}")
    post("add-bot Blue --profile ref")
    post("plan straight --wait")
    assert impulse(post) == 5
    assert "pursue Anvil" in standing(post, "--profile ref --for Blue")


def test_an_agent_is_let_into_two_seats_and_must_say_which_it_speaks_for(post):
    for who in ("", BLUE):
        code = post.json(f"invite agent {who}")["invitation_code"]
        post(f"join {code} --agent Relay --profile relay")
    assert "Blue, by the agent Relay" in post("status")
    assert "Name one with --for" in post.refusal("plan pursue --profile relay")
    post("situation --for blue --profile relay")
    post("plan pursue --for Blue --user bo42 --profile relay")
    assert standing(post, BLUE) == ["pursue"]
    actor = post.json("history")["entries"][-1]["actor"]
    assert (actor["grant"]["agent"], actor["user"]) == ("Relay", "bo42")
    post(f"revoke {actor['grant']['id']} {BLUE}")
    assert "Blue, by the agent" not in post("status")


def test_the_inbox_lists_every_game_that_waits_soonest_first(by_post):
    by_post("--pacing windows --deadline 3d")
    cli = by_post("--pacing breaks --deadline 5h")
    rows = cli("inbox").splitlines()[2:]
    assert [row.split("file a plan")[1].strip() for row in rows] == ["5 hours", "3 days"]
    cli("plan --stand")
    assert len(cli.json("inbox")["notices"]) == 1
    assert [x["seat"] for x in cli.json("inbox --all-seats")["notices"]].count("Blue") == 2
    assert "No game" in cli("inbox --profile stranger")


def test_following_the_inbox_tells_of_each_new_prompt_and_of_the_end(post):
    command = [STARLEDGER, "inbox", "--follow", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as follower:
        try:
            assert json.loads(follower.stdout.readline())["clock"]["impulse"] == 1
            post("plan --stand")
            post(f"plan --stand {BLUE}")
            assert json.loads(follower.stdout.readline())["clock"]["impulse"] == 5
            post("end")
            assert json.loads(follower.stdout.readline())["kind"] == "NOTICE_KIND_GAME_ENDED"
        finally:
            follower.kill()


def test_the_rules_tables_need_no_server(cli):
    assert "hex/phaser-1" in cli("rules")
    assert "hex/" not in cli("rules --scenario grave-yard")
    assert ["0", *"987654"] in [line.split() for line in cli("rules phaser-1").splitlines()]
    assert [each["name"] for each in cli.json("rules photon")["tables"]] == ["hex/photon"]
    assert len(cli.json("rules phaser")["tables"]) == 5
    assert 'Did you mean "hellbore"' in cli.refusal("rules helbore")

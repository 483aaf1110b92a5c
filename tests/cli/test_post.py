import json
import re
import subprocess

from tests.cli.playing import BLUE, impulse, standing
from tests.support.servers import STARLEDGER


def test_new_takes_a_pacing_and_deadlines_and_they_imply_a_referee(online):
    assert "every 8 impulses" in online("new Post --window 8 --deadline 1d12h --patience 2")
    setup = online.json("status")["game"]["setup"]
    assert (setup["refereed"], setup["pacing"], setup["window"]) == (True, "PACING_WINDOWS", 8)
    assert (setup["deadline_seconds"], setup["patience"]) == (36 * 3600, 2)
    assert "1 day and 12 hours" in online("status")


def test_a_bad_pacing_leaves_no_game(online):
    online.refuses(
        {
            "--deadline 2": "like 2d",
            "--deadline 0s": "from 1 second to 90 days",
            "--deadline 999999999w": "from 1 second to 90 days",
            "--pacing slow": 'live, windows or breaks, not "slow"',
            "--scenario grave-yard --pacing breaks": "no plans",
        },
        before="new Post",
    )
    assert online.json("games --mine")["games"] == []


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
    post(f"allow {BLUE}")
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
    cli(f"allow {BLUE}")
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
    code = post.json("invite --seat Blue --profile ref")["invitation_code"]
    post(f"allow {BLUE}")
    post(f"join {code} --profile sub")
    assert standing(post, "--profile sub") == ["flee"]
    assert "no seat" in post.refusal(f"plan {BLUE}")
    post("add-bot Blue --profile ref")
    post("allow --profile sub")
    post("plan straight --wait")
    assert impulse(post) == 5
    assert "pursue Anvil" in standing(post, "--profile ref --for Blue")


def test_an_agent_is_let_into_two_seats_and_must_say_which_it_speaks_for(post):
    post.refuses(dict.fromkeys(["agent --seat Red", "--for Red"], "--for goes with"), "invite")
    for who in ("--for Red", BLUE):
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
    cli = by_post("--pacing breaks --deadline 2d")
    rows = cli("inbox").splitlines()[2:]
    assert [row.split("file a plan")[1].strip() for row in rows] == ["2 days", "3 days"]
    cli("plan --stand")
    assert len(cli.json("inbox")["notices"]) == 1
    assert [x["seat"] for x in cli.json("inbox --all-seats")["notices"]].count("Blue") == 2
    assert "No game" in cli.attempt("inbox --profile stranger").err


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

"""A host who plays asks Blue before touching Blue's seat."""

import subprocess

import pytest

from tests.cli.playing import BLUE
from tests.support.servers import STARLEDGER


def requests(cli):
    return [each["id"] for each in cli.json("status")["game"]["requests"]]


def test_whatever_a_player_does_next_tells_them_how_to_answer(post):
    asked = post.attempt("add-bot Blue")
    (number,) = requests(post)
    assert f"Nothing has changed yet. To take it back: starledger refuse {number}\n" in asked.err
    lines = ("status", "prompt", "board", "situation", "plan", "plan straight", "order fire --json")
    for line in lines:
        told = post.attempt(f"{line} {BLUE}").err
        assert told.count("asks to give Blue's seat to a bot") == 1, line
        assert f"starledger allow {number} {BLUE}\n" in told, line
        assert f"starledger refuse {number} {BLUE}\n" in told, line
    assert f"answer request {number}" in post(f"inbox {BLUE}")
    status = post.attempt("status")
    assert (f"That is request {number}." in status.out, status.err) == (True, "")

    assert "No request is waiting" in post.refusal("allow")
    assert "Blue refuses." in post(f"refuse {BLUE}")
    assert post.attempt(f"status {BLUE}").err == ""


def test_a_referees_code_works_once_the_player_allows_it(duel):
    *_, when, joining = duel("invite referee").splitlines()
    duel("deadline set 1m")
    first, second = requests(duel)
    assert when == f"It works once, when request {first} has been granted:"
    join = f"join {joining.split()[2]} Ref --profile ref"
    assert "will work once Blue agrees" in duel.refusal(join)
    assert f"Say which request: {first} or {second}." in duel.refusal(f"allow {BLUE}")
    duel(f"allow {first} {BLUE}")
    assert "admitted as a referee" in duel(join)
    assert "takes it back" in duel("refuse")
    assert not requests(duel)


@pytest.mark.parametrize("line", ["prompt --wait", "bot"])
def test_a_player_who_is_waiting_is_told_at_once(duel, line):
    duel(f"order default {BLUE}")
    command = [STARLEDGER, *line.split(), *BLUE.split()]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as waiting:
        try:
            assert "Ctrl-C" in waiting.stderr.readline()
            duel("invite --seat Blue")
            assert "asks to give Blue's seat to a substitute" in waiting.stderr.readline()
            assert "starledger allow" in waiting.stderr.readline()
        finally:
            waiting.kill()


def test_friends_agree_an_override(duel):
    asked = duel.attempt(f"override Anvil --hex 2020 --reason Wormhole {BLUE}")
    assert "Nothing has changed yet" in asked.err
    assert "and silence drops it" in duel.attempt("status").err
    assert "Blue, with the consent of Red, rules on Anvil (put in 2020)" in duel("allow")

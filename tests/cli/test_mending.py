"""Slips at a table: a name, a late report, an early end and a lost profile."""

import io
import re
import shlex
import sys

import pytest

from tests.cli.playing import BLUE


@pytest.fixture
def table(online):
    online.code = online.json("new Friday")["invitation_code"]
    online("report launch Red 'Old Anvil' 140")
    online("report launch Blue Bishop 130")
    return online


def offered(told):
    """The last command that some output offers."""
    return re.findall(r"starledger (.*)", told)[-1]


def test_a_recovery_code_makes_another_device_the_host(online):
    assert "starledger recovery" in online.attempt("new Friday").err
    assert "admitted" not in online(f"{offered(online('recovery'))} --profile laptop")
    assert "private" in online("hide --profile laptop")


def test_a_name_that_looks_like_a_slip_must_be_confirmed(table):
    for line in ("report launch Bleu Dart 38", f"join {table.code} Rde {BLUE}"):
        assert re.search("Did you mean .*--new-player", table.refusal(line), re.DOTALL)
        table(f"{line} --new-player")
    assert set(table.totals("standings")) == {"Red", "Blue", "Bleu", "Rde"}


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("\n", 1)])
def test_a_terminal_is_asked_about_such_a_name(table, monkeypatch, answer, status):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert table.attempt("report launch Bleu Dart 38").status == status
    assert ("Bleu" in table.totals("standings")) == (status == 0)


def test_a_host_mends_names_at_once_and_a_player_asks(table):
    table("report launch Bleu Dart 130 --new-player")
    table("report adjust Bleu --points 4 --note Bravery")
    table("report join Nobody")
    table("merge Bleu Blue")
    assert table.json("remove Nobody")["upheld"]
    table(f"join {table.code} Blue {BLUE}")
    uphold = offered(table.attempt(f"rename Red Crimson {BLUE}").err)
    assert table.totals("standings") == {"Red": 0, "Blue": 4}
    table(uphold)
    table("dispute open 'Her real name' --rename Blue=Ann --adjust 'Blue=1:paint'")
    assert "the record" in table("dispute list").splitlines()[-1]
    table("dispute uphold")
    assert table.totals("standings") == {"Crimson": 0, "Ann": 5}
    assert table.attempt("dispute open 4 --strike 4").status == 2


@pytest.mark.parametrize(
    ("meanwhile", "at"),
    [
        (["report shuttle Red --at 3.1"], "--at 1.4"),
        (["clock 1.4", "end"], ""),
    ],
)
def test_a_refused_report_comes_back_as_a_dispute_to_paste(table, meanwhile, at):
    for line in meanwhile:
        table(line)
    note = """Bob's "$5" `shot`!"""
    told = table.refusal(f"report hit 'Old Anvil' --by Blue -s 3 {at} --note {shlex.quote(note)}")
    assert "This was not recorded: hit 'Old Anvil' --by Blue --shields 3 --at 1.4 --note" in told
    table(offered(told))
    table("dispute uphold")
    added = table.json("ship 'Old Anvil'")["steps"][-1]["fact"]["fact"]
    assert (added["at"], added["note"]) == ({"turn": 1, "impulse": 4}, note)
    assert table.totals("standings")["Blue"] == 3


def test_a_report_that_later_facts_contradict_is_offered_in_their_place(table):
    table("report hit Bishop --by Red -s 3 --at 1.9")
    table(offered(table.refusal("report destroyed Bishop --at 1.5")))
    table("dispute uphold")
    assert [ship["name"] for ship in table.json("fleet")["ships"]] == ["Old Anvil"]


def test_a_game_that_was_ended_by_mistake_is_reopened(table):
    assert table.json("what-if")["winners"] == []
    table("end")
    assert "Wrong table" in table("reopen Wrong table")
    assert "was reopened at event" in table("status")
    table("report hit Bishop --by Red -s 1")


def test_a_fork_takes_later_corrections_unless_told_not_to(table):
    hit = table.json("report hit Bishop --by Red -s 3")["receipt"]
    fork = f"fork --at {hit['head']['events']} --game {hit['head']['game_id']}"
    table(f"dispute open Miscounted --fix {hit['entries'][0]['number']}.shields=5")
    table("dispute uphold")
    for option, points in (("", 5), ("--corrected", 5), ("--as-recorded", 3)):
        assert ("Warning:" in table.attempt(f"{fork} {option}").err) == (points == 3)
        assert table.totals("standings")["Red"] == points

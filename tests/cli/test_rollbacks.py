"""A server goes back to an earlier copy of its store, at the same address."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from google.protobuf.json_format import Parse

from starledger import v1 as pb
from starledger.cli.profile import Profile
from starledger.common.contradictions import flaw_in
from tests.cli.playing import BLUE
from tests.support.dishonest import Operator

HIT = "report hit Bishop --by Red --shields"
ALARM = "was rolled back or rewritten"


@pytest.fixture
def copies(server, serve, tmp_path):
    """`copies()` copies the running server's store, and gives what puts that copy in its place."""
    running, made = [server], []

    def copy():
        made.append(url := f"sqlite:///{tmp_path}/copy-{len(made)}.sqlite")
        paths = (each.removeprefix("sqlite:///") for each in (running[-1].url, url))
        with closing(sqlite3.connect(next(paths))) as a, closing(sqlite3.connect(next(paths))) as b:
            a.backup(b)

        def go_back():
            running[-1].stop()
            running.append(serve(url, port=server.port))

        return go_back

    return copy


@pytest.fixture
def lost_hit(copies, night):
    """The numbers of the events that were lost."""
    go_back = copies()
    night.lost = night.json(f"{HIT} 3")["receipt"]
    go_back()
    return [entry["number"] for entry in night.lost["entries"]]


def findings(cli, options=""):
    result = cli.attempt(f"verify --json {options}")
    found = json.loads(result.out)
    assert result.status == (0 if found["ok"] else 1)
    return found


@pytest.mark.parametrize(
    "line",
    [f"{HIT} 5 --json", "head", "draw dice", "invite", "verify", "status", "standings", "history"],
)
def test_the_first_command_says_what_was_lost(night, lost_hit, line):
    result = night.attempt(line)
    assert result.status == (line == "verify")
    assert f"{ALARM}. What you saw as events {lost_hit[0]} to {lost_hit[-1]} is" in result.err
    assert night.lost["entries"][0]["text"] in result.err
    assert not findings(night)["ok"]


def test_an_undo_is_not_applied_to_another_history_unawares(night, lost_hit):
    before = night.totals("standings --profile other --game " + night.lost["head"]["game_id"])
    refusal = night.refusal("undo")
    assert ALARM in refusal
    assert "Nothing was stored" in refusal
    assert night.totals("standings") == before
    night("undo")


def test_alarms_are_listed_with_their_evidence(night, lost_hit):
    assert night.json("alarms") == {"alarms": []}
    night("status")
    (alarm,) = night.json("alarms")["alarms"]
    proof = Parse(Path(alarm["evidence"]).read_text(), pb.Contradiction())
    assert (alarm["kind"], flaw_in(proof)) == ("loss", "")
    assert alarm["evidence"] in night("alarms")
    assert "contradiction" in findings(night, f"{alarm['evidence']} --profile other")


def test_a_server_that_has_moved_is_held_to_what_it_signed_before(night, server, serve):
    elsewhere = Operator(server, serve).second_history()
    night(f"{HIT} 3")
    night(f"moved {server.address} {elsewhere.address}")
    assert ALARM in night.attempt(f"standings --server {elsewhere.address}").err


def test_two_players_prove_that_they_were_shown_different_histories(night, server, serve):
    there = f"--profile red --server {Operator(server, serve).second_history().address}"
    night(f"join {night.code} Red {there}")
    night(f"{HIT} 3")
    Path("red.json").write_text(night(f"head --json {there}"))
    proof = Path(findings(night, "--head red.json")["contradiction_file"]).read_text()
    assert flaw_in(Parse(proof, pb.Contradiction())) == ""


def test_verify_trusts_only_a_key_that_the_device_met_earlier(night):
    newcomer = f"--profile other --game {findings(night)['game_id']}"
    trusts = [findings(night, newcomer)["trust"] for _ in range(2)]
    assert trusts == ["TRUST_SELF_SIGNED", "TRUST_TRUSTED"]


def test_a_strange_key_is_warned_of_until_it_is_trusted(night, server, serve):
    new = Operator(server, serve).swap_the_key()
    for _ in range(2):
        assert "has not vouched" in night.attempt("standings").err
    assert "not signed by the server that you know" in findings(night)["summary"]
    assert "not the server's key" in night.refusal(f"trust {'0' * 64}")
    assert night.json(f"trust {new}")["public_key"] == new
    assert findings(night)["ok"]
    assert night.attempt(f"{HIT} 5").err == ""


def test_verify_fails_however_far_play_goes_and_says_that_the_rest_is_sound(night, lost_hit):
    warned = [ALARM in night.attempt(f"{HIT} {damage}").err for damage in (1, 2, 4, 5)]
    assert warned == [True, False, False, False]
    found, events = findings(night), night.json("head")["head"]["events"]
    (problem,) = found["problems"]
    assert problem["event"] == lost_hit[0]
    assert night.lost["head"]["hash"] in Path(problem["message"].rpartition(" ")[2]).read_text()
    assert found["notices"] == [f"What remains is sound: {events} events."]


def test_the_new_history_is_watched_too(night, lost_hit, copies):
    night(f"{HIT} 1")
    go_back = copies()
    second = night.json(f"{HIT} 2")["receipt"]["entries"][0]["number"]
    go_back()
    assert [each["event"] for each in findings(night)["problems"]] == [lost_hit[0], second]


def test_a_loss_that_others_have_played_past_is_found(night, lost_hit):
    night(f"join {night.code} Red --profile red")
    for damage in (1, 2, 4):
        night(f"{HIT} {damage} --profile red")
    assert findings(night, "--profile red")["ok"]
    assert ALARM in night.attempt("head").err


def test_another_spelling_of_the_address_is_the_same_server(night, lost_hit, server):
    assert ALARM in night.attempt(f"{HIT} 5 --server localhost:{server.port}").err


def test_a_head_that_the_first_release_kept_is_held_to(night, lost_hit, server):
    profile, head = Profile("default"), night.lost["head"]
    game = head["game_id"]
    old = {
        "server": server.address,
        "hosts": {"localhost": {"token": profile.token(server.address), "game": game}},
        "heads": {f"{server.address}/{game}": "{game_id}:{commits}:{events}:{hash}".format(**head)},
        "unanswered": {},
        "bookmarks": {},
    }
    profile.path.write_text(json.dumps(old))
    profile.device.forget(server.address, [game])
    assert f"at event {lost_hit[-1]} or before" in night.attempt(f"{HIT} 5").err


def test_nothing_is_lost_once_the_right_copy_is_back(copies, night):
    go_back = copies()
    night(f"{HIT} 3")
    put_right = copies()
    go_back()
    assert not findings(night)["ok"]
    put_right()
    assert findings(night)["ok"]


def test_a_game_that_has_vanished_fails(copies, online):
    go_back = copies()
    online("new")
    seen = f"You saw it here up to event {online.json('head')['head']['events']}"
    go_back()
    assert seen in online.refusal("standings")
    assert seen in findings(online)["problems"][0]["message"]


def test_a_head_that_verify_has_only_just_fetched_vouches_for_nothing(night):
    game = night.json("head")["head"]["game_id"]
    assert "from event 1 on" in findings(night, f"--game {game} --profile new")["unchecked"][0]


@pytest.mark.parametrize("remarks", [1, 4])
def test_a_reader_is_told_of_the_events_that_took_the_place_of_lost_ones(copies, duel, remarks):
    duel("prompt")
    go_back = copies()
    for number in range(3):
        duel(f"talk 'Lost {number}' {BLUE}")
    assert "Lost 2" in duel("prompt")
    go_back()
    for number in range(remarks):
        duel(f"talk 'New {number}' {BLUE}")
    told = duel.attempt("prompt")
    assert ALARM in told.err
    assert all(f"New {number}" in told.out for number in range(remarks))


def test_a_damaged_device_is_named_and_stops_nothing(night):
    folder = Profile("red").path.parent.parent / "devices" / "red"
    folder.mkdir()
    (folder / "device.sqlite").write_text("oops" * 100)
    joined = night.attempt(f"join {night.code} Red --profile red")
    assert (joined.status, f"Nothing can be kept in {folder}" in joined.err) == (0, True)

import json
import os
from pathlib import Path

import grpc
import pytest

from starledger.client import Game, StarledgerError
from tests.support.table import CLUB_NIGHT

CLUB_NIGHT_TYPED = """
report launch Red Anvil 140 -w 10 --boxes 95 --hex 0203 --facing c
report launch Blue Bishop 130
report launch Green Cinder 145 -w 8 --boxes 100
report launch Gold 'Dart 1' 20/38 --pf -w 3 --boxes 20
report launch Gold 'Dart 2' 20/38 --pf -w 3 --boxes 20
report move Cinder 2219 a --at 1.12
report hit Cinder --by Red -s 22 --at .14
clock .20
report hit Cinder --by Red:15 --by Blue:11 -s 8 -i 18 -w 2
report hit Anvil -s 5 --at .26 --note barrier
report hit 'dart 1' --by red -s 12 -i 31 -w 3 --at .28
report destroyed 'Dart 1'
report hit Anvil --by Gold -s 14 --at .30
report repair Cinder -s 4
report chop Cinder --at 2.3
report hit 'Dart 2' --by Blue -i 3 -w 3 --at 2.13
report fighter Gold
report launch Green Everest 320 --at 3.1
report hit 'Dart 2' --by Green -s 10 -i 4
report hit Everest --by Gold -s 9
report stuff Green Anvil
report capture Blue 'Dart 2' --at 3.32
report hit Everest --by Blue -s 30 -i 6 --at 4.8
report self-destruct Everest
report shuttle Gold
report adjust Gold --points -1 --note 'That was our own shuttle.'
report join Red --player-id sam
report leave Red
end
"""


@pytest.fixture
def night(online):
    online.code = online.json("new 'Club night' --sheet examples/club-night.csv")["invitation_code"]
    return online


def test_a_whole_night_typed_at_the_command_line(online):
    online("new 'Club night'")
    for line in CLUB_NIGHT_TYPED.strip().splitlines():
        online(line)
    assert online.totals("standings") == CLUB_NIGHT
    assert online("players").splitlines()[3].split() == [
        "Red",
        "sam",
        "spring-cleaning",
        "1",
        "0",
        "92",
    ]
    assert "Blue 101" in online("games")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("standings --at 1.end", "At 1.30, after 18 events."),
        ("awards --player gold", "PF on BB, so 9 x 5 = 45"),
        ("status", "Host (you)"),
        ("clock", "4.22"),
        ("fleet --all", "PF, captured from Gold, chopped at 4.15"),
        ("ship '#3'", "Green stuffs Anvil"),
        ("history --ship Everest --kind hit --who", "9 shield boxes.  [Host, "),
        ("explain Blue", "Total: 101."),
        ("explain 8", "It earned nobody any points."),
        ("what-if", "yes: Green"),
        ("what-if --strike 37", "Blue -63 (SG.52), taken back"),
        ("diff 1.20 3.end", "Gold -> Blue"),
        ("games --mine", "Club night"),
        ("head", ":3:41:"),
        ("verify", "verifies: 41 events"),
        ("verify --all", "1 of 1 games verify"),
        ("export", "Saved"),
        ("rulings", "bpv-100=cl"),
        ("admin rebuild", "1 game"),
        ("report chop Bishop --dry-run", "Bishop enters a Chop Shop"),
        ("fork --at 1.end", "forked from"),
        ("invite scorekeeper", "It works once"),
        ("hide", "now private"),
        ("unhide", "now public"),
    ],
)
def test_each_command_prints_text_or_json(night, line, saying):
    assert saying in night(line)
    assert night.json(line)


def test_each_person_keeps_their_own_token_and_game(night):
    night(f"join {night.code} Blue --profile blue")
    assert "Blue launches Bolt" in night("report launch Blue Bolt 10 --profile blue")
    assert "Only a host or referee" in night.refusal("end --profile blue")
    assert "no grant" in night.refusal(f"end --token {'x' * 32}")
    assert Path(os.environ["STARLEDGER_HOME"], "profiles/blue.json").stat().st_mode & 0o077 == 0

    code = night.json("invite --seat Blue")["invitation_code"]
    assert "no grant" in night.refusal("undo --profile blue")
    night(f"join {code.upper()} --profile new-phone")
    grant = night.json("status --profile new-phone")["my_grants"][0]
    assert "Blue's access as a player is revoked" in night(f"revoke {grant['id']}")


def test_retyping_a_command_whose_answer_was_lost_counts_once(night, monkeypatch):
    submit, volley = Game.submit, "report hit Bishop --by Red -s 4 --at 5.1"

    def lose_the_answer(*arguments, **options):
        submit(*arguments, **options)
        raise StarledgerError("No answer.", grpc.StatusCode.UNAVAILABLE)

    with monkeypatch.context() as patch:
        patch.setattr(Game, "submit", lose_the_answer)
        assert "may have been stored" in night.refusal(volley)
    night(volley)
    assert night.totals("standings")["Red"] == 96
    night(volley)
    assert night.totals("standings")["Red"] == 100


def test_somebody_with_two_seats_plays_the_newer_unless_they_say(night):
    for name in ("Bleu", "Blue"):
        night(f"join {night.code} {name} --profile blue")
    night("report move Bishop 0101 --profile blue")
    night("report leave Bleu --for Bleu --profile blue")
    assert "Bleu has no part" in night.refusal("report chop Bishop --for Bleu --profile blue")


def test_a_fact_that_is_struck_out_comes_back_only_when_asked(night):
    night("dispute open 9 No --strike 9")
    night("dispute uphold")
    assert "Add --restore 9" in night.refusal("what-if --fix 9.shields=1")
    assert "Red +1 " in night("what-if --fix 9.shields=1 --restore 9")


def test_use_finds_a_game_by_its_title(night):
    night("new Another")
    assert night.totals("standings") == {}
    assert 'Did you mean "Club night"?' in night.refusal("use 'club nite'")
    night("use 'CLUB NIGHT'")
    assert night.totals("standings") == CLUB_NIGHT


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("--fix 9.shields=25", {"Red": "3", "Green": "3"}),
        ("--fix 9.by=Blue", {"Red": "-22", "Blue": "22"}),
        ("--fix 11.by=Red:11 --fix 11.by=Blue:15", {"Red": "-6", "Blue": "6"}),
        ("--fix 7.weapons=", {"Blue": "-19"}),
        ("--fix 17.at=2.1", {"Gold": "7"}),
        ("--add 'hit Anvil --by Blue -i 2 --at 3.19' --before 33", {"Blue": "4", "Red": "2"}),
        ("--adjust 'Gold=-2.5:moved twice'", {"Gold": "-2.5"}),
    ],
)
def test_changes_are_typed_in_the_players_words(night, changes, expected):
    players = night.json(f"what-if {changes}")["players"]
    moved = {each["name"]: each["change"] for each in players if each["change"] != "0"}
    assert moved == expected


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("report hit Bishp --by Red", 'Did you mean "Bishop"?'),
        ("report hit Bishop --by Red --at 5", "TURN.IMPULSE"),
        ("what-if --fix 9.bpv=3", "Fact 9 is a hit"),
        ("what-if --fix 10.shields=3", "no fact with the number 10"),
        ("what-if --add 'explode Anvil'", "cannot be read as a report"),
        ("what-if --strike 28", "Fact 37, 4.8 Blue hits Everest"),
        ("dispute uphold", "no open dispute"),
        ("import examples/club-night.csv", "row 2, column turn"),
        ("standings --game nosuchgame", "no game"),
    ],
)
def test_a_refusal_says_why(night, line, saying):
    assert saying in night.refusal(line)


def test_a_table_votes_on_a_dispute(online):
    code = online.json("new --vote --sheet examples/club-night.csv")["invitation_code"]
    online(f"join {code} Red --profile red")
    opened = online.json("dispute open 38 'Dart 2 was not his yet' --profile red")
    number = opened["receipt"]["entries"][0]["number"]
    assert "-63 (dispute" in online("standings")
    online(f"dispute comment {number} 'It was.' --for Blue")
    online("dispute propose --strike 36 --profile red")
    online("dispute vote --uphold --profile red")
    online("dispute vote --reject --for Blue")
    online("dispute vote --uphold --for Gold")
    assert "Yet to vote: Green." in online("dispute show")
    assert "By 3 votes of 4" in online("dispute vote --uphold --for Green")
    assert online("dispute list").split()[-1] == "upheld"
    assert online.totals("standings")["Blue"] == 101 - 63 + 84


def test_a_dispute_is_rejected_or_withdrawn(night):
    night("dispute open bpv-100 'I prefer CL'")
    assert "is rejected. No matter." in night("dispute reject --reason 'No matter.'")
    night("dispute open 9 Hmm")
    assert "is withdrawn" in night("dispute withdraw")


def test_a_game_is_carried_to_another_server_and_checked_against_a_saved_head(
    night, serve, tmp_path
):
    signed = night.json("head")
    Path("saved").write_text(night("head"))
    night("export game")
    findings = night.json(f"verify game --head saved --key {signed['public_key']}")
    assert (findings["trust"], findings["unchecked"]) == ("TRUST_TRUSTED", [])
    assert "trusted key did not sign" in night.refusal(f"verify game --key {'0' * 64}")

    other = serve(f"sqlite:///{tmp_path}/other.sqlite", key="other.key")
    assert night.json(f"import game --server {other.address}")["head"] == signed["head"]
    assert json.loads(night(f"verify --store {other.url} --json"))["events"] == 41

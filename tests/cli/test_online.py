import json
import os
import subprocess
from pathlib import Path

import grpc

from starledger.client import Game, StarledgerError
from tests.support.servers import STARLEDGER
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


def test_a_whole_night_typed_at_the_command_line(online, server):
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


def test_each_command_prints_text_or_json(night, server):
    sayings = {
        "standings --at 1.end": "At 1.30, after 18 events.",
        "awards --player gold": "PF on BB, so 9 x 5 = 45",
        "status": "Host (you)",
        "clock": "4.22",
        "fleet --all": "PF, captured from Gold, chopped at 4.15",
        "ship '#3'": "Green stuffs Anvil",
        "history --ship Everest --kind hit --who": "9 shield boxes.  [Host, ",
        "explain Blue": "Total: 101.",
        "explain 8": "It earned nobody any points.",
        "what-if": "yes: Green",
        "what-if --strike 37": "Blue -63 (SG.52), taken back",
        "diff 1.20 3.end": "Gold -> Blue",
        "games --mine": "Club night",
        "head": ":3:41:",
        "verify": "verifies: 41 events",
        "verify --all": "1 of 1 games verify",
        "export": "Saved",
        "rulings --all": "bpv-100=cl",
        "admin rebuild": "1 game",
        "report chop Bishop --dry-run": "Bishop enters a Chop Shop",
        "invite scorekeeper": "It works once",
        "hide": "now private",
        "unhide": "now public",
        "fork --at 1.end": "forked from",
    }
    for line, saying in sayings.items():
        assert saying in night(line), line
        assert night.json(line), line


def test_each_person_keeps_their_own_token_and_game(night):
    night(f"join {night.code} Blue --profile blue")
    assert "Blue launches Bolt" in night("report launch Blue Bolt 10 --profile blue")
    assert "Only a host or referee" in night.refusal("end --profile blue")
    assert "no grant" in night.refusal(f"end --token {'x' * 32}")
    assert Path(os.environ["STARLEDGER_HOME"], "profiles/blue.json").stat().st_mode & 0o077 == 0

    code = night.json("invite --seat Blue")["invitation_code"]
    assert "no longer hold Blue's seat" in night.refusal("undo --profile blue")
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
        night(f"join {night.code} {name} --new-player --profile blue")
    night("report move Bishop 0101 --profile blue")
    night("report leave Bleu --for Bleu --profile blue")
    assert "Bleu has no part" in night.refusal("report chop Bishop --for Bleu --profile blue")


def test_use_finds_a_game_by_its_title(night, server):
    night("new Another")
    assert night.totals("standings") == {}
    assert 'Did you mean "Club night"?' in night.refusal("use 'club nite'")
    night("use 'CLUB NIGHT'")
    assert night.totals("standings") == CLUB_NIGHT


def test_a_refusal_says_why(night):
    night.refuses(
        {
            "report hit Bishp --by Red": 'Did you mean "Bishop"?',
            "report hit Bishop --by Red --at 5": "TURN.IMPULSE",
            "what-if --fix 9.bpv=3": "Fact 9 is a hit",
            "what-if --fix 10.shields=3": "no fact with the number 10",
            "what-if --add 'explode Anvil'": "cannot be read as a report",
            "what-if --strike 28": "Fact 37, 4.8 Blue hits Everest",
            "dispute uphold": "no open dispute",
            "import examples/club-night.csv": "This sheet is a repeat",
            "standings --game nosuchgame": "no game",
        }
    )


def test_a_game_is_carried_to_another_server_and_checked_against_a_saved_head(
    night, serve, tmp_path
):
    signed = night.json("head")
    Path("saved").write_text(night("head"))
    night("export game")
    findings = night.json(f"verify game --head saved --public-key {signed['public_key']}")
    assert (findings["trust"], findings["unchecked"]) == ("TRUST_TRUSTED", [])
    assert "trusted key did not sign" in night.refusal(f"verify game --public-key {'0' * 64}")

    other = serve(f"sqlite:///{tmp_path}/other.sqlite", key="other.key")
    assert night.json(f"import game --server {other.address}")["head"] == signed["head"]
    assert json.loads(night(f"verify --store {other.url} --json"))["events"] == 41


def test_a_watcher_is_given_a_line_for_each_event(night):
    with subprocess.Popen([STARLEDGER, "watch", "--json"], stdout=subprocess.PIPE) as watch:
        try:
            assert json.loads(watch.stdout.readline())["entry"]["number"] == 1
        finally:
            watch.kill()


def test_status_names_the_main_rulings_and_any_that_was_changed(night):
    night("new Friday --ruling bpv-100=cl")
    told = "Rulings: bpv-100=cl, damage-points=rule-text, impulses=32 and 4 as usual."
    assert told in night("status")

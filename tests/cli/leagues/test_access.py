"""Choosing among leagues, and letting others read or run one."""

import json
from pathlib import Path

from starledger.cli.profile import Profile
from tests.cli.test_profile import FIRST_RELEASE


def test_the_last_league_made_or_chosen_is_the_current_one(club, points):
    other = club.json("league new Other")["league_id"]
    assert (points(), len(points("--league club"))) == ({}, 3)
    assert f"{other} *" in club("league list")
    club("league use Club")
    club("league title Fridays")
    assert club.json("league table")["league"] == "Fridays"


def test_a_link_lets_a_stranger_read_until_it_is_revoked(club, points):
    made = club.json("league link Noticeboard")
    club(f"league use '{made['link']}' --profile guest")
    assert points("--profile guest")["Red"] == 10
    assert "Club" in club("league list --profile guest")
    assert "read-only" in club.refusal("league void First --profile guest")
    (code,) = club.json("league status")["codes"]
    club(f"league revoke {code['id']}")
    assert "no league" in club.refusal("league table --profile guest")
    assert club.json("league list --profile guest")["leagues"] == []


def test_another_organiser_can_void_a_game_that_they_cannot_read(club, points):
    club(f"league join {club.json('league invite Deputy')['code']} --profile deputy")
    assert "Deputy voided" in club("league void First --reason Replayed --profile deputy")
    assert set(points().values()) == {0}


def test_an_export_is_held_to_a_head(club):
    club("league export early.starledger")
    club("league rename Red Rose")
    Path("head.json").write_text(club("league head --json"))
    club("league export late.starledger")
    assert club.json("league verify")["ok"]
    assert club.json("verify late.starledger --head head.json")["ok"]
    club.refusal("verify early.starledger --head head.json")


def test_a_profile_of_the_first_release_keeps_its_token_and_game_beside_a_league():
    profile, old = Profile("default"), json.loads(FIRST_RELEASE.read_text())
    profile.path.parent.mkdir(parents=True)
    profile.path.write_text(json.dumps(old))
    assert profile.league(old["server"]) == ""
    profile.use_league(old["server"], "league_1")
    kept = {"token": profile.token(old["server"]), "game": profile.game(old["server"])}
    assert (kept, profile.league(old["server"])) == (old["hosts"]["localhost"], "league_1")


def test_a_token_that_has_only_a_league_is_not_lost_in_a_move():
    profile = Profile("default")
    profile.use("localhost:1", "game")
    token = profile.token("localhost:2")
    profile.use_league("localhost:2", "league_1")
    spare = Profile(profile.move("localhost:1", "localhost:2"))
    assert (spare.token("localhost:2"), spare.league("localhost:2")) == (token, "league_1")

import json
from pathlib import Path

import pytest

from starledger.cli.profile import Bookmark, Profile
from tests.support.table import CLUB_NIGHT

FIRST_RELEASE = Path(__file__).parents[1] / "releases/0.1.0/store/player.json"


@pytest.mark.parametrize(
    "damage", [{"servers": {"localhost:1": 3}}, {"servers": None}, {"unanswered": 3}]
)
def test_a_damaged_profile_is_named_and_left_as_it_is(online, damage):
    online("new")
    path = Profile("default").path
    path.write_text(damaged := json.dumps(json.loads(path.read_text()) | damage))
    assert f"{path} is damaged" in online.refusal("standings")
    assert path.read_text() == damaged


def test_a_profile_is_written_only_when_it_changes():
    profile = Profile("default")
    profile.keep_bookmark("localhost", "game", "Red", Bookmark(events=4))
    written = profile.path.stat().st_ino
    profile.keep_bookmark("localhost", "game", "Red", Bookmark(events=4))
    assert profile.path.stat().st_ino == written


def test_each_server_has_a_token_of_its_own_however_it_is_spelled():
    token = Profile("default").token
    assert token("localhost:1") == token("127.0.0.1:1") == token("[::1]:1") == token("LOCALHOST:1")
    assert token("tls://club.test") == token("tls://club.test:443")
    servers = ("localhost:1", "localhost:2", "club.test:1", "tls://club.test")
    assert len({token(each) for each in servers}) == len(servers)


def old_profile(**changes):
    profile, saved = Profile("default"), json.loads(FIRST_RELEASE.read_text())
    profile.path.parent.mkdir(parents=True)
    profile.path.write_text(json.dumps(saved | changes))
    return profile, saved["hosts"]["localhost"]


def test_a_token_for_a_whole_host_goes_only_to_the_ports_that_it_was_used_with():
    head, mark = f"g:2:3:{'a' * 64}", {"events": 3, "prompt": 2, "draft": "0802"}
    profile, old = old_profile(
        heads={"127.0.0.1:6000/g": head}, bookmarks={"localhost/g/red": mark}
    )
    assert profile.token("localhost:7000") != old["token"]  # That also writes the file anew.
    for used in ("127.0.0.1:50051", "localhost:6000"):
        assert (profile.token(used), profile.game(used)) == (old["token"], old["game"])
    heads = []
    for _ in range(2):
        profile.hand_over_heads("localhost:6000", heads.append)
    assert [each.hash for each in heads] == ["a" * 64]
    assert profile.bookmark("localhost:6000", "g", "Red") == Bookmark(**mark)


def test_an_old_token_goes_to_another_port_only_to_look_for_an_old_game():
    profile, _ = old_profile(hosts={"club.test": {"token": "old", "game": "g"}})
    profile.use("club.test:1", "begun-since")
    for port, is_there in ((1, True), (2, True), (3, False)):
        profile.find_old_game(f"club.test:{port}", "", lambda token, game, found=is_there: found)
    assert "old" not in (profile.token("club.test:1"), profile.token("club.test:3"))
    assert (profile.token("club.test:2"), profile.game("club.test:2")) == ("old", "g")


@pytest.fixture
def ports(cli, serve, sqlite_url, monkeypatch):
    """The old and new addresses of a server at which the profile hosts a private game."""
    monkeypatch.delenv("STARLEDGER_SERVER")
    old, new = serve(sqlite_url), serve(sqlite_url)
    cli(f"new --private --sheet examples/club-night.csv --server {old.address}")
    old.stop()
    return old.address, new.address


def test_whoever_finds_their_server_on_another_port_is_told_how_to_carry_on(cli, ports):
    old, new = ports
    profile = Profile("default")
    token, game = profile.token(old), profile.game(old)
    refusal = cli.refusal(f"standings --game {game} --server {new}")
    (advice,) = (line for line in refusal.splitlines() if "starledger moved" in line)
    cli(advice.strip().removeprefix("starledger"))
    assert cli.totals("standings") == CLUB_NIGHT
    assert cli.attempt("end").err == ""
    assert profile.token(old) != token


def test_games_begun_at_the_new_address_meanwhile_are_not_lost(cli, ports):
    old, new = ports
    cli(f"new Meanwhile --private --server {new}")
    assert "--profile default-2" in cli(f"moved {old} {new}")
    assert cli.totals("standings") == CLUB_NIGHT
    assert "Meanwhile" in cli("games --mine --profile default-2")


def test_a_mistyped_move_changes_nothing(cli, ports):
    old, new = ports
    before = Profile("default").path.read_text()
    cli.refuses({f"localhost:1 {new}": "has not used", f"{old} {old}": "same address"}, "moved")
    assert Profile("default").path.read_text() == before

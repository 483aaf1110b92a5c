"""All that walks the store or its log meets leagues there, and a league's record can be checked."""

import json
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.admin import backups
from starledger.app.admin.maintenance import archive_game, verify_store
from starledger.app.admin.rekeying import rekey
from starledger.app.projections import league_results
from starledger.app.signing import SigningKey
from starledger.app.verifying.leagues import verify_league_export
from starledger.domain.game.record.chain import GENESIS, link
from starledger.domain.league.results import result_of
from starledger.formats.league_export import read_league, write_league
from tests.support.forgery import database
from tests.support.leagues import correct, more_points, played, points
from tests.support.table import refused

POINTS = {"Red": "10", "Blue": "1"}


@pytest.fixture
def game(host, league):
    game = played(host, Red=2, Blue=1)
    league.admit(game.id)
    return game


def test_a_league_is_not_taken_for_a_game(server, host, league, game, caplog):
    assert (
        [x.game_id for x in host.games(mine=True)] == server.service.store.game_ids() == [game.id]
    )
    assert host.rebuild_projections() == 1
    for attempt in (host.game(league.id).state, host.game(league.id).end):
        with refused("GAME_NOT_FOUND"):
            attempt()
    with refused("NOT_FOUND"):
        host.league(game.id).add_member("Red")
    with host.watch_prompts() as prompts:
        assert next(prompts).HasField("caught_up")
    assert {x.game_id: x.ok for x in host.verify_store()} == {game.id: True, league.id: True}
    assert not caplog.records


def test_a_restored_league_has_its_table_and_links_and_records_the_restore(
    store_url, serve, host, league, game, tmp_path
):
    code, url = league.share(), f"sqlite:///{tmp_path / 'new.sqlite'}"
    reports = backups.back_up(store_url, tmp_path / "server.key", tmp_path / "backup")
    assert [each.ok for each in reports] == [True, True]
    lost = league.add_member("Gold").signed_head.head
    backups.restore(tmp_path / "backup", url, tmp_path / "new.key")
    in_place = serve(f"sqlite:///{tmp_path}/backup/games.sqlite")
    for server in (serve(url, key="new.key"), in_place):
        restored = server.client().league(league.id, link=code)
        assert points(restored) == POINTS
        assert next(restored.history(newest_first=True)).kind == "league_restored"
        assert (restored.verify().ok, restored.verify([lost]).ok) == (True, False)


def test_a_league_moves_to_postgresql(server, serve, cluster, host, league, game, tmp_path):
    server.stop()
    url, key = cluster.new_database(), tmp_path / "server.key"
    assert [each.ok for each in backups.move(server.url, key, url, key)] == [True, True]
    there = serve(url).client(host.token)
    correct(there.game(game.id), more_points("Blue", 5))
    assert points(there.league(league.id)) == {"Blue": "10", "Red": "1"}


def test_a_league_is_signed_with_the_new_key(server, serve, host, league, game, tmp_path):
    old = server.service.key
    server.stop()
    new = rekey(server.url, tmp_path / "other.key", old).public_key
    league = serve(server.url, key="other.key").client(host.token).league(league.id)
    assert league.add_member("Gold").signed_head.public_key == new
    assert verify_league_export(league.export(), trusted_key=old.public_key).ok
    assert not verify_league_export(league.export(), trusted_key="ab" * 32).ok


def test_an_export_is_an_archive_and_is_checked_with_no_server(server, league, game, cli):
    export = league.export()
    assert archive_game(server.url, league.id) == export
    Path("club.league").write_bytes(export)
    assert "the league Tuesday club has 2 members and 1 game" in cli("verify club.league")
    assert "2 of 2 games and leagues verify" in cli(f"verify --store {server.url}")
    for spoiled in (export[:-40], export.replace(b'"body":"', b'"body":1,"x":"'), b"[]\n[]"):
        with refused("BAD_EXPORT"):
            verify_league_export(spoiled)
    first, _, *rest = export.splitlines(keepends=True)
    assert json.loads(first)["league"] == league.id
    assert verify_league_export(b"".join([first, *rest])).problems[0].event == 1


def _win_for_blue(body):
    matches = body.events[-1].game_admitted.matches
    matches[0].member, matches[1].member = matches[1].member, matches[0].member


def _from_a_stranger(body):
    body.sender.id = 99


def _past_the_audit(body):
    body.rules_version = 0


def _out_of_time(body):
    body.sighting.result.create_time.seconds = 10**15


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (_win_for_blue, "not what its command comes to"),
        (_from_a_stranger, "not an organiser"),
        (_past_the_audit, "its rules"),
        (_out_of_time, "malformed"),
    ],
)
def test_the_audit_finds_a_forgery_that_the_server_has_signed(league, game, tmp_path, forge, cause):
    commits, signed, _ = read_league(league.export())
    forge(body := pb.LeagueCommitBody.FromString(commits[-1].body))
    commits[-1].body, previous = body.SerializeToString(), GENESIS
    for commit in commits:
        commit.hash = previous = link(previous, commit.body, ())
    signed.head.hash = previous.hex()
    signed = SigningKey.at(tmp_path / "server.key", create=False).sign(signed.head, 0)
    (problem,) = verify_league_export(b"".join(write_league(commits, signed, ()))).problems
    assert (problem.event, cause in problem.message) == (4, True)


@pytest.mark.parametrize(
    "lie", [{"won": False}, {"total": "9"}, {"hash": "0" * 64}, {"commits": 99}]
)
def test_the_audit_holds_an_admission_to_the_games_own_record(host, league, game, monkeypatch, lie):
    def false_result(*arguments):
        result = result_of(*arguments)
        ((field, value),) = lie.items()
        setattr(result.head if field in ("hash", "commits") else result.players[0], field, value)
        return result

    correct(game, more_points("Blue", 5))
    assert "its game's own record" in league.verify().proved[-1]
    second = played(host, Red=3, Blue=1)
    with monkeypatch.context() as patch:
        patch.setattr(league_results, "result_of", false_result)
        (entry,) = league.admit(second.id).entries
    (problem,) = league.verify().problems
    assert (problem.event, "never stood" in problem.message) == (entry.number, True)
    assert "games' own records" in verify_league_export(league.export()).unchecked[0]


def test_a_damaged_league_is_found_and_holds_up_nothing_else(server, serve, host, league, game):
    server.stop()
    with database(server.url, unguarded=True) as sql:
        sql("DELETE FROM commits WHERE originator_id = ? AND originator_version = 2", league.id)
    later = serve(server.url).client(host.token)
    assert (later.rebuild_projections(), list(later.leagues())) == (1, [])
    with refused("RECORD_DAMAGED", f"league {league.id}"):
        later.league(league.id).table()
    assert later.league(league.id).verify().problems[0].event == 4
    assert {x.game_id: x.ok for x in verify_store(server.url)} == {game.id: True, league.id: False}


def test_a_damaged_game_stands_as_it_was_admitted(server, serve, host, league, game):
    server.stop()
    with database(server.url, unguarded=True) as sql:
        sql("DELETE FROM commits WHERE originator_id = ?", game.id)
    later = serve(server.url).client(host.token)
    later.rebuild_projections()
    league = later.league(league.id)
    assert (points(league), league.table().provisional) == (POINTS, True)
    assert "cannot be read" in league.table().notices[0]
    assert (league.verify().ok, game.id in league.verify().unchecked[0]) == (True, True)
    league.void(game.id, "Its record is lost.")
    assert points(league) == {}


def test_the_table_is_right_while_another_server_rebuilds(server, league, game):
    correct(game, more_points("Blue", 5))
    server.service.projector.catch_up()
    with database(server.url) as sql:
        sql("DELETE FROM league_results")
    assert points(league) == {"Blue": "10", "Red": "1"}

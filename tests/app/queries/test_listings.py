import pytest

from starledger import v1 as pb
from starledger.client import connection
from starledger.client.facts import adjust, join
from tests.support.forgery import database
from tests.support.servers import eventually
from tests.support.table import rule

pytestmark = pytest.mark.usefixtures("store_url")


def records(client):
    return {r.player_id: (r.name, r.games, r.wins, r.points) for r in client.player_records()}


def finished(host, *results, **options):
    game = host.create_game("Game", **options)
    for name, player_id, points in results:
        game.report(join(name, player_id))
        game.report(adjust(name, points))
    game.end()
    return game


def test_records_follow_player_ids_or_else_names_and_tied_leaders_share_a_win(host):
    finished(host, ("Red", "sam", "10.25"), ("Blue", "", "3"))
    finished(host, ("Green", "Sam", "7"), ("BLUE", "", "7"), ("Red", "pat", "-1"))
    assert records(host) == {
        "sam": ("Green", 2, 2, "17.25"),
        "blue": ("BLUE", 2, 1, "10"),
        "pat": ("Red", 1, 0, "-1"),
    }


def test_a_name_is_kept_apart_from_another_players_id(host):
    finished(host, ("Sam", "", "1"), ("Red", "sam", "2"))
    assert records(host) == {"sam": ("Red", 1, 1, "2"), "sam (no id)": ("Sam", 1, 0, "1")}


def test_records_leave_out_unfinished_games_private_games_and_forks(host, club_night):
    finished(host, ("Red", "", "5"), private=True)
    club_night.fork().end()
    assert records(host) == {}


def test_the_projections_follow_disputes_and_corrections(host, club_night):
    club_night.end()
    assert records(host)["blue"] == ("Blue", 1, 1, "101")
    dispute = club_night.dispute(pb.Subject(ruling="damage-points"), "Read the examples.")
    assert (records(host), next(host.games()).stage) == ({}, pb.STAGE_DISPUTED)
    club_night.decide(dispute, rule("damage-points", "worked-examples"))
    assert (records(host)["blue"], records(host)["green"]) == (
        ("Blue", 1, 0, "36"),
        ("Green", 1, 1, "79"),
    )
    assert next(host.games(stage=pb.STAGE_FINAL)).players[0].name == "Green"


def test_the_list_is_paged_newest_first_and_shows_private_games_only_to_their_own(
    server, host, monkeypatch
):
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    guest = server.client()
    games = [host.create_game(str(number), private=number % 2 == 1) for number in range(5)]
    grant = guest.join(games[1].invite(pb.ROLE_SPECTATOR), "Sam").state().my_grants[0]

    def titles(client, **filters):
        return "".join(game.setup.title for game in client.games(**filters))

    assert (titles(host), titles(guest), titles(guest, mine=True)) == ("43210", "4210", "1")
    games[1].submit(pb.Command(revoke=pb.Revoke(id=grant.id)))
    assert titles(guest) == "420"


def test_they_are_stored_follow_the_log_unasked_and_can_be_rebuilt(store_url, host, club_night):
    club_night.end()
    with database(store_url) as sql:
        eventually(lambda: len(sql("SELECT * FROM player_results")) == 4)
        before = list(host.games()), records(host)
        sql("DELETE FROM game_list")
        sql("UPDATE player_results SET won = 5")
    assert (list(host.games()), records(host)) != before
    assert host.rebuild_projections() == 1
    assert (list(host.games()), records(host)) == before

"""What each kind of game does to a table."""

import csv
import io

import pytest
from openskill.models import PlackettLuce

from starledger import v1 as pb
from starledger.client import facts
from tests.support.leagues import correct, lines, more_points, played, points
from tests.support.table import refused

GOLF = """
name = "Golf"
extends = "table"
without = ["launch", "shuttle", "fighter"]
wins = "fewest"
"""


def test_a_scored_sheet_counts_though_nobody_ends_the_game(league, club_night):
    receipt = league.admit(club_night.id)
    assert "counts as it stands" in receipt.warnings[0]
    table = league.table()
    assert [x.name for x in table.members] == [x.name for x in club_night.standings().players]
    assert (table.members[0].wins, table.members[0].points, table.provisional) == (1, "10", True)
    club_night.end()
    assert (lines(league.table()), league.table().provisional) == (lines(table), False)


def test_a_game_counts_once_somebody_scores(host, league):
    game = played(host, Red=0, Blue=0, end=False)
    league.admit(game.id)
    assert (points(league), league.table().games) == ({}, 0)
    assert league.table().notices[0].endswith("Nobody has scored yet, so it does not count.")
    game.report(facts.adjust("Blue", 1))
    assert points(league) == {"Blue": "10", "Red": "1"}


def test_an_onlooker_takes_no_place(host, league):
    game = host.create_game("Watched")
    for fact in (facts.launch("Red", "Anvil", 100), facts.launch("Blue", "Bolt", 100)):
        game.report(fact)
    game.report(facts.join("Gold"))
    game.report(facts.adjust("Red", 5))
    game.report(facts.adjust("Blue", -5))
    league.admit(game.id)
    assert points(league) == {"Red": "10", "Blue": "1"}
    assert league.explain("Gold").games[0].text.endswith("only looked on.")


def test_the_fewest_win_where_the_rules_say_so(host, league):
    league.admit(played(host, setup={"rules": GOLF}, Red=72, Blue=68, Gold=80).id)
    assert points(league) == {"Blue": "10", "Red": "4", "Gold": "1"}


def test_a_host_cannot_take_away_a_win_unnoticed(host, league):
    game = played(host, setup={"rules": GOLF}, Red=72, Blue=68)
    league.admit(game.id)
    correct(game, pb.Amendment(rules=f"{GOLF}target = 60"))
    assert points(league) == {"Blue": "7", "Red": "1"}
    assert league.table().notices[0].endswith("Blue no longer wins.")


@pytest.mark.parametrize("reopens", [False, True])
def test_a_late_change_is_noticed_in_a_game_that_was_admitted_before_play(host, league, reopens):
    game = played(host, Red=0, Blue=0, end=False)
    league.admit(game.id)
    correct(game, more_points("Red", 5))
    game.end()
    assert not league.table().notices
    if reopens:
        game.reopen()
        game.report(facts.adjust("Blue", 9))
        game.end()
    else:
        correct(game, more_points("Blue", 9))
    table = league.table()
    assert table.notices[0].endswith("corrected or reopened since it ended.")
    host.rebuild_projections()
    assert league.table() == table
    league.match(game.id)
    assert (list(league.table().notices), league.verify().ok) == ([], True)


def test_a_loser_who_takes_themselves_out_of_a_game_stays_in_the_table_as_provisional(host, league):
    league.start_season("Winter")
    game = played(host, setup={"rules": GOLF}, Red=-2, Blue=-1, Gold=0)
    league.admit(game.id)
    correct(game, pb.Amendment(remove="Gold"))
    last = league.table("Winter").members[-1]
    assert (last.name, last.games, last.provisional) == ("Gold", 0, True)


def test_a_side_is_placed_and_rated_as_a_team(host, league):
    game = host.create_game("Salvage", scenario="grave-yard")
    for player, side, total in (("Red", "North", 1), ("Blue", "North", 9), ("Gold", "South", 7)):
        game.report(facts.join(player, side=side))
        game.report(facts.adjust(player, 100 * total))
    league.admit(game.id)
    table = league.table()
    assert lines(table) == [(1, "Blue", 1, 1, "10"), (1, "Red", 1, 1, "10"), (3, "Gold", 1, 0, "1")]
    model = PlackettLuce()
    north, south = model.rate([[model.rating(), model.rating()], [model.rating()]])
    assert [x.rating for x in table.members] == [round(x.ordinal(), 2) for x in north + south]
    assert "1st of 2 with North" in league.explain("Red").games[0].text


def test_a_season_has_its_own_games_and_may_have_its_own_scheme(host, league):
    league.start_season("Winter")
    league.admit(played(host, Red=3, Blue=2, Gold=1).id)
    league.start_season("Spring")
    tied = played(host, Blue=9, Red=5, Gold=5, Teal=1)
    league.admit(tied.id)
    league.set_scheme(pb.PointsScheme(places=["5", "3", "2"], each_beaten="0.5"), season="Spring")
    # Second and third pool 3 + 2, and each has beaten one and a half.
    assert points(league, "Spring") == {"Blue": "6.5", "Red": "3.25", "Gold": "3.25", "Teal": "0"}
    assert points(league) == {"Red": "13.25", "Blue": "10.5", "Gold": "4.25", "Teal": "0"}
    assert league.explain("Red", "spring").games[0].player.before.value == 0
    league.move(tied.id, season="Winter")
    assert (points(league, "Spring"), points(league, "Winter")["Blue"]) == ({}, "14")
    league.move(tied.id, season="", date="2020-02-29")
    assert next((x.game_id, x.season) for x in league.games()) == (tied.id, "")


def test_points_are_rounded_to_hundredths(host, league):
    league.set_scheme(pb.PointsScheme(share="1"))
    league.admit(played(host, Red=4, Blue=3, Gold=2, Teal=1).id)
    arithmetic = league.explain("Blue").games[0].player.arithmetic
    assert arithmetic == "1 x 2/3 opponents beaten = 0.67, rounded"


@pytest.mark.parametrize(
    "scheme", [{}, {"win": "NaN"}, {"win": "0.001"}, {"places": [""]}, {"playing": "1e9"}]
)
def test_a_bad_scheme_is_refused(league, scheme):
    with refused("BAD_VALUE"):
        league.set_scheme(pb.PointsScheme(**scheme))


def test_a_game_is_dated_by_its_creation_where_the_organiser_is(host, league):
    game = played(host, Red=2, Blue=1)
    for date in ("2027-02-30", "5/1/2027", "2027-1-5"):
        with refused("BAD_VALUE", "not a date"):
            league.admit(game.id, date=date)
    created = game.state().game.create_time.ToDatetime()
    since_midnight = 60 * created.hour + created.minute
    league.admit(game.id, utc_offset_minutes=-since_midnight - 1)
    day_before = created.date().fromordinal(created.toordinal() - 1)
    assert next(league.games()).date == day_before.isoformat()


def test_a_game_is_not_counted_twice_unawares(server, host, league):
    game = played(host, Red=2, Blue=1)
    fork_of_a_fork = game.fork().fork()
    league.admit(game.id)
    with refused("IMPOSSIBLE", "already"):
        league.admit(game.id)
    with refused("UNCONFIRMED", "forking"):
        league.admit(fork_of_a_fork.id)
    league.void(game.id, "Played again.")
    league.admit(fork_of_a_fork.id)
    with refused("UNCONFIRMED", "forking"):
        league.reinstate(game.id)
    league.reinstate(game.id, confirmed=True)
    assert "same players and totals" in league.admit(played(host, Red=2, Blue=1).id).warnings[0]
    assert sum("same players and totals" in each for each in league.table().notices) == 2


def test_a_hidden_game_keeps_the_last_result_that_the_organiser_could_read(
    store_url, server, host, league
):
    game = played(server.client(), Red=2, Blue=1, Gold=0, setup={"private": True})
    with refused("GAME_NOT_FOUND"):
        league.admit(game.id)
    pass_id = host.join(game.invite(pb.ROLE_SPECTATOR), "Organiser").state().my_grants[0].id
    league.admit(game.id)
    correct(game, more_points("Blue", 5))
    game.revoke(pass_id)
    correct(game, more_points("Gold", 50))
    game.dispute(None, "Unseen.", more_points("Red", 1))
    (kept,) = league.games()
    assert (kept.hidden, kept.disputed) == (True, False)
    assert [x.result.total for x in kept.players] == ["6", "2", "0"]
    host.rebuild_projections()
    assert list(league.games()) == [kept]
    assert "50" not in [
        x.total
        for x in league.match(game.id).entries[0].event.players_matched.sighting.result.players
    ]

    host.join(game.invite(pb.ROLE_SPECTATOR), "Organiser")
    league.match(game.id)
    assert (points(league)["Gold"], next(league.games()).hidden) == ("10", False)


def test_a_private_game_outlasts_its_organiser_for_as_long_as_its_host_allows(server, host, league):
    game, deputy = played(server.client(), Red=2, Blue=1, setup={"private": True}), server.client()
    pass_id = deputy.join(game.invite(pb.ROLE_SPECTATOR), "Deputy").state().my_grants[0].id
    theirs = deputy.join_league(league.invite())
    theirs.admit(game.id)
    league.revoke(theirs.details().me.id)
    correct(game, more_points("Blue", 5))
    game.revoke(pass_id)
    correct(game, more_points("Red", 50))
    league.match(game.id)
    assert (points(league), league.verify().ok) == ({"Blue": "10", "Red": "1"}, True)


def test_a_game_is_followed_whenever_it_is_public(server, host, league):
    game = played(server.client(), Red=2, Blue=1)
    league.admit(game.id)
    for private, player, total, leader in (
        (True, "Blue", 5, "Red"),
        (False, "Blue", 1, "Blue"),
        (True, "Red", 50, "Blue"),
    ):
        game.submit(pb.Command(set_privacy=pb.SetPrivacy(private=private)))
        correct(game, more_points(player, total))
        table = league.table()
        assert table.members[0].name == leader
        host.rebuild_projections()
        assert league.table() == table


def test_no_cell_of_the_csv_is_a_formula(host, league):
    name = '=HYPERLINK("x"),y'
    league.set_scheme(pb.PointsScheme(playing="-1", win="3"))
    league.admit(played(host, **{name: 2, "Blue": 1}).id)
    header, first, second = csv.reader(io.StringIO(league.table_csv()))
    assert header == ["place", "name", "games", "wins", "points", "rating", "provisional"]
    assert (first[:5], second[:5]) == (
        ["1", f"'{name}", "1", "1", "2"],
        ["2", "Blue", "1", "0", "-1"],
    )
    assert float(second[5]) == league.table().members[1].rating

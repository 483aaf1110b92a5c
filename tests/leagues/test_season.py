"""A season, against the table that was worked out on paper.

A game gives 1 for playing, 6 x the fraction of opponents beaten, and 3 for a win.

    5 January    Opening     Blue 10, Red 5, Green 3, Gold 1    as corrected; Red had won it
                 Duel        Silver 10, Teal 1
    12 January   Dead heat   Blue and Silver 1 + 6 x 1.5/2 + 3 = 8.5, Teal 1
                 Spoiled     void
    19 January   Finale      Green 10, Red 5.8, Gold 4.6, Teal 3.4, Silver 2.2, Blue 1
"""

from collections import defaultdict

import pytest
from openskill.models import PlackettLuce

from tests.support.leagues import lines, more_points, play_a_season

BEFORE_THE_CORRECTION = [
    (1, "Silver", 3, 2, "20.7"),
    (2, "Red", 2, 1, "15.8"),
    (3, "Blue", 3, 1, "14.5"),
    (4, "Green", 2, 1, "13"),
    (5, "Gold", 2, 0, "5.6"),
    (6, "Teal", 3, 0, "5.4"),
]
ON_PAPER = [
    (1, "Silver", 3, 2, "20.7"),
    (2, "Blue", 3, 2, "19.5"),
    (3, "Green", 2, 1, "13"),
    (4, "Red", 2, 0, "10.8"),
    (5, "Gold", 2, 0, "5.6"),
    (6, "Teal", 3, 0, "5.4"),
]
PLACES = [
    {"Blue": 1, "Red": 2, "Green": 3, "Gold": 4},
    {"Silver": 1, "Teal": 2},
    {"Blue": 1, "Silver": 1, "Teal": 3},
    {"Green": 1, "Red": 2, "Gold": 3, "Teal": 4, "Silver": 5, "Blue": 6},
]


def ratings_after(games):
    model = PlackettLuce()
    ratings = defaultdict(model.rating)
    for places in games:
        teams = model.rate([[ratings[name]] for name in places], ranks=list(places.values()))
        ratings.update({name: team[0] for name, team in zip(places, teams, strict=True)})
    return {name: round(each.ordinal(), 2) for name, each in ratings.items()}


def check_against_paper(league):
    for season in ("Winter", ""):
        table = league.table(season)
        assert lines(table) == ON_PAPER
        assert {row.name: row.rating for row in table.members} == ratings_after(PLACES)
        assert (table.games, table.provisional) == (4, False)


def test_a_season_gives_the_table_that_was_worked_out_on_paper(store_url, server, serve, host):
    league, opening = play_a_season(host)
    assert lines(league.table()) == BEFORE_THE_CORRECTION

    dispute = opening.dispute(None, "A volley was left off.", more_points("Blue", 15))
    table = league.table()
    assert lines(table) == BEFORE_THE_CORRECTION
    assert [(x.date, x.games, x.provisional) for x in table.nights] == [
        ("2027-01-05", 2, True),
        ("2027-01-12", 2, False),
        ("2027-01-19", 1, False),
    ]
    assert {row.name for row in table.members if not row.provisional} == {"Silver", "Teal"}

    opening.decide(dispute, more_points("Blue", 15))
    check_against_paper(league)
    assert host.rebuild_projections() == 5
    check_against_paper(league)
    assert league.verify().ok

    server.stop()
    later = serve(store_url).client(host.token)
    later.rebuild_projections()
    check_against_paper(later.league(league.id))


@pytest.fixture
def league(host):
    league, opening = play_a_season(host)
    opening.decide(
        opening.dispute(None, "Left off.", more_points("Blue", 15)), more_points("Blue", 15)
    )
    return league


def test_each_figure_is_explained(league):
    record = league.explain("Grey")
    assert (record.row.name, record.row.points) == ("Silver", "20.7")
    assert [(x.game.title, x.player.arithmetic, x.running_points) for x in record.games] == [
        ("Duel", "1 for playing + 6 x 1/1 opponents beaten + 3 for the win = 10", "10"),
        ("Dead heat", "1 for playing + 6 x 1.5/2 opponents beaten + 3 for the win = 8.5", "18.5"),
        ("Finale", "1 for playing + 6 x 1/5 opponents beaten = 2.2", "20.7"),
    ]
    after = [ratings_after(PLACES[:games])["Silver"] for games in (2, 3, 4)]
    assert [x.player.before.value for x in record.games] == [0, *after[:2]]
    assert [x.player.after.value for x in record.games] == after
    assert "joint 1st of 3, scoring 15" in record.games[1].text


def test_a_void_game_stays_listed_and_readable_and_can_count_again(league, host):
    (spoiled,) = (game for game in league.games() if not game.counts)
    assert spoiled.void_reason == "Gold had the wrong ship."
    assert host.game(spoiled.game_id).standings().players[0].name == "Gold"
    assert league.explain("Gold").games[1].text.endswith("void: Gold had the wrong ship.")
    league.reinstate(spoiled.game_id)
    assert league.explain("Gold").row.points == "15.6"


def test_the_history_has_the_names_of_the_time(league):
    told = [entry.text for entry in league.history()]
    assert told[0] == "Organiser started the league Tuesday club."
    assert told[6].endswith("played on 2027-01-05, in Winter, with Grey and Teal.")
    assert "Organiser renamed Grey to Silver." in told
    assert any("Teal, Silver (as Grey) and Blue." in line for line in told)
    assert [entry.text for entry in league.history(newest_first=True)] == told[::-1]

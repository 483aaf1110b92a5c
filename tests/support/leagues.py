"""Games for leagues to admit, and a season of them."""

from starledger import v1 as pb
from starledger.client import facts


def played(client, title="Game", *, end=True, setup=None, **totals):
    game = client.create_game(title, **setup or {})
    for player, points in totals.items():
        game.report(facts.join(player), confirmed=True)
        if points:
            game.report(facts.adjust(player, points))
    if end:
        game.end()
    return game


def correct(game, *remedy):
    game.decide(game.dispute(None, "A slip.", *remedy), *remedy)


def more_points(player, points):
    return pb.Amendment(adjust=pb.Adjustment(player=player, points=str(points), reason="Missed."))


def renaming(player, to):
    return pb.Amendment(rename=pb.Renaming(player=player, to=to))


def lines(table):
    return [(row.place, row.name, row.games, row.wins, row.points) for row in table.members]


def points(league, season=""):
    return {row.name: row.points for row in league.table(season).members if row.games}


def play_a_season(client):
    """Three nights of six people, with a change of name and a voided game.

    Returns the league, and the first night's game, in which Blue is 15 points short.
    """
    league = client.create_league("Tuesday club")
    league.start_season("Winter")
    first = played(client, "Opening", Red=30, Blue=20, Green=10, Gold=5)
    duel = played(client, "Duel", Grey=12, Teal=7)
    league.admit(duel.id, date="2027-01-05")
    league.admit(first.id, date="2027-01-05")
    league.rename_member("Grey", "Silver")
    # The last night is entered before the second, and its sheet has Silver's old name.
    finale = played(client, "Finale", Green=50, Red=40, Gold=30, Teal=20, Grey=10, Blue=5)
    league.admit(finale.id, date="2027-01-19")
    league.admit(played(client, "Dead heat", Blue=15, Silver=15, Teal=4).id, date="2027-01-12")
    spoiled = played(client, "Spoiled", Gold=40, Red=2, Green=1)
    league.admit(spoiled.id, date="2027-01-12")
    league.void(spoiled.id, "Gold had the wrong ship.")
    return league, first

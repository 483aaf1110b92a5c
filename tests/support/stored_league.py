"""The league that a release leaves in tests/releases, for later ones to open."""

from google.protobuf.json_format import MessageToDict

from starledger import v1 as pb
from tests.support.leagues import play_a_season, played
from tests.support.seats import token_for

ORGANISER = token_for("league", "Organiser")


def figures(league):
    return [[x.place, x.name, x.games, x.wins, x.points, x.rating] for x in league.table().members]


def keep_a_league(server):
    """A season that awaits a correction, with a merge, a guest and a game that has been hidden."""
    client = server.client(ORGANISER)
    league, opening = play_a_season(client)
    league.start_season("Spring")
    league.set_scheme(pb.PointsScheme(places=["3", "1"]), season="Spring")
    away = played(server.client(), "Away", Gren=8, Red=3, Visitor=1)
    league.admit(away.id, date="2027-03-02", players={"Visitor": None})
    league.merge("Gren", "Green")
    away.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
    return {
        "id": league.id,
        "opening": opening.id,
        "link": league.share(),
        "invitation": league.invite(),
        "head": MessageToDict(league.details().signed_head.head),
        "table": figures(league),
    }

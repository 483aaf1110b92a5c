from starledger.app.sample_league import load_league
from starledger.client import new_token


def test_the_sample_season_has_the_table_that_its_games_give(server, host):
    sample = load_league(server.service, host.token)
    offered = server.client(new_token()).server()
    table = server.client().league(offered.sample_league, link=offered.sample_link).table("Autumn")
    # Four players get 10, 5, 3 and 1, and two get 10 and 1. Red's first win was struck out.
    assert {x.name: (x.games, x.wins, int(x.points)) for x in table.members} == {
        "Blue": (2, 2, 10 + 10),
        "Gold": (3, 1, 3 + 10 + 3),
        "Violet": (3, 1, 10 + 1 + 5),
        "Red": (3, 1, 1 + 3 + 10),
        "Pewter": (3, 0, 1 + 5 + 1),
        "Green": (2, 0, 5 + 1),
    }
    assert [each.provisional for each in table.nights] == [False, False, True]

    league = host.league(sample.league_id)
    league.rename_member("Blue", "Navy")
    head = league.details().signed_head
    assert load_league(server.service, host.token) == sample
    assert (league.details().signed_head, len(list(host.games()))) == (head, 6)

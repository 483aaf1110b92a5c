"""Codes as people type them, taking a side, and losing a seat."""

import pytest

from starledger import v1 as pb
from starledger.app.caller import code_digest
from starledger.client import StarledgerError, facts


@pytest.mark.parametrize(
    "typed",
    [
        "1o0k-8e11-abcd-2345",
        " LOOK BELL ABCD 2345.",
        "look\u2013bell\u2011abcd\u2014\u200b2345",
        "http://club.test:8080/#/join/look-bell-abcd-2345/",
        "(https://club.test/join/#/join/look-bell-abcd-2345?from=chat).",
        "Come along: <http://club.test/%23/join/look-bell-abcd-2345> at eight",
    ],
)
def test_a_code_is_known_however_it_is_typed_or_pasted(typed):
    assert code_digest(typed) == code_digest("look-bell-abcd-2345")
    assert code_digest(typed) != code_digest("look-bell-abcd-2346")


def test_a_player_takes_a_side_on_joining_or_later_and_is_on_none_until_then(server, host):
    game = host.create_game("Salvage", scenario="grave-yard")
    code = game.invite()
    server.client().join(code, "Ann", side="North")
    bea = server.client().join(code, "Bea", side="South")
    with pytest.raises(StarledgerError, match="two sides, North and South"):
        server.client().join(code, "Cy", side="West")
    cy = server.client().join(code, "Cy")
    bea.report(facts.launch("Bea", "Brand", 120))
    bea.report(facts.destroyed("Brand"))

    def sides():
        return [(each.rank, each.name, set(each.players)) for each in game.standings().sides]

    assert sides() == [(1, "North", {"Ann"}), (2, "South", {"Bea"})]
    cy.report(facts.join("Cy", side="south"))
    assert sides() == [(1, "North", {"Ann"}), (2, "South", {"Bea", "Cy"})]


def test_a_side_is_refused_where_it_would_mean_nothing(server, host):
    code = host.create_game("Club night").invite()
    with pytest.raises(StarledgerError, match="No side is chosen"):
        server.client().join(code, "Ann", side="North")


def test_a_shared_phone_is_told_of_the_one_seat_that_it_has_lost(server, host):
    game, phone = host.create_game("Club night"), server.client()
    phone.join(game.invite(), "Red")
    blue = phone.join(game.invite(), "Blue")
    server.client().join(game.invite(seat="Red"))
    assert blue.state().my_lost_access.startswith("You no longer hold Red's seat in")
    phone.join(game.invite(seat="Red"))
    assert not blue.state().my_lost_access


def test_whoever_loses_their_seat_is_told_so_and_a_stranger_is_told_nothing(server, host):
    game = host.create_game("Club night")
    red = server.client().join(game.invite(), "Red")
    assert not red.state().my_lost_access
    new_red = server.client().join(game.invite(seat="Red"))
    told = red.state().my_lost_access
    assert told.startswith("You no longer hold Red's seat")
    assert not new_red.state().my_lost_access

    def refusal(deed):
        with pytest.raises(StarledgerError) as caught:
            deed()
        return caught.value.reason, caught.value.message

    assert refusal(lambda: red.set_clock(2)) == ("NOT_ALLOWED", told)
    game.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
    assert refusal(red.undo) == ("GAME_NOT_FOUND", told)
    assert red.state().my_lost_access == told
    nothing = f'There is no game "{game.id}" here, or it is private.'
    assert refusal(server.client().game(game.id).state) == ("GAME_NOT_FOUND", nothing)

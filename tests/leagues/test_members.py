"""Who a game's players are, and keeping anybody else from claiming or spoiling a record."""

import pytest

from starledger import v1 as pb
from starledger.client import facts
from tests.support.leagues import correct, lines, played, points, renaming
from tests.support.table import refused


def with_ids(host, **ids):
    """The first wins, and so on down."""
    game = host.create_game("With ids")
    for place, (player, player_id) in enumerate(ids.items()):
        game.report(facts.join(player, player_id), confirmed=True)
        game.report(facts.adjust(player, 10 - place))
    game.end()
    return game


def test_a_strangers_game_under_the_same_names_counts_for_nothing(server, host, league):
    league.admit(played(host, Red=2, Blue=1).id)
    stranger = server.client()
    theirs = played(stranger, Blue=50, Red=1)
    with refused("NOT_FOUND", "no league"):
        stranger.league(league.id).admit(theirs.id)
    assert points(league) == {"Red": "10", "Blue": "1"}


def test_players_are_matched_by_name_then_id_then_former_name(host, league):
    league.admit(with_ids(host, Red="r1", Blue="b1", Gold="").id)
    league.rename_member("Gold", "Amber")
    receipt = league.admit(with_ids(host, Crimson="R1", gold="", BLUE="b2").id)
    assert points(league) == {"Red": "20", "Blue": "5", "Amber": "5"}
    assert list(receipt.warnings) == ['Crimson counts for Red, by the player id "R1".']


def test_giving_somebodys_id_does_not_take_their_place(host, league):
    league.admit(with_ids(host, Red="r1", Blue="").id)
    league.admit(with_ids(host, Green="r1", Red="").id)
    assert points(league) == {"Red": "11", "Green": "10", "Blue": "1"}
    (warning,) = league.admit(with_ids(host, Blue="r1", Green="").id).warnings
    assert warning == "Blue counts for Blue, but has Red's player id."


def test_a_near_miss_is_warned_of_and_a_merge_can_be_undone(host, league):
    assert not league.admit(played(host, Green=2, Greer=1).id).warnings  # They met.
    receipt = league.admit(played(host, Gren=5, Greer=1).id)
    assert list(receipt.warnings) == ["Gren is a new member. If that is Green, merge them."]
    league.merge("Gren", "Green")
    league.admit(played(host, Greer=9, Gren=3).id)
    assert points(league) == {"Green": "21", "Greer": "12"}
    league.unmerge("Gren")
    assert points(league) == {"Green": "10", "Gren": "11", "Greer": "12"}


def test_two_who_met_are_not_merged_even_through_a_third(host, league):
    game = played(host, Red=2, Blue=1)
    league.admit(game.id)
    league.void(game.id, "For now.")
    league.add_member("Navy")
    league.merge("Blue", "Navy")
    with refused("IMPOSSIBLE", f"both played in game {game.id}"):
        league.merge("Navy", "Red")
    with refused("IMPOSSIBLE", "cannot both be Navy"):
        league.admit(played(host, Blue=2, Navy=1).id)
    assert league.details().league.games == 1


def test_the_organiser_says_who_is_who_and_can_change_it(host, league):
    game = played(host, North=3, South=2, West=1)
    league.admit(game.id, players={"north": "Red", "South": None})
    assert points(league) == {"Red": "10", "West": "1"}
    league.match(game.id, {"South": "Red", "North": "Blue"})
    assert points(league) == {"Blue": "10", "Red": "4", "West": "1"}
    with refused("IMPOSSIBLE", "cannot both be Red"):
        league.match(game.id, {"West": "Red"})
    with refused("UNKNOWN_PLAYER", 'Did you mean "West"'):
        league.match(game.id, {"Wets": "Red"})
    with refused("IMPOSSIBLE", "stays a member"):
        league.remove_member("West")
    league.match(game.id, {"West": None})
    assert lines(league.table())[-1] == (0, "West", 0, 0, "0")
    league.remove_member("West")
    assert [row.name for row in league.table().members] == ["Blue", "Red"]
    assert league.verify().ok
    assert all(entry.text for entry in league.history())


def test_swapping_names_in_a_game_moves_no_result_until_the_organiser_does(host, league):
    game = played(host, Red=2, Blue=1)
    league.admit(game.id)
    for player, to in (("Red", "Spare"), ("Blue", "Red"), ("Spare", "Blue")):
        correct(game, renaming(player, to))
        assert points(league) == {"Red": "10", "Blue": "1"}
    (listed,) = league.games()
    assert listed.provisional
    assert listed.notices[0] == "Red has been renamed Blue in it, and still counts for Red."
    host.rebuild_projections()
    assert list(league.games()) == [listed]
    league.match(game.id, {"Blue": "Blue", "Red": "Red"})
    assert (points(league), league.table().provisional) == ({"Blue": "10", "Red": "1"}, False)


def test_a_later_player_is_a_guest_even_under_a_members_name(host, league):
    league.add_member("Gold")
    game = played(host, Red=2, Blue=1, end=False)
    league.admit(game.id)
    correct(game, renaming("Blue", "Navy"))
    for player, total in (("Gold", 9), ("Blue", 8)):
        game.report(facts.join(player), confirmed=True)
        game.report(facts.adjust(player, total))
    game.end()
    assert points(league) == {"Red": "3", "Blue": "1"}
    assert "Gold came into it later, and is a guest until matched." in next(league.games()).notices
    league.match(game.id, {"Blue": None})
    assert points(league) == {"Gold": "10", "Red": "3", "Blue": "1"}


def test_a_merge_inside_a_game_is_shown(host, league):
    game = played(host, Red=4, Blue=3, Gold=2)
    league.admit(game.id)
    correct(game, pb.Amendment(merge=pb.Renaming(player="Gold", to="Blue")))
    (listed,) = league.games()
    assert listed.provisional
    assert list(listed.notices) == [
        "Gold is no longer one of its players.",
        "Since its players were matched, Blue has gone from 2nd to 1st and Red has gone from "
        "1st to 2nd.",
    ]


def test_a_bot_is_no_member(host, league):
    game = host.create_game("Practice", refereed=True)
    host.join(game.invite(), "Red")
    game.seat_bot("Robot")
    league.admit(game.id)
    assert [each.name for each in league.details().members] == ["Red"]
    assert {x.result.name: x.result.bot for x in next(league.games()).players} == {
        "Red": False,
        "Robot": True,
    }


def test_a_former_name_that_two_have_had_matches_neither(host, league):
    for now in ("Crimson", "Scarlet"):
        league.add_member("Red")
        league.rename_member("Red", now)
    with refused("IMPOSSIBLE", "Crimson and Scarlet were each once called"):
        league.admit(played(host, Red=2, Blue=1).id)
    assert league.details().league.members == 2  # Blue was not half added.


@pytest.mark.parametrize(
    ("method", "arguments", "reason", "words"),
    [
        ("add_member", ["red"], "IMPOSSIBLE", "a member already"),
        ("add_member", [" "], "BAD_VALUE", "missing"),
        ("add_member", ["x" * 101], "OVER_LIMIT", "100"),
        ("rename_member", ["Red", "blue"], "IMPOSSIBLE", "merge them"),
        ("rename_member", ["Redd", "Pink"], "NOT_FOUND", 'Did you mean "Red"'),
        ("merge", ["Red", "red"], "IMPOSSIBLE", "already"),
        ("unmerge", ["Red"], "NOT_FOUND", "has been merged"),
        ("void", ["nosuchgame", "Why."], "NOT_FOUND", "has not admitted"),
        ("admit", ["nosuchgame"], "GAME_NOT_FOUND", "no game"),
        ("table", ["Spring"], "NOT_FOUND", "no season"),
        (
            "submit",
            [pb.LeagueCommand.FromString(b"\x12\x01A\xf8\x07\x01")],
            "BAD_VALUE",
            "not know",
        ),
        ("submit", [pb.LeagueCommand()], "BAD_VALUE", "missing"),
        ("submit", [pb.LeagueCommand(restore=True)], "BAD_VALUE", "by the server"),
        ("submit", [pb.LeagueCommand(accept={"code": 1})], "BAD_VALUE", "JoinLeague"),
    ],
)
def test_bad_input_is_refused_and_stores_nothing(league, method, arguments, reason, words):
    league.add_member("Red")
    head = league.add_member("Blue").signed_head
    with refused(reason, words):
        getattr(league, method)(*arguments)
    assert league.details().signed_head == head


def test_a_short_name_without_its_accent_is_queried(league):
    league.add_member("Zoë")
    assert "If that is Zoë, merge them" in league.add_member("Zoe").warnings[0]

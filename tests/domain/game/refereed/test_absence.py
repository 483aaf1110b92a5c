"""Players who miss their deadlines."""

import pytest

from starledger import v1 as pb
from starledger.domain.game.narration.situation import Situation
from starledger.scenarios import scenario_of
from tests.support.deadlines import HOUR, Timed
from tests.support.plans import PlannedArena, by_post


@pytest.fixture
def without_red():
    game = Timed(pacing=pb.PACING_WINDOWS)
    game.miss("Red")
    game.miss("Red")
    return game


def test_only_deadlines_missed_in_a_row_make_a_seat_away():
    game = Timed(pacing=pb.PACING_WINDOWS)
    for late in ("Red", "Blue", "Red"):
        game.miss(late)
    assert game.away == []
    game.miss("Red")
    assert game.away == ["Red"]


def test_play_does_not_wait_for_a_seat_that_is_away_until_it_sends_something(without_red):
    game = without_red
    while game.now < (2, 5):
        assert game.waiting_for == ["Blue", "Gold"]
        game.go()
    game.answer("Red")
    game.go()
    assert (game.away, game.waiting_for) == ([], ["Blue", "Red", "Gold"])
    assert game.verifies()


def test_a_seat_that_is_away_is_told_what_brings_it_back_which_talk_does_not(without_red):
    game = without_red
    game.send("Red", talk=pb.Talk(text="Back soon."))
    due = Situation(game.game, scenario_of(game.game), "Red").due(pb.GameSummary(), [])
    assert due[-1].text.endswith("An order, a plan or a pass brings you back.")
    game.send("Red", file_plan=pb.Plan(text="straight"))
    assert game.away == []


def test_with_everybody_away_a_game_takes_a_deadline_for_each_turn():
    game = Timed(pacing=pb.PACING_WINDOWS, patience=1)
    game.miss("Blue", "Red", "Gold")
    assert (game.now.turn, game.question) == (2, pb.QUESTION_ENERGY)
    assert game.waiting_for == game.away == ["Blue", "Red", "Gold"]


def send_away(battle, seat):
    """It misses its deadlines, while the others answer."""
    while not (play := battle.game.play).seats[seat].away:
        if other := next((each for each in play.waiting_for if each != seat), None):
            battle.send(other, order=pb.Order(prompt=play.wait.prompt))
        else:
            battle.miss_the_deadline()


def test_nobody_waits_while_a_seat_that_is_away_gets_a_new_ship():
    arena = by_post(kind=PlannedArena, deadline=HOUR)
    send_away(arena, "Red")
    arena.override("Brand", remove=pb.REMOVAL_DESTROYED)
    arena.send("Blue", pass_until=pb.Pass())
    assert (arena.now.turn, arena.question) == (2, pb.QUESTION_ENERGY)
    assert (arena.game.play.waiting_for, len(arena.fleet("Red"))) == (["Blue"], 1)


def test_nobody_waits_in_a_live_game_while_the_ship_of_a_seat_that_is_away_nears_the_edge():
    battle = by_post(pacing=pb.PACING_LIVE, deadline=HOUR)
    battle.allocate(Brand={"speed": 16})
    send_away(battle, "Red")
    battle.override("Brand", hex="2003", facing="A")
    battle.send("Blue", pass_until=pb.Pass())
    assert battle.game.ended or battle.game.play.waiting_for == ["Blue"]
    assert battle.now > (1, 8)


def test_a_seat_that_is_away_cannot_keep_the_others_from_ending(without_red):
    for seat in ("Blue", "Gold"):
        without_red.send(seat, agree=pb.Agree())
    assert without_red.game.ended


def test_the_game_ends_when_the_last_who_had_not_agreed_goes_away():
    game = Timed(pacing=pb.PACING_WINDOWS, patience=1)
    for seat in ("Blue", "Gold"):
        game.send(seat, agree=pb.Agree())
    game.miss("Red")
    assert game.ending == "Everybody has had enough."
    assert game.verifies()


def test_the_referee_hands_an_absent_players_seat_to_a_substitute(without_red):
    game = without_red
    game.rule(invite=pb.Invite(role=pb.ROLE_SEAT, seat="Red"))
    accept = pb.Command(accept=pb.Accept(invitation=game.game.events))
    old, game.grants["Red"] = game.grants["Red"], game.local._write(pb.Actor(), accept).actor.grant
    assert old.id not in game.game.grants
    game.go()
    game.miss("Red")
    assert (game.away, game.waiting_for) == ([], ["Blue", "Red", "Gold"])
    assert game.verifies()


def test_the_referee_hands_it_to_a_bot_which_is_never_away(without_red):
    game = without_red
    game.rule(seat_bot=pb.SeatBot(seat="Red"))
    game.go()
    for _ in range(3):
        game.miss("Red")
    assert (game.away, game.waiting_for) == ([], ["Blue", "Red", "Gold"])

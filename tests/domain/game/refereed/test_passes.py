import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, design
from tests.support.table import refused


def duel():
    battle = Skirmish().place("Red", "Anvil", design("phaser-1", "rack-a"), "1005", "D")
    return battle.place("Blue", "Bolt", design("phaser-1"), "1011", "A").start()


def test_when_everybody_passes_the_game_runs_on_to_the_next_energy_form():
    battle = duel()
    battle.allocate(Anvil={"speed": 4})
    battle.send("Red", pass_until=pb.Pass(until=pb.GameTime(turn=9, impulse=1)))
    battle.send("Blue", pass_until=pb.Pass())
    assert (battle.now, battle.question) == ((2, 1), pb.QUESTION_ENERGY)
    assert (battle["Anvil"].helm.hex, battle.game.play.waiting_for) == ("1009", ["Red", "Blue"])
    assert [seat.passing for seat in battle.game.play.seats.values()] == [True, False]


@pytest.mark.parametrize(
    ("condition", "wakes_at", "cause"),
    [
        ({"until": pb.GameTime(impulse=7)}, (1, 7), "it is 1.7"),
        # Speed 8 moves on every fourth impulse.
        ({"range": 3}, (1, 12), "Anvil is at range 3 from Bolt"),
    ],
)
def test_a_pass_ends_at_its_time_or_range(condition, wakes_at, cause):
    battle = duel()
    battle.allocate(Anvil={"speed": 8})
    battle.send("Blue", pass_until=pb.Pass(**condition))
    battle.send("Red", pass_until=pb.Pass())
    assert (battle.now, battle.game.play.waiting_for) == (wakes_at, ["Blue"])
    assert f"{battle.now} The pass is over: {cause}." in battle.lines()


@pytest.mark.parametrize(
    ("condition", "wakes_at"),
    # A speed-20 drone launched on impulse 1 moves on 2, 4, 5, 7, 8 and 10.
    [({"launch": True}, (1, 1)), ({"seeker_range": 2}, (1, 7)), ({"damage": True}, (1, 10))],
)
def test_a_pass_ends_at_a_launch_a_near_drone_or_a_hit(condition, wakes_at):
    battle = duel()
    battle.allocate()
    battle.send("Blue", pass_until=pb.Pass(**condition))
    battle.launch("Anvil", "rack1", "Bolt", go=False)
    battle.send("Red", pass_until=pb.Pass())
    assert (battle.now, battle.game.play.waiting_for) == (wakes_at, ["Blue"])


def test_a_pass_can_leave_some_questions_open_and_be_cancelled():
    battle = duel()
    battle.allocate()
    battle.send("Red", pass_until=pb.Pass(still_ask=[pb.QUESTION_FIRE]))
    battle.send("Blue", pass_until=pb.Pass())
    for impulse in (1, 2):
        assert (battle.now, battle.question) == ((1, impulse), pb.QUESTION_FIRE)
        assert battle.game.play.waiting_for == ["Red"]
        battle.go()
    battle.send("Blue", pass_until=pb.Pass(cancel=True))
    battle.go()
    assert battle.game.play.waiting_for == ["Blue"]


def test_a_passing_player_can_still_answer_while_somebody_else_is_asked():
    battle = duel()
    battle.allocate()
    battle.send("Blue", pass_until=pb.Pass())
    battle.wait_for(pb.QUESTION_FIRE)
    battle.fire("Bolt", "ph1", "Anvil")
    assert [each.ship for each in battle.events("fired")] == ["Bolt"]


def test_a_pass_does_not_fly_a_ship_off_the_map():
    battle = duel()
    battle.allocate(Bolt={"speed": 16})
    for seat in ("Red", "Blue"):
        battle.send(seat, pass_until=pb.Pass())
    assert (battle.question, battle.game.play.waiting_for) == (pb.QUESTION_MOVE, ["Blue"])
    assert battle["Bolt"].helm.hex == "1009"  # With turn mode 4, it needs 9 hexes to turn back.


@pytest.mark.parametrize(
    ("passing", "reason", "saying"),
    [
        (pb.Pass(range=6), "IMPOSSIBLE", "would end at once: Bolt is at range 6"),
        (pb.Pass(until=pb.GameTime(turn=1, impulse=1)), "IMPOSSIBLE", "must be until later"),
        (pb.Pass(until=pb.GameTime(impulse=33)), "BAD_VALUE", "1 to 32"),
        (pb.Pass(range=-1), "BAD_VALUE", "from 0"),
        (pb.Pass(still_ask=[99]), "BAD_VALUE", "not a question"),
        (pb.Pass(cancel=True), "IMPOSSIBLE", "not passing"),
    ],
)
def test_a_pass_that_makes_no_sense_is_refused(passing, reason, saying):
    with refused(reason, saying):
        duel().send("Red", pass_until=passing)


def test_a_pass_that_ends_for_damage_ends_when_a_ship_is_lost_outright():
    battle = Skirmish().place("Red", "Anvil", design("phaser-1"), "1005", "D")
    battle.place("Blue", "Bolt", design(), "1011").place("Blue", "Spare", design(), "3011")
    battle.start().allocate()
    battle.send("Blue", pass_until=pb.Pass(damage=True))
    battle.override("Bolt", damage=500, shield=1)
    assert battle.woken == ["Bolt has been lost"]

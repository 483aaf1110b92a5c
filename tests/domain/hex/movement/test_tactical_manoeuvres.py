import pytest

from starledger import v1 as pb
from tests.support.battle import design, under_way
from tests.support.refereed import illegal


def turns_at_every_chance(battle):
    """The impulses of turn 1 on which Anvil could turn, and did."""
    made = []
    while battle.now.turn == 1:
        if battle.question == pb.QUESTION_TAC and len(battle.asked("Blue").hex.moves) > 1:
            made.append(battle.now.impulse)
            battle.tac("Anvil", pb.STEER_RIGHT)
        else:
            battle.go()
    return made


def test_a_tactical_manoeuvre_turns_a_stopped_ship_one_hexside():
    battle = under_way(design(move_cost="2/3"), warp_tacs=3, impulse_tac=True)
    assert battle.spent("Anvil")["tactical manoeuvres"] == str(2 + 1)
    battle.tac("Anvil", pb.STEER_LEFT)
    assert battle.where("Anvil") == ("2020", "F")
    assert battle.events("move") == [pb.Move(ship="Anvil", hex="2020", facing="F")]


@pytest.mark.parametrize(
    ("form", "impulses"),
    [
        ({"warp_tacs": 4}, [2, 8, 16, 24]),
        ({"warp_tacs": 2, "impulse_tac": True}, [2, 3, 8]),
        ({"impulse_tac": True}, [2]),
        ({"battery": "2", "reserve_warp": "2"}, [2, 8, 32]),
        ({}, [32]),
    ],
)
def test_warp_manoeuvres_are_earned_and_a_ship_that_paid_nothing_has_a_free_one(form, impulses):
    assert turns_at_every_chance(under_way(**form)) == impulses


def test_only_one_warp_manoeuvre_can_be_saved_up():
    battle = under_way(warp_tacs=4)
    battle.run_to(1, 17)
    battle.tac("Anvil", pb.STEER_LEFT)
    with illegal("tac", "earned on impulses 2, 8, 16 and 24"):
        battle.tac("Anvil", pb.STEER_LEFT)


@pytest.mark.parametrize(
    ("form", "saying"),
    [({"speed": 1, "warp_tacs": 1}, "made at speed 0"), ({"warp_tacs": 5}, "can make 4 warp")],
)
def test_up_to_four_warp_manoeuvres_are_bought_and_only_at_speed_zero(form, saying):
    with illegal("tac", saying):
        under_way(**form)


def test_a_tactical_manoeuvre_is_not_a_sideslip():
    with illegal("tac", "one hexside, left or right"):
        under_way(warp_tacs=1).tac("Anvil", pb.STEER_SLIP_LEFT)

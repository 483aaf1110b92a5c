import pytest

from starledger import v1 as pb
from tests.support.battle import design, under_way
from tests.support.refereed import illegal


def test_reversing_costs_braking_for_last_turns_speed():
    battle = under_way(design(move_cost="1/2"), speed=8)
    battle.allocate(Anvil={"speed": 6, "reverse": True})
    assert (battle.spent("Anvil")["braking"], battle.spent("Anvil")["movement"]) == ("4", "3")
    battle.run_to(3)
    assert battle.where("Anvil") == ("2018", "A")


def test_a_ship_that_reverses_accelerates_from_zero():
    battle = under_way(speed=12)
    with illegal("acceleration", "From speed 0, Anvil can reach 10"):
        battle.allocate(Anvil={"speed": 11, "reverse": True})


def test_a_ship_that_is_in_reverse_brakes_only_to_go_forward_again():
    battle = under_way()
    battle.allocate(Anvil={"speed": 3, "reverse": True})
    assert "braking" not in battle.spent("Anvil")
    battle.allocate(Anvil={"speed": 4, "reverse": True})
    assert "braking" not in battle.spent("Anvil")
    battle.allocate(Anvil={"speed": 1})
    assert battle.spent("Anvil")["braking"] == "4"


def test_a_reversal_restarts_the_turn_mode_count():
    battle = under_way(speed=8)
    battle.allocate(Anvil={"speed": 8, "reverse": True})
    battle.move("Anvil")
    with illegal("turn-mode", "turn mode is 2, and it has flown 1 straight"):
        battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil")
    battle.move("Anvil", pb.STEER_RIGHT)
    assert battle.where("Anvil") == ("1915", "B")


@pytest.mark.parametrize(("roll", "speed", "breakdowns"), [(3, 0, 1), (4, 5, 0)])
def test_unpaid_braking_risks_a_breakdown(roll, speed, breakdowns):
    battle = under_way(speed=8)
    battle.run_to(2)
    battle.set_dice(roll)
    battle.allocate(Anvil={"speed": 5, "reverse": True, "braking_shortfall": 3})
    assert battle.spent("Anvil")["braking"] == "5"
    assert (battle["Anvil"].helm.speed, len(battle.events("broke_down"))) == (speed, breakdowns)


def test_only_braking_that_is_owed_can_go_unpaid():
    battle = under_way(speed=2)
    with illegal("reverse", "0 to 2 can go unpaid"):
        battle.allocate(Anvil={"speed": 5, "reverse": True, "braking_shortfall": 3})

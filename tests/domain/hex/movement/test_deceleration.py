import pytest

from tests.support.battle import design, face_off, under_way
from tests.support.refereed import illegal


def decelerated(*shields, impulse=6, **form):
    battle = under_way(speed=16, **form)
    battle.run_to(1, impulse)
    battle.decelerate("Anvil", *shields)
    return battle


def test_a_ship_halts_after_moving_two_impulses_later():
    battle = decelerated()
    battle.run_to(1, 8)
    assert battle["Anvil"].helm.speed == 16
    battle.run_to(2)
    assert (battle.where("Anvil"), battle["Anvil"].helm.speed) == (("2016", "A"), 0)


@pytest.mark.parametrize(
    ("shields", "specific", "general"),
    [((1,), [6, 0, 0, 0, 0, 0], 0), ((3, 4, 5), [0, 0, 2, 2, 2, 0], 0), ((), [0] * 6, 3)],
)
def test_half_the_unspent_movement_energy_becomes_reinforcement(shields, specific, general):
    battle = decelerated(*shields, hets=1)
    battle.run_to(1, 9)
    assert (battle["Anvil"].stores.specific, battle["Anvil"].stores.general) == (specific, general)


def test_the_energy_goes_to_the_front_shields_or_the_rear_ones():
    with illegal("emergency-deceleration", "shields 6, 1 and 2, or to some of 3, 4 and 5"):
        decelerated(2, 3)


def test_a_ship_that_is_stopped_cannot_decelerate():
    battle = face_off(design("rack-a"))
    battle.allocate()
    with illegal("emergency-deceleration", "Anvil is not moving."):
        battle.decelerate("Anvil")


def test_the_ship_is_held_for_sixteen_impulses_even_into_the_next_turn():
    battle = decelerated(impulse=22)
    with illegal("emergency-deceleration", "cannot move until 2.9. Plot speed 0"):
        battle.allocate(Anvil={"speed": 8})
    battle.allocate(Anvil={"speed_changes": [{"impulse": 9, "speed": 8}]})
    battle.run_to(3)
    assert battle.where("Anvil") == ("2002", "A")


def test_a_deceleration_announced_on_the_last_impulse_comes_in_the_next_turn():
    battle = decelerated(impulse=32)
    battle.allocate(Anvil={"speed": 16})
    battle.run_to(2, 3)
    assert (battle.where("Anvil"), battle["Anvil"].helm.speed) == (("2003", "A"), 0)

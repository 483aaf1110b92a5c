import pytest

from tests.support.battle import under_way
from tests.support.refereed import illegal


def plot(speed, *changes):
    """Each change is its impulse and the new speed."""
    return {"speed": speed, "speed_changes": [{"impulse": i, "speed": s} for i, s in changes]}


def test_a_ship_pays_for_the_hexes_that_its_plot_moves():
    battle = under_way(**plot(8, (17, 16)))
    assert battle.spent("Anvil")["movement"] == str(4 + 8)
    battle.run_to(2)
    assert battle.where("Anvil") == ("2008", "A")


def test_a_change_of_speed_is_announced_one_impulse_ahead():
    battle = under_way(**plot(8, (12, 16)))
    battle.run_to(1, 11)
    assert not battle.events("speed_announced")
    battle.go()
    battle.go()
    assert battle.now.impulse == 11
    assert (battle.events("speed_announced")[0].speed, battle["Anvil"].helm.speed) == (16, 8)
    battle.run_to(1, 12)
    assert battle["Anvil"].helm.speed == 16


def test_four_changes_fit_in_a_turn():
    battle = under_way(**plot(8, (4, 9), (12, 8), (20, 9), (28, 8)))
    battle.run_to(2)
    assert [each.speed for each in battle.events("speed_changed")] == [9, 8, 9, 8]


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ([(3, 9)], "on impulses 4 to 28"),
        ([(29, 9)], "on impulses 4 to 28"),
        ([(10, 9), (17, 8)], "at least 8 apart, so not on 17"),
        ([(10, 8)], "at speed 8 already"),
        ([(4, 9), (12, 8), (20, 9), (28, 8), (32, 9)], "may change speed 4 times"),
    ],
)
def test_changes_come_on_impulses_4_to_28_and_eight_apart(changes, saying):
    with illegal("speed-changes", saying):
        under_way(**plot(8, *changes))


@pytest.mark.parametrize(("old", "slowest"), [(20, 10), (15, 7), (8, 4), (6, 2)])
def test_a_cut_is_at_most_half_the_speed_or_four(old, slowest):
    with illegal("speed-changes", f"can slow from {old} to {slowest}"):
        under_way(**plot(old, (4, slowest - 1)))
    battle = under_way(**plot(old, (4, slowest)))
    battle.run_to(1, 4)
    assert battle["Anvil"].helm.speed == slowest


def test_acceleration_counts_from_the_lowest_speed_of_the_last_32_impulses():
    battle = under_way(**plot(4, (12, 14)))
    with illegal("acceleration", "From speed 4, Anvil can reach 14"):
        battle.allocate(Anvil=plot(15))
    with illegal("acceleration", "From speed 4, Anvil can reach 14"):
        battle.allocate(Anvil=plot(14, (11, 28)))
    battle.allocate(Anvil=plot(14, (12, 28)))
    battle.run_to(2, 12)
    assert battle["Anvil"].helm.speed == 28

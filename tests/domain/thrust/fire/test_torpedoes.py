import pytest

from tests.support.yard import design, duel, hulk


@pytest.mark.parametrize(
    ("distance", "needs"), [(6, 2), (6.01, 3), (12, 3), (18, 4), (24, 5), (24.01, 6), (30, 6)]
)
def test_the_roll_that_a_pulse_torpedo_needs(distance, needs):
    yard = duel(design("torpedo", "torpedo", "firecon"), hulk(), distance)
    yard.fire("Anvil", "torpedo-1 torpedo-2", "Brand", dice=[needs - 1, needs, 3])
    assert yard.scored == [0, 3]


def test_a_pulse_torpedo_reaches_thirty():
    yard = duel(design("torpedo", "beam 3", "firecon"), distance=30.01)
    with yard.refuses("range", "reaches 30"):
        yard.fire("Anvil", "torpedo-1", "Brand")


@pytest.mark.parametrize(
    ("armour", "damage", "marked"), [(9, 5, (3, 2)), (9, 6, (3, 3)), (9, 1, (1, 0)), (1, 5, (1, 4))]
)
def test_a_torpedo_ignores_screens_and_puts_the_larger_half_on_armour(armour, damage, marked):
    yard = duel(design("torpedo", "firecon"), hulk("screen", "screen", armour=armour))
    yard.fire("Anvil", "torpedo-1", "Brand", dice=[6, damage, 6])
    assert yard.marked("Brand") == marked

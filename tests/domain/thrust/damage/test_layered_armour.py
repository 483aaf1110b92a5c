import pytest

from tests.support.yard import design, duel, hulk


def shot(weapon, layers, dice, **rulings):
    """The boxes lost from each layer, the innermost first, and from the hull."""
    yard = duel(design(weapon, "firecon"), hulk(armour_layers=layers), **rulings)
    yard.fire("Anvil", f"{weapon.split()[0]}-1", "Brand", dice=dice)
    condition = yard["Brand"].condition
    assert condition.armour == sum(condition.armour_layers)
    return condition.armour_layers, condition.hull


@pytest.mark.parametrize(
    ("layers", "lost"), [([5, 5], ([0, 4], 0)), ([5, 1], ([3, 1], 0)), ([2, 1], ([2, 1], 1))]
)
def test_damage_takes_the_outermost_layer_and_works_inward(layers, lost):
    assert shot("beam 4", layers, [4, 4, 5, 5]) == lost


def test_each_reroll_starts_a_layer_further_in():
    assert shot("beam 1", [5, 5, 5], [6, 6, 6, 4]) == ([2, 2, 2], 1)
    assert shot("beam 1", [5, 1, 5], [6, 6, 1]) == ([1, 1, 2], 0)


def test_a_torpedo_is_split_between_the_two_outermost_layers():
    assert shot("torpedo", [5, 5, 5], [6, 5]) == ([0, 2, 3], 0)
    assert shot("torpedo", [2, 1], [6, 6]) == ([2, 1], 3)
    assert shot("beam 4", [5, 5], [4, 4, 4, 1], armour="half") == ([1, 2], 0)


def test_a_k_gun_leaves_a_point_on_each_layer_that_has_boxes():
    assert shot("k-gun 5", [3, 0, 3, 3], [6, 6]) == ([1, 0, 1, 1], 2)
    assert shot("k-gun 2", [3, 3, 3], [6, 6]) == ([0, 1, 1], 0)
    assert shot("mkp", [3, 1], [6]) == ([2, 1], 5)


def test_a_layer_that_is_gone_no_longer_counts():
    yard = duel(design("beam 1", "firecon"), hulk(armour_layers=[5, 2]))
    yard.override("Brand", damage=2)
    yard.fire("Anvil", "beam-1", "Brand", dice=[6, 4])
    assert yard.marked("Brand") == (4, 1)

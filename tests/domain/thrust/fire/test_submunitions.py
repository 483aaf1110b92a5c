import pytest

from tests.support.yard import design, duel, hulk

PACK = design("submunition", "beam 2", "firecon")


@pytest.mark.parametrize(("distance", "dice"), [(6, 3), (6.01, 2), (12, 2), (18, 1)])
def test_a_pack_rolls_three_two_or_one_dice_and_ignores_screens(distance, dice):
    yard = duel(PACK, hulk("screen", "screen"), distance)
    yard.fire("Anvil", "submunition-1", "Brand", dice=[4] * 4)
    assert yard.scored == [dice]


def test_a_pack_meets_armour_and_rerolls_as_a_beam_does():
    yard = duel(PACK, hulk(armour=9), distance=18)
    yard.fire("Anvil", "submunition-1", "Brand", dice=[6, 5])
    assert yard.marked("Brand") == (2, 1)


def test_a_pack_fires_once_in_a_game_and_reaches_eighteen():
    yard = duel(PACK, hulk(), distance=18.01)
    with yard.refuses("range", "reaches 18"):
        yard.fire("Anvil", "submunition-1", "Brand")
    yard.put("Brand", (0, -10))
    yard.fire("Anvil", "submunition-1", "Brand", dice=[1, 1])
    with yard.refuses("orders", "not a weapon that Anvil can fire now"):
        yard.fire("Anvil", "submunition-1", "Brand")

import pytest

from tests.support.yard import design, duel, hulk


def shot(beam, dice, target=None, distance=10, **rulings):
    """What Brand loses, as (armour, hull)."""
    yard = duel(design(beam, "firecon"), target or hulk(), distance, **rulings)
    yard.fire("Anvil", "beam-1", "Brand", dice)
    return yard.marked("Brand")


@pytest.mark.parametrize(
    ("rating", "distance", "dice"),
    [
        (1, 12, 1),
        (2, 12, 2),
        (2, 12.01, 1),
        (2, 24, 1),
        (3, 1, 3),
        (3, 24, 2),
        (3, 36, 1),
        (4, 37, 1),
    ],
)
def test_a_beam_rolls_a_die_fewer_for_each_twelve_units(rating, distance, dice):
    assert shot(f"beam {rating}", [4] * 5, distance=distance) == (0, dice)


def test_a_target_out_of_range_is_refused():
    yard = duel(design("beam 1", "beam 2", "firecon"), distance=12.01)
    with yard.refuses("range", "Brand is 12.01 MU away, and beam-1 reaches 12"):
        yard.fire("Anvil", "beam-1", "Brand")


def test_a_host_can_put_a_band_limit_in_the_further_band():
    further = {"band-limit": "further"}
    ranges = (11.99, 12, 24)
    assert [shot("beam 2", [4, 4], distance=each, **further)[1] for each in ranges] == [2, 1, 1]


@pytest.mark.parametrize(
    ("generators", "damage"),
    [
        (0, [0, 0, 0, 1, 1, 2]),
        (1, [0, 0, 0, 0, 1, 2]),
        (2, [0, 0, 0, 0, 1, 1]),
        (3, [0, 0, 0, 0, 1, 1]),
    ],
)
def test_the_beam_table_for_each_level_of_screen(generators, damage):
    yard = duel(design(*["beam 1"] * 6, "firecon"), hulk(*["screen"] * generators))
    beams = " ".join(f"beam-{number}" for number in range(1, 7))
    yard.fire("Anvil", beams, "Brand", dice=[1, 2, 3, 4, 5, 6, 1])
    assert yard.scored == damage


def test_a_third_screen_generator_is_a_spare():
    screens = ["screen"] * 3
    assert shot("beam 1", [6, 1], hulk(*screens, damaged=["screen-1"])) == (0, 1)
    assert shot("beam 1", [6, 1], hulk(*screens, damaged=["screen-1", "screen-3"])) == (0, 2)


def test_every_six_earns_a_die_that_passes_screens_and_armour():
    target = hulk("screen", "screen", armour=10)
    assert shot("beam 1", [6, 6, 6, 4], target) == (1, 2 + 2 + 1)
    assert shot("beam 2", [6, 6, 4, 3], target) == (2, 1)


def test_a_host_can_do_without_rerolls():
    assert shot("beam 1", [6, 6], rerolls="no") == (0, 2)


def test_armour_takes_a_beams_damage_while_it_lasts():
    assert shot("beam 3", [4, 4, 5], hulk(armour=5)) == (3, 0)
    assert shot("beam 3", [4, 4, 5], hulk(armour=1)) == (1, 2)


def test_a_host_can_let_armour_take_only_half():
    assert shot("beam 3", [4, 4, 5], hulk(armour=5), armour="half") == (2, 1)

import pytest

from starledger.domain.thrust.ships.design import crew_marks, hull_rows
from tests.support.yard import design, duel, volley

SIX_PDS = design(*["pds"] * 6, thrust=0)
SAFE = [1] * 9


def hit(yard, damage, dice=SAFE):
    """The dice are for its systems in order, its drive, and its bridge, life support and core."""
    yard.dice.clear()
    yard.set_dice(*dice)
    yard.override("Brand", damage=damage)


def checks(yard):
    return [each.amount for each in yard.events("threshold_checked")]


@pytest.mark.parametrize(
    ("hull", "rows"),
    [
        (12, [3, 3, 3, 3]),
        (14, [4, 4, 3, 3]),
        (2, [1, 1, 0, 0]),
        (7, [3, 2, 2]),
        (8, [2, 2, 1, 1, 1, 1]),
    ],
)
def test_hull_rows_are_as_equal_as_may_be_with_the_longer_first(hull, rows):
    assert hull_rows(design(hull=hull, rows=len(rows))) == rows


def test_a_check_comes_as_each_row_is_completed_and_the_last_box_destroys():
    yard, seen = duel(brand=design(hull=6, armour=2)), []
    for _ in range(7):
        hit(yard, 1)
        seen.append(len(checks(yard)))
    assert seen == [0, 0, 0, 1, 1, 2, 3]
    hit(yard, 1)
    assert ("Brand" in yard, checks(yard)) == (False, [1, 2, 3])


@pytest.mark.parametrize(
    ("before", "damage", "lost_on"),
    [(0, 3, 6), (3, 3, 5), (6, 3, 4), (0, 6, 4), (3, 6, 3), (0, 9, 2)],
)
def test_systems_are_lost_more_easily_for_each_row_and_each_extra_row(before, damage, lost_on):
    yard = duel(brand=SIX_PDS)
    for _ in range(before // 3):
        hit(yard, 3)
    hit(yard, damage, [1, 2, 3, 4, 5, 6, 1, 1, 1])
    assert yard.lost("Brand") == [f"pds-{face}" for face in range(lost_on, 7)]


def test_all_of_one_ships_fire_at_a_target_is_one_attack():
    yard = duel(design("beam 3", "beam 3", "firecon"), SIX_PDS)
    volleys = volley("beam-1", "Brand"), volley("beam-2", "Brand")
    yard.broadside("Anvil", *volleys, dice=[4] * 6 + SAFE)
    assert checks(yard) == [2]


def test_only_working_systems_are_checked():
    yard = duel(brand=design("pds", "screen", "ftl", "hold 2", damaged=["pds-1"]))
    hit(yard, 3, [1, 6, 6, 1])
    assert yard.lost("Brand") == ["pds-1", "ftl-1", "hold-1"]


@pytest.mark.parametrize(("thrust", "left"), [(6, [3, 0]), (5, [2, 0]), (1, [0, 0])])
def test_a_drive_is_halved_by_its_first_failure_and_dead_after_its_second(thrust, left):
    yard = duel(brand=design(thrust=thrust), **{"core-systems": "no"})
    for expected in left:
        hit(yard, 3, [6])
        assert yard["Brand"].thrust() == expected


@pytest.mark.parametrize(
    ("mass", "merchant", "hull", "marks"),
    [
        (20, False, 6, [6]),
        (41, False, 10, [4, 8, 10]),
        (100, False, 6, [2, 4, 6, 6, 6]),
        (80, True, 8, [4, 8]),
        (120, True, 12, [4, 8, 12]),
    ],
)
def test_crew_factors_are_spread_along_the_hull(mass, merchant, hull, marks):
    assert crew_marks(design(mass=mass, merchant=merchant, hull=hull)) == marks


def test_a_crew_factor_dies_with_its_box():
    yard = duel(brand=design(marines=1), **{"boarding-factors": "1"})
    hit(yard, 5)
    assert yard["Brand"].parties == {"North": 3}
    hit(yard, 1)
    assert yard["Brand"].parties == {"North": 2}

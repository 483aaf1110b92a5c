import pytest

from tests.support.yard import alongside, boarded, design, duel

WRECK = design(points=321)


def test_a_prize_flown_over_its_holders_edge_earns_its_full_points_however_damaged():
    yard, prize = boarded(sheet=WRECK)
    yard.override(prize, damage=2)
    yard.run_to(4)
    for move in ("P1+1", "P2+2", "+4", "+4"):
        yard.plot(prize, move)
    assert (yard.where(prize)[2:], yard.awards) == ((6, 11), [])
    yard.plot(prize)
    assert (prize in yard, yard.awards) == (False, [("South", "prize", 321)])


@pytest.mark.parametrize(
    ("y", "course", "is_left", "awards"),
    [(-20, 6, True, []), (-20.01, 6, False, [("South", "prize", 321)]), (20.01, 12, False, [])],
)
def test_a_prize_scores_only_past_its_holders_own_edge_even_adrift(y, course, is_left, awards):
    yard, prize = boarded(sheet=WRECK)
    yard.put(prize, (0, y), course, 4)
    yard.next_turn()
    assert (prize in yard, yard.awards) == (is_left, awards)


def test_a_derelict_that_drifts_off_is_nobodys():
    yard, derelict = alongside()
    yard.put(derelict, (0, -23), 6, 4)
    yard.next_turn()
    assert (derelict in yard, yard.awards) == (False, [])


def test_privateers_leave_by_either_edge_at_no_cost():
    for y, course in ((-23, 6), (23, 12)):
        yard = duel()
        yard.put("Anvil", (0, y), course, 4)
        yard.next_turn()
        assert ("Anvil" in yard, yard.awards, yard.game.ended) == (False, [], False)


def test_a_ship_that_is_over_an_edge_at_its_midpoint_has_left():
    yard = duel(design(thrust=6, advanced_drive=True))
    yard.put("Anvil", (0, -23), 7, 8)
    yard.plot("Anvil", "S3")  # South by 2 on course 8, and back by 2 on course 10.
    assert "Anvil" not in yard


def test_a_cloaked_prize_gets_home_too():
    yard, prize = boarded(sheet=design("cloak"))
    yard.run_to(8)
    yard.put(prize, (0, -15), 6, 5)
    yard.plot(prize, cloak=9)
    yard.run_to(10)
    assert yard.awards == [("South", "prize", 100)]


def test_the_map_floats_east_and_west():
    yard, derelict = alongside()
    yard.put(derelict, (0, 0), 9, 8)
    yard.put("Anvil", (0, 5), 3, 100)
    yard.run_to(11)
    assert (yard.where(derelict)[0], yard.where("Anvil")[0]) == (-80, 1000)


def test_no_ship_leaves_by_ftl():
    yard = duel(design("ftl"))
    for move in ("FTL", "+2, jump"):
        with yard.refuses("ftl", "No ship may leave by FTL"):
            yard.plot("Anvil", move)

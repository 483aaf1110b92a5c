import pytest

from tests.support.battle import design, face_off, gunboat, under_way
from tests.support.refereed import illegal


@pytest.mark.parametrize(
    ("cost", "speed", "energy"), [("1", 12, "12"), ("2/3", 12, "8"), ("1/2", 15, "7.5")]
)
def test_each_hex_costs_the_move_cost(cost, speed, energy):
    battle = under_way(design(move_cost=cost), {"fractions": "exact"}, speed=speed)
    assert battle.spent("Anvil")["movement"] == energy


def test_one_impulse_point_buys_a_hex_whatever_the_move_cost():
    battle = face_off(design(move_cost="3/2"))
    with illegal("power-types", "an impulse engine can buy only one"):
        battle.allocate(Anvil={"speed": 22})
    battle.allocate(Anvil={"speed": 21})
    assert battle.spent("Anvil")["movement"] == str(30 + 1)


def test_speed_31_needs_an_impulse_engine():
    battle = face_off(design(move_cost="1/2"), design(move_cost="1/2"), at="0101")
    battle.override("Brand", boxes={"impulse": 4})
    with illegal("power-types", "lacks the impulse engine for speed 31"):
        battle.allocate(Anvil={"speed": 31}, Brand={"speed": 31})
    battle.allocate(Anvil={"speed": 31}, Brand={"speed": 30})
    assert (battle.spent("Anvil")["movement"], battle.spent("Brand")["movement"]) == ("16", "15")


@pytest.mark.parametrize("speed", [-1, 32, 5_000])
def test_no_ship_is_faster_than_31(speed):
    with illegal("speed", "speed is from 0 to 31"):
        under_way(design(move_cost="1/2"), speed=speed)


@pytest.mark.parametrize(
    ("ship", "old", "most"),
    [(design, 0, 10), (design, 4, 14), (design, 12, 24), (gunboat, 4, 19), (gunboat, 9, 27)],
)
def test_a_ship_may_double_its_speed_or_add_ten_and_a_pf_more(ship, old, most):
    battle = under_way(ship(), speed=old)
    with illegal("acceleration", f"From speed {old}, Anvil can reach {most}"):
        battle.allocate(Anvil={"speed": most + 1})
    battle.allocate(Anvil={"speed": most})
    assert battle["Anvil"].helm.speed == most


def test_a_ship_may_slow_by_any_amount_between_turns():
    battle = under_way(speed=18)
    battle.allocate(Anvil={"speed": 0})
    battle.run_to(3)
    assert battle.where("Anvil") == ("2002", "A")

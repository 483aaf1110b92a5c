import pytest

from starledger import v1 as pb
from tests.support.table import refused
from tests.support.yard import Yard, design


def mustered(**rulings):
    return Yard(**rulings).place("South", "Anvil").place("North", "Brand")


def derelicts(yard):
    return [yard.where(f"Derelict {number}") for number in range(1, 7)]


def enter(yard, seat, ship, x):
    entry = pb.Entrance(ships=[pb.EntryPoint(ship=ship, x=x)])
    yard.send(seat, order=pb.Order(prompt=yard.asked(seat).prompt.id, entry=entry))


def test_both_sides_enter_from_their_edges_at_one_roll_of_two_dice():
    yard = mustered()
    yard.set_dice(3, 6)
    yard.deal().go()
    assert (yard.where("Anvil"), yard.where("Brand")) == ((-12, -24, 12, 9), (-12, 24, 6, 9))


def test_ships_are_placed_in_secret_within_thirty_six_of_the_middle():
    yard = mustered().deal()
    for x in (36.01, -36.01, float("nan")):
        with yard.refuses("entry", "within 36 MU"):
            enter(yard, "South", "Anvil", x)
    enter(yard, "South", "Anvil", 36)
    assert yard.where("Anvil")[0] == -12
    enter(yard, "North", "Brand", -36)
    assert (yard.where("Anvil")[:2], yard.where("Brand")[:2]) == ((36, -24), (-36, 24))


def test_six_derelicts_drift_west_at_eight_along_the_centre_line():
    yard = mustered().deal()
    assert derelicts(yard) == [(x, 0, 9, 8) for x in (-15, -9, -3, 3, 9, 15)]
    yard.run_to(2)
    assert derelicts(yard) == [(x, 0, 9, 8) for x in (-23, -17, -11, -5, 1, 7)]


def test_a_host_can_space_the_derelicts():
    yard = mustered(spacing=10).deal()
    assert [x for x, *_ in derelicts(yard)] == [-25, -15, -5, 5, 15, 25]


def test_the_first_side_to_sit_down_is_north_unless_a_name_says_otherwise():
    yard = Yard().place("Red", "Anvil").place("Blue", "Brand").deal()
    assert (yard.where("Anvil")[1], yard.where("Brand")[1]) == (24, -24)
    yard = Yard().place("Red", "Anvil").place("North", "Brand").deal()
    assert (yard.where("Anvil")[1], yard.where("Brand")[1]) == (-24, 24)


@pytest.mark.parametrize("sides", [("Reds", "Reds", "Reds"), ("Reds", "Blues", "Golds")])
def test_there_are_exactly_two_sides(sides):
    yard = Yard()
    for seat, side in zip(("Ann", "Bob", "Cy"), sides, strict=True):
        yard.place(seat, f"{seat}'s ship", side=side)
    with refused("IMPOSSIBLE") as caught:
        yard.deal()
    assert "two sides" in caught.value.message
    assert not yard.game.play.started


def test_teammates_share_a_points_limit():
    yard = Yard(**{"points-limit": 300}).place("Ann", "Anvil", design(points=200), side="South")
    yard.place("Bob", "Brand", side="South").place("Cy", "Cinder", design(points=300))
    with refused("IMPOSSIBLE", "South would have 301 points of ships") as caught:
        yard.place("Bob", "Boat", design(points=1), side="South")
    assert caught.value.rule == "points-limit"

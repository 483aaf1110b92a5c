import pytest

from starledger import v1 as pb
from tests.support.yard import design, duel, hulk

CARRIER = design("hangar 6")


def launched(brand=None, carrier=CARRIER, **rulings):
    """Group-1 is at Anvil's (0, -20), and Brand at (0, -10)."""
    yard = duel(carrier, brand or hulk(), **rulings)
    yard.plot("Anvil", launch=["hangar-1"])
    return yard


def test_a_carrier_launches_only_in_a_turn_without_thrust():
    yard = duel(CARRIER)
    with yard.refuses("carriers", "no thrust"):
        yard.plot("Anvil", "+1", launch=["hangar-1"])
    yard.plot("Anvil", launch=["hangar-1"])
    assert (yard.group("Group-1").craft, yard.group("Group-1").endurance) == (6, 6)
    with yard.refuses("orders", "not a hangar that Anvil can launch from"):
        yard.plot("Anvil", launch=["hangar-1"])


@pytest.mark.parametrize(("hangar", "reach"), [("hangar 6", 24), ("hangar 6 +", 36)])
def test_a_group_flies_any_way_up_to_its_reach(hangar, reach):
    yard = launched(carrier=design(hangar))
    with yard.refuses("fighters", f"can go {reach} MU"):
        yard.fly("Group-1", (-reach - 0.01, -20))
    yard.fly("Group-1", (-reach, -20))
    assert yard.where("Group-1")[:3] == (-reach, -20, 9)
    assert yard.group("Group-1").endurance == 6


def test_a_group_stays_on_the_table_and_faces_a_clock_course():
    yard = launched()
    with yard.refuses("fighters", "off the table"):
        yard.fly("Group-1", (0, -25))
    with yard.refuses("courses", "from 1 to 12, not 13"):
        yard.fly("Group-1", facing=13)


def test_new_groups_move_first_and_the_loser_of_the_initiative_begins():
    carrier = design("hangar 6", "hangar 6")
    yard = duel(carrier, carrier)
    yard.plot("Anvil", launch=["hangar-1"], go=False)
    yard.plot("Brand", launch=["hangar-1"])
    yard.next_turn()
    yard.plot("Anvil", launch=["hangar-2"], dice=[6, 1])
    order = []
    while yard.question == pb.QUESTION_FLIGHT:
        (prompt,) = yard.game.play.prompts.values()
        order.append((prompt.seat, yard.group(prompt.units[0]).fresh))
        yard.fly(prompt.units[0])
    assert order == [("South", True), ("North", False), ("South", False)]
    yard.plot("Anvil", dice=[6, 1])
    assert list(yard.game.play.prompts) == ["North"]


def test_each_fighter_rolls_a_beam_die_against_screens():
    yard = launched(hulk("screen", armour=9))
    yard.fly("Group-1", (0, -16))
    yard.sortie("Group-1", "Brand", dice=[1, 4, 4, 5, 5, 6, 4])
    assert (yard.marked("Brand"), yard.group("Group-1").endurance) == ((4, 1), 5)


@pytest.mark.parametrize(
    ("y", "facing", "arc"), [(-16.01, 12, "front"), (-14, 4, "front"), (-14, 2, "fore")]
)
def test_fighters_attack_a_ship_within_six_and_ahead(y, facing, arc):
    yard = launched(**{"fighter-arc": arc})
    yard.fly("Group-1", (0, y), facing)
    with yard.refuses("fighter-attacks", "must be ahead of Group-1, and within 6 MU"):
        yard.sortie("Group-1", "Brand")


@pytest.mark.parametrize(("facing", "arc"), [(3, "front"), (9, "front"), (1, "fore")])
def test_the_edge_of_the_fighters_arc_is_inside_it(facing, arc):
    yard = launched(**{"fighter-arc": arc})
    yard.fly("Group-1", (0, -14), facing)
    yard.sortie("Group-1", "Brand", dice=[4] * 6)
    assert yard.scored == [6]


def test_a_second_move_of_twelve_and_an_attack_each_spend_endurance():
    yard = launched()
    with yard.refuses("fighters", "can go 12 MU"):
        yard.sortie("Group-1", to=(0, -7.99))
    yard.sortie("Group-1", to=(0, -8))
    for y in (-12, -13):
        yard.sortie("Group-1", "Brand", (0, y), [1] * 6, facing=12)
    with yard.refuses("endurance", "has 1 endurance"):
        yard.sortie("Group-1", "Brand", (0, -14), facing=12)
    yard.sortie("Group-1", "Brand", dice=[1] * 6)
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT, pb.QUESTION_FLIGHT]


def test_only_the_fighters_that_get_past_point_defence_attack():
    yard = launched(hulk("pds", "pds"))
    yard.sortie("Group-1", "Brand", (0, -15))
    yard.defend("Brand", "pds-1 pds-2", "Group-1", dice=[4, 5, *[4] * 6])
    assert (yard.group("Group-1").craft, yard.scored) == (4, [4])


def two_groups():
    """South has 3 fighters and North has 2, and they are 6 MU apart."""
    yard = duel(design("hangar 3"), design("hangar 2"), distance=6)
    yard.plot("Anvil", launch=["hangar-1"], go=False)
    yard.plot("Brand", launch=["hangar-1"])
    south, north = sorted(yard.battle_view.groups, key=lambda group: group.at.y)
    return yard, south.name, north.name


def test_a_dogfight_is_simultaneous_on_the_pds_table():
    yard, south, north = two_groups()
    yard.sortie(south, north, dice=[4, 5, 1, 6, 3, 1])
    assert (yard.group(south).craft, north in yard) == (1, False)


def test_a_group_that_moves_out_of_reach_escapes_a_dogfight():
    yard, south, north = two_groups()
    yard.sortie(south, north, go=False)
    yard.sortie(north, to=(0, -13))
    assert yard.foiled == [f"{north} is out of reach"]
    assert (yard.group(south).endurance, yard.group(north).craft) == (6, 2)


def test_a_group_lands_within_three_and_is_launched_again_rested():
    yard = launched()
    yard.override("Group-1", damage=2)
    yard.fly("Group-1", (0, -10))
    with yard.refuses("carriers", "within 3 MU of Anvil"):
        yard.sortie("Group-1", to=(0, -16.99), land="Anvil")
    with yard.refuses("fighters", "attack or land"):
        yard.sortie("Group-1", "Brand", land="Anvil")
    yard.sortie("Group-1", to=(0, -17), land="Anvil")
    assert "Group-1" not in yard
    yard.plot("Anvil", launch=["hangar-1"])
    assert (yard.group("Group-2").craft, yard.group("Group-2").endurance) == (4, 6)


def test_a_carrier_that_used_thrust_takes_no_fighters_back():
    yard = launched()
    yard.plot("Anvil", "P1")
    with yard.refuses("orders", "not a carrier that has coasted"):
        yard.sortie("Group-1", land="Anvil")


def test_fighters_are_lost_with_their_hangar():
    yard = duel(CARRIER)
    yard.override("Anvil", lose=["hangar-1"])
    yard.override("Anvil", restore=["hangar-1"])
    assert yard.offered("South", pb.QUESTION_PLOT).plots[0].launch == []


def test_fighters_outlive_their_carrier():
    yard = launched()
    yard.override("Anvil", destroy=True)
    yard.sortie("Group-1", "Brand", (0, -15), [4] * 6)
    assert yard.scored == [6]

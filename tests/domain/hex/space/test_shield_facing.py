import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off
from tests.support.refereed import illegal

BETWEEN_1_AND_2 = "2119"


def shield_hit(battle):
    battle.fire("Brand", "ph1", "Anvil", dice=[1])
    return battle.events("shield_struck")[-1].shield


@pytest.mark.parametrize(
    ("firer", "shield"),
    [("2018", 1), ("2118", 1), ("2218", 2), ("2221", 3), ("2022", 4), ("1821", 5), ("1819", 6)],
)
def test_fire_strikes_the_shield_that_faces_the_firer(firer, shield):
    battle = face_off(brand=design("phaser-1"), at=firer)
    battle.allocate()
    assert shield_hit(battle) == shield


@pytest.mark.parametrize(("target", "firer", "shield"), [(16, 4, 2), (4, 16, 1)])
def test_on_a_boundary_the_next_ship_to_move_is_imagined_one_hex_on(target, firer, shield):
    battle = face_off(brand=design("phaser-1"), at=BETWEEN_1_AND_2, facing="F")
    battle.prefer("Blue", shield_ties=[3 - shield])
    battle.allocate(Anvil={"speed": target}, Brand={"speed": firer})
    assert shield_hit(battle) == shield


@pytest.mark.parametrize(("marked", "shield"), [(5, 1), (7, 2)])
def test_a_tie_that_remains_goes_to_the_stronger_shield(marked, shield):
    battle = face_off(brand=design("phaser-1"), at=BETWEEN_1_AND_2)
    battle.override("Anvil", boxes={"shield-1": marked})
    battle.allocate()
    assert shield_hit(battle) == shield


def test_an_owner_can_say_in_advance_which_shield_takes_a_tie():
    battle = face_off(brand=design("phaser-1"), at=BETWEEN_1_AND_2)
    battle.prefer("Blue", shield_ties=[4, 2, 1])
    battle.allocate()
    assert shield_hit(battle) == 2


def test_ships_in_one_hex_fire_as_from_where_they_were_just_before():
    anvil = design("phaser-1 FA", "phaser-1 RA")
    battle = face_off(anvil, design("phaser-1 FA"), at="2021", facing="A")
    battle.allocate(Brand={"speed": 16})
    battle.move("Brand")
    with illegal("arcs", "It is in the arc of ph2."):
        battle.fire("Anvil", "ph1", "Brand")
    battle.fire("Anvil", "ph2", "Brand", dice=[1], go=False)
    battle.fire("Brand", "ph1", "Anvil", dice=[2])
    assert battle.marked("Brand") == [9, 0, 0, 0, 0, 0]
    assert battle.marked("Anvil") == [0, 0, 0, 8, 0, 0]


def test_damage_meets_reinforcement_then_the_shield_then_armour():
    battle = face_off(design(boxes={"armour": 3}))
    battle.prefer("Blue", reserve=pb.RESERVE_USE_NEVER)
    reinforced = {"general_reinforcement": 4, "specific_reinforcement": [3, 0, 0, 0, 0, 0]}
    battle.allocate(Anvil=reinforced)
    battle.override("Anvil", damage=3, shield=1)
    assert (battle["Anvil"].stores.general, battle["Anvil"].stores.specific[0]) == (0, 2)
    battle.set_dice(3, 4, 3, 4)
    battle.override("Anvil", damage=2 + 30 + 3 + 2, shield=1)
    assert battle.marked("Anvil")[0] == 30
    assert battle.lost == ["armour"] * 3 + ["forward-hull"] * 2

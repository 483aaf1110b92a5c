import pytest

from starledger import v1 as pb
from tests.support.battle import BOXES, Skirmish, design, two_dice


def hulk(*weapons, boxes=None, **changes):
    """It has no shields, and nothing inside but a bridge, engines and one excess damage box."""
    few = dict.fromkeys(BOXES, 0) | {"bridge": 1, "impulse": 4, "excess": 1} | (boxes or {})
    return design(*weapons, shields=[0] * 6, boxes=few, **changes)


def around(doomed, **others):
    """Red's Brand is in 2020. Each of Blue's ships is a design and a hex, and faces A."""
    battle = Skirmish().place("Red", "Brand", doomed, "2020").place("Red", "Far", design(), "0101")
    for name, (sheet, place) in others.items():
        battle.place("Blue", name, sheet, place)
    return battle.start()


def test_an_excess_hit_with_no_excess_boxes_left_destroys_the_ship():
    battle = around(hulk(), Anvil=(design(), "2025"))
    battle.internals("Brand", 7)
    assert battle.lost == ["excess"]
    battle.internals("Brand", 7)
    assert "Brand" not in battle
    assert [each.ship for each in battle.events("destroyed")] == ["Brand"]


def test_cargo_takes_the_hit_that_would_destroy_the_ship():
    battle = around(hulk(boxes={"cargo": 1, "impulse": 0}), Anvil=(design(), "2025"))
    battle.internals("Brand", 4, 4)
    assert (battle.lost, "Brand" in battle) == (["excess", "cargo"], True)


@pytest.mark.parametrize(("strength", "next_door"), [(10, 10), (9, 0)])
def test_an_explosion_of_ten_or_more_reaches_the_hexes_around(strength, next_door):
    ships = {"Anvil": (design(), "2020"), "Bolt": (design(), "1921"), "Clasp": (design(), "2022")}
    battle = around(design(explosion=strength), **ships)
    battle.set_dice(5)
    battle.override("Brand", remove=pb.REMOVAL_DESTROYED)
    assert battle.marked("Anvil") == [0, 0, 0, 0, strength, 0]
    assert battle.marked("Bolt") == [0, next_door, 0, 0, 0, 0]
    assert battle.marked("Clasp") == [0] * 6


def test_one_explosion_can_set_off_another():
    ships = {"Anvil": (hulk(explosion=12), "2021"), "Bolt": (design(), "2022")}
    battle = around(design(), **ships)
    battle.set_dice(*two_dice(7, 7))
    battle.override("Brand", remove=pb.REMOVAL_DESTROYED)
    assert [each.ship for each in battle.events("exploded")] == ["Brand", "Anvil"]
    assert battle.marked("Bolt") == [12, 0, 0, 0, 0, 0]


def test_a_ship_destroyed_by_fire_explodes_on_that_impulse():
    battle = around(hulk(), Anvil=(design("phaser-1"), "2021"))
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[6, *two_dice(7, 7)])
    assert (battle.marked("Anvil")[0], battle.now.impulse) == (18, 2)


def test_an_explosion_kills_drones_and_spares_plasma():
    battle = around(design("rack-a"), Anvil=(design("rack-a", "plasma-f"), "2021"))
    battle.allocate()
    battle.launch("Anvil", "rack1", "Far", go=False)
    battle.launch("Anvil", "plasma1", "Far")
    battle.override("Brand", remove=pb.REMOVAL_DESTROYED)
    assert [(each.name, each.looks.warhead) for each in battle.battle_view.seekers] == [
        ("plasma-2", 20)
    ]


def test_a_ship_self_destructs_before_the_first_impulse():
    battle = around(design(), Anvil=(design(), "2021"))
    battle.allocate(Brand={"self_destruct": True}, Anvil={"specific_reinforcement": [5] + [0] * 5})
    assert ("Brand" in battle, battle.marked("Anvil")[0]) == (False, 18 - 5)
    assert [each.ship for each in battle.events("self_destruct")] == ["Brand"]

import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, under_way
from tests.support.refereed import illegal


def launched(anvil=None, brand=None, distance=10, rulings=None, **how):
    battle = face_off(anvil, brand, distance, **rulings or {})
    battle.allocate()
    battle.launch_craft("Anvil", **how)
    return battle


def test_an_admin_shuttle_flies_at_six_from_its_ships_hex():
    battle = launched(facing="B")
    battle.run_to(1, 7)
    assert (battle["shuttle-1"].helm.speed, battle.where("shuttle-1")) == (6, ("2120", "B"))
    with illegal("shuttles", "can fly at 0 to 6"):
        battle.launch_craft("Anvil", "shuttle2", speed=7)
    with illegal("shuttles", 'no "shuttle1". It has shuttle2.'):
        battle.launch_craft("Anvil")


def test_a_shuttle_is_crippled_to_half_speed_at_four_and_destroyed_at_six():
    battle = launched()
    for damage, speed in ((3, 6), (1, 3), (1, 3)):
        battle.override("shuttle-1", damage=damage)
        assert battle["shuttle-1"].helm.speed == speed
    battle.override("shuttle-1", damage=1)
    assert "shuttle-1" not in battle


def test_a_shuttle_gains_half_its_top_speed_in_a_turn():
    battle = launched(rulings={"impulses": 16}, speed=2)
    with illegal("shuttles", "can fly at 0 to 5"):
        battle.allocate({"shuttle-1": 6})
    battle.allocate({"shuttle-1": 5})
    assert (battle["shuttle-1"].helm.speed, battle["shuttle-1"].helm.pace) == (5, 2)


def test_a_bay_handles_one_craft_in_two_impulses():
    battle = launched()
    with illegal("shuttles", "can next be used at 1.3"):
        battle.launch_craft("Anvil", "shuttle2")
    battle.run_to(1, 3)
    battle.launch_craft("Anvil", "shuttle2")
    assert "shuttle-2" in battle


def test_a_shuttle_fires_its_phaser_all_round_from_eight_impulses_after_launch():
    battle = launched(design("phaser-1"), distance=2, facing="D", speed=0)
    battle.run_to(1, 8)
    battle.wait_for(pb.QUESTION_FIRE)
    shot = pb.Shot(ship="shuttle-1", weapons=["ph1"], target="Brand")
    order = pb.Order(prompt=battle.asked("Blue").prompt.id, fire=pb.Fire(shots=[shot]))
    with illegal("shuttles", "until 1.9"):
        battle.send("Blue", order=order)
    battle.fire("shuttle-1", "ph1", "Brand", dice=[4])
    assert (battle.scored, battle.now) == ([3], (1, 10))


@pytest.mark.parametrize(("distance", "shift"), [(11, 0), (12, 1)])
def test_a_shuttle_is_a_small_target_from_range_twelve(distance, shift):
    battle = launched(brand=design("phaser-1"), distance=distance)
    battle.fire("Brand", "ph1", "shuttle-1")
    assert battle.events("fired")[-1].shots[0].shift == shift


def test_an_anti_drone_does_a_die_of_damage_to_a_shuttle():
    battle = launched(brand=design("anti-drone"), distance=3)
    battle.fire("Brand", "add1", "shuttle-1", dice=[4, 5])
    assert battle["shuttle-1"].looks.damage == 5


def test_a_shuttle_box_hit_takes_an_empty_box_and_then_a_shuttle():
    battle = launched()
    battle.override("Anvil", boxes={"shuttle": 1})
    assert [each.name for each in battle["Anvil"].stores.shuttles] == ["shuttle2"]
    battle.override("Anvil", boxes={"shuttle": 1})
    assert not battle["Anvil"].stores.shuttles


def test_a_shuttle_lands_with_its_damage():
    battle = launched(speed=0)
    battle.override("shuttle-1", damage=2)
    battle.run_to(1, 3)
    battle.land("shuttle-1", "Anvil")
    assert "shuttle-1" not in battle
    battle.run_to(1, 5)
    battle.launch_craft("Anvil")
    assert battle["shuttle-2"].looks.damage == 2


def test_landing_needs_the_same_hex_a_slow_ship_and_an_empty_box():
    battle = under_way(speed=4)
    battle.launch_craft("Anvil", speed=3)
    battle.run_to(1, 3)
    with illegal("landing", "in Anvil's hex, and no slower"):
        battle.land("shuttle-1", "Anvil")
    battle.override("Anvil", speed=3, boxes={"shuttle": 1})
    with illegal("landing", "no empty shuttle box"):
        battle.land("shuttle-1", "Anvil")
    battle.override("Anvil", hex="2021", boxes={"shuttle": -1})
    with illegal("landing", "in Anvil's hex"):
        battle.land("shuttle-1", "Anvil")


def test_with_easy_turns_a_shuttle_turns_before_and_after_one_move():
    battle = launched(rulings={"turns": "easy"})
    battle.move("shuttle-1", pb.STEER_RIGHT, then=pb.STEER_THEN_RIGHT)
    assert battle.where("shuttle-1") == ("2120", "C")
    with illegal("easy-turns", "that turns before it moves may turn after"):
        battle.move("shuttle-1", pb.STEER_SLIP_LEFT, then=pb.STEER_THEN_RIGHT)


def test_with_counted_turns_a_shuttle_has_turn_mode_one_and_no_double_turn():
    battle = launched()
    battle.run_to(1, 7)
    with illegal("easy-turns", "With easy turns"):
        battle.move("shuttle-1", pb.STEER_RIGHT, then=pb.STEER_THEN_RIGHT)
    battle.move("shuttle-1", pb.STEER_RIGHT)
    battle.move("shuttle-1", pb.STEER_RIGHT)
    assert battle.where("shuttle-1") == ("2219", "C")


def test_a_shuttle_moves_after_a_faster_ship():
    battle = face_off()
    battle.allocate(Brand={"speed": 31})
    battle.launch_craft("Anvil")
    battle.run_to(1, 11)
    battle.wait_for(pb.QUESTION_MOVE, "shuttle-1")
    assert (battle.where("Brand")[0], battle.where("shuttle-1")[0]) == ("2020", "2019")

from starledger import v1 as pb
from tests.support.battle import Skirmish, armed, design, face_off, gunboat, two_dice
from tests.support.refereed import illegal


def waves(battle, impulse):
    """The ships that are asked to move on an impulse, a set for each prompt."""
    battle.run_to(1, impulse)
    asked = []
    while battle.question == pb.QUESTION_MOVE:
        asked.append({ship for each in battle.game.play.prompts.values() for ship in each.units})
        battle.go()
    return asked


def three_ships(*weapons):
    """Blue's Anvil and Bolt share a hex, 3 hexes dead ahead of Brand."""
    battle = Skirmish().place("Blue", "Anvil", design(*weapons), "2020")
    battle.place("Blue", "Bolt", design(*weapons), "2020")
    return battle.place("Red", "Brand", design(*weapons), "2017", "D").start()


def test_an_impulse_is_movement_then_tactical_manoeuvres_then_launches_then_fire():
    battle = face_off(design("phaser-1", "rack-a"))
    assert battle.question == pb.QUESTION_ENERGY
    battle.allocate(Anvil={"speed": 16})
    battle.run_to(1, 2)
    asked = []
    while battle.now.impulse == 2:
        asked.append(battle.question)
        battle.go()
    assert asked == [pb.QUESTION_MOVE, pb.QUESTION_TAC, pb.QUESTION_ACTIVITY, pb.QUESTION_FIRE]


def test_an_order_for_another_step_is_refused():
    battle = face_off()
    with illegal("sequence", 'takes "energy"'):
        battle.send("Blue", order=pb.Order(prompt=battle.asked("Blue").prompt.id, fire=pb.Fire()))


def test_slower_ships_move_first():
    battle = face_off()
    battle.allocate(Anvil={"speed": 16}, Brand={"speed": 8})
    assert waves(battle, 4) == [{"Brand"}, {"Anvil"}]


def test_at_one_speed_the_better_turn_mode_moves_last():
    battle = face_off(design(turn_mode="A"), design(turn_mode="D"))
    battle.allocate(Anvil={"speed": 16}, Brand={"speed": 16})
    assert waves(battle, 2) == [{"Brand"}, {"Anvil"}]


def test_nimble_ships_move_after_the_others():
    battle = face_off(gunboat())
    battle.allocate(Anvil={"speed": 8}, Brand={"speed": 16})
    assert waves(battle, 4) == [{"Brand"}, {"Anvil"}]


def test_ships_that_tie_move_together():
    battle = face_off()
    battle.allocate(Anvil={"speed": 16}, Brand={"speed": 16})
    battle.move("Anvil", pb.STEER_RIGHT, go=False)
    assert battle.where("Anvil") == ("2020", "A")
    battle.move("Brand")
    assert (battle.where("Anvil"), battle.where("Brand")) == (("2120", "B"), ("2011", "D"))


def test_ships_of_one_side_that_move_in_a_row_are_asked_together():
    battle = three_ships()
    battle.allocate(Anvil={"speed": 4}, Bolt={"speed": 8}, Brand={"speed": 16})
    assert waves(battle, 8) == [{"Anvil", "Bolt"}, {"Brand"}]


def test_a_ship_that_is_not_due_to_move_is_asked_about_a_het_with_the_first_wave():
    battle = three_ships()
    battle.allocate(Anvil={"speed": 16}, Bolt={"speed": 1}, Brand={"speed": 8})
    assert waves(battle, 4) == [{"Bolt", "Brand"}, {"Anvil"}]


def test_a_seeking_weapon_strikes_before_anybody_can_fire_at_it_again():
    battle = face_off(design("rack-a"), design("phaser-1"), distance=1)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 2)
    battle.wait_for(pb.QUESTION_FIRE)
    assert (battle.now.impulse, battle.marked("Brand")[0]) == (2, 12)
    assert "drone-1" not in battle


def test_a_declared_weapon_fires_though_it_is_destroyed_on_that_impulse():
    battle = face_off(design("phaser-3"), design("phaser-1", shields=[0] * 6), distance=4)
    battle.prefer("Red", reserve=pb.RESERVE_USE_NEVER)
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1], go=False)
    battle.fire("Brand", "ph1", "Anvil", dice=[1, *two_dice(4)])
    assert battle.lost == ["ph1"]
    assert battle.marked("Anvil")[0] == 5


def test_all_damage_to_one_shield_in_one_step_is_one_volley():
    battle = three_ships("phaser-1")
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1], go=False)
    battle.fire("Bolt", "ph1", "Brand", dice=[2])
    assert [hit.shields for hit in battle.events("hit")] == [6 + 5]


def test_damage_to_different_shields_makes_different_volleys():
    battle = three_ships("phaser-1")
    battle.override("Bolt", hex="2014")
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1], go=False)
    battle.fire("Bolt", "ph1", "Brand", dice=[2])
    assert [hit.shields for hit in battle.events("hit")] == [6, 5]
    assert battle.marked("Brand") == [6, 0, 0, 5, 0, 0]


def test_damage_in_different_steps_makes_different_volleys():
    battle = face_off(design("phaser-1", "hellbore", "hellbore"), design("phaser-1"), distance=9)
    battle.allocate(Anvil=armed("hellbore1", "hellbore2"))
    battle.fire("Anvil", "hellbore2", "Brand", direct=True, second_option=True, go=False)
    battle.fire("Anvil", "ph1", "Brand", go=False)
    battle.fire("Anvil", "hellbore1", "Brand", direct=True, dice=[1] * 5)
    fired = [each.shots[0].weapon for each in battle.events("fired")]
    assert fired == ["hellbore1", "ph1", "hellbore2"]
    assert [hit.shields for hit in battle.events("hit")] == [5, 3, 5]


def test_ships_start_at_weapon_status_three():
    weapons = ("phaser-1", "phaser-3", "photon", "disruptor", "fusion", "hellbore", "plasma-r")
    battle = face_off(design(*weapons, "plasma-s", "plasma-g", "plasma-f"))
    options = battle.asked("Blue").hex.energy[0]
    assert (options.battery, options.capacitor_room, options.free_overload) == ("4", "0", "2")
    to_be_ready = {
        each.arming.weapon: each.energy for each in options.arming if not each.arming.load
    }
    assert to_be_ready == {
        "photon1": "1",
        "disruptor1": "2",
        "fusion1": "1",
        "hellbore1": "3",
        "plasma1": "5",
        "plasma2": "2",
        "plasma3": "1",
        "plasma4": "0",
    }
    assert all(each.ready for each in options.arming if not each.arming.load)

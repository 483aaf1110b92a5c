from starledger import v1 as pb
from tests.support.battle import design, face_off, rack, under_way
from tests.support.refereed import illegal


def test_a_dropped_shield_and_its_reinforcement_stop_nothing():
    battle = under_way(design(boxes={"battery": 0}), specific_reinforcement=[5, 0, 0, 0, 0, 0])
    battle.switch("Anvil", pb.SYSTEM_SHIELD, on=False, shield=1)
    battle.override("Anvil", damage=3, shield=1)
    assert (battle.marked("Anvil"), battle["Anvil"].damage.internals) == ([0] * 6, 3)


def test_a_dropped_shield_stays_down_for_eight_impulses():
    battle = under_way()
    battle.switch("Anvil", pb.SYSTEM_SHIELD, on=False, shield=2)
    battle.run_to(1, 8)
    with illegal("dropping-shields", "stays down until 1.9"):
        battle.switch("Anvil", pb.SYSTEM_SHIELD, on=True, shield=2)
    battle.run_to(1, 9)
    battle.switch("Anvil", pb.SYSTEM_SHIELD, on=True, shield=2)
    battle.override("Anvil", damage=3, shield=2)
    assert battle.marked("Anvil") == [0, 3, 0, 0, 0, 0]


def test_a_shield_switch_that_changes_nothing_is_told_why():
    battle = under_way()
    with illegal("dropping-shields", "numbered 1 to 6"):
        battle.switch("Anvil", pb.SYSTEM_SHIELD, on=False, shield=7)
    with illegal("dropping-shields", "#3 is not dropped"):
        battle.switch("Anvil", pb.SYSTEM_SHIELD, on=True, shield=3)


def test_switching_fire_control_off_loses_the_lock_on_and_the_drones():
    battle = face_off(design("phaser-1", rack("I")), distance=2)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand", go=False)
    battle.switch("Anvil", pb.SYSTEM_FIRE_CONTROL, on=False)
    assert [each.detail for each in battle.events("seeker_lost")] == ["goes inert"]
    battle.fire("Anvil", "ph1", "Brand")
    assert battle.events("fired")[-1].effective_range == 4


def test_fire_control_comes_on_with_a_new_roll_if_it_was_paid_for():
    battle = face_off(design(sensor=[3]))
    battle.set_dice(4)
    battle.allocate(Brand={"fire_control_off": True})
    with illegal("fire-control", "did not pay"):
        battle.switch("Brand", pb.SYSTEM_FIRE_CONTROL, on=True)
    battle.switch("Anvil", pb.SYSTEM_FIRE_CONTROL, on=False)
    battle.set_dice(3)
    battle.switch("Anvil", pb.SYSTEM_FIRE_CONTROL, on=True)
    assert [each.locked for each in battle.events("lock_on")] == [False, True]


def test_the_cadet_form_has_shuttles_and_no_other_equipment():
    battle = face_off(distance=1, **{"energy-form": "cadet"})
    with illegal("cadet-form", "no line for"):
        battle.allocate(Anvil={"tractors": 1})
    battle.allocate()
    battle.launch_craft("Brand")
    for order in (
        lambda: battle.grab("Anvil", "Brand"),
        lambda: battle.beam("Anvil", "Brand"),
        lambda: battle.identify("Anvil", "shuttle-1", labs=1),
        lambda: battle.identify("Anvil", "shuttle-1"),
        lambda: battle.switch("Anvil", pb.SYSTEM_SHIELD, on=False, shield=1),
    ):
        with illegal("cadet-form", "The Cadet form has no"):
            order()

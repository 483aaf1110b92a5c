import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, prepared, rack
from tests.support.refereed import illegal

SUICIDE, PACK = pb.MISSION_SUICIDE, pb.MISSION_SCATTER_PACK


def sent(mission, anvil=None, distance=1, **how):
    battle = face_off(anvil or design(rack("I", "I", "I", "I")), distance=distance)
    battle.allocate(Anvil=prepared(mission))
    battle.launch_craft("Anvil", target="Brand", **how)
    return battle


def ready_for(battle):
    return [each.mission for each in battle.offered("Blue").craft_launches]


def test_two_special_shuttles_can_be_ready_at_the_start():
    battle = face_off(design(boxes={"shuttle": 3}))
    battle.allocate(Anvil=prepared(SUICIDE, "shuttle1", "shuttle2", "shuttle3"))
    assert ready_for(battle) == [SUICIDE, SUICIDE, pb.MISSION_UNSPECIFIED]
    assert [battle.spent("Anvil")[f"shuttle{n} (suicide)"] for n in (1, 2, 3)] == ["1", "1", "3"]


def test_a_special_shuttle_that_is_not_paid_for_is_ordinary_again():
    battle = face_off(impulses=16)
    battle.allocate(Anvil=prepared(SUICIDE))
    battle.allocate()
    with illegal("shuttles", "not ready to seek"):
        battle.launch_craft("Anvil", target="Brand")


def test_a_special_shuttle_has_no_pilot_to_steer_fire_or_land_it():
    battle = sent(SUICIDE, distance=5)
    with illegal("landing", "has no pilot"):
        battle.land("shuttle-1", "Anvil")
    with illegal("homing", "steers itself"):
        battle.move("shuttle-1", pb.STEER_LEFT)
    with illegal("special-shuttles", "has no pilot"):
        battle.fire("shuttle-1", "ph1", "Brand")


def test_a_shuttles_mission_is_secret_in_the_bay_and_in_flight():
    seen = []
    for mission in (None, SUICIDE, PACK):
        battle = face_off(design(rack("I")), design("phaser-1"), distance=14)
        battle.allocate(Anvil=prepared(mission) if mission else {})
        battle.launch_craft("Anvil", target="Brand" if mission else "")
        views = []
        while battle.now < (1, 12):
            views.append(battle.seen_by("Red"))
            battle.go()
        seen.append(views)
    assert seen[0] == seen[1] == seen[2]


def test_a_suicide_shuttle_arms_for_three_turns_and_does_twice_its_energy():
    battle = face_off(distance=1, impulses=16)
    battle.allocate()
    with illegal("suicide-shuttle", "1 to 3 a turn"):
        battle.allocate(Anvil=prepared(SUICIDE, energy=4))
    for energy in (1, 2, 2):
        battle.allocate(Anvil=prepared(SUICIDE, energy=energy))
        assert (SUICIDE in ready_for(battle)) == (battle.now.turn == 4)
    battle.launch_craft("Anvil", target="Brand")
    battle.run_to(4, 7)
    assert ("shuttle-1" in battle, battle.marked("Brand")[0]) == (False, 10)


def test_a_suicide_shuttle_is_armed_with_warp():
    battle = face_off(design(boxes={"apr": 10}), impulses=16)
    battle.allocate(Anvil={"speed": 30})
    with illegal("power-types", "warp"):
        battle.allocate(Anvil={"speed": 30} | prepared(SUICIDE))


def test_a_suicide_shuttle_launched_in_its_targets_hex_strikes_on_the_next_impulse():
    battle = face_off(distance=0)
    battle.allocate(Anvil=prepared(SUICIDE), Brand={"speed": 31})
    battle.launch_craft("Anvil", target="Brand")
    battle.run_to(1, 3)
    assert sum(battle.marked("Brand")) == 18


def test_a_seeking_shuttle_uses_a_channel_and_goes_inert_without_one():
    battle = sent(SUICIDE, design(rack("I"), sensor=[6, 1, 0]), distance=5)
    battle.override("Anvil", boxes={"sensor": 1})
    with illegal("control", "can guide 1 drone."):
        battle.launch("Anvil", "rack1", "Brand")
    battle.hand_over("shuttle-1")
    assert "shuttle-1" not in battle


def test_a_scatter_pack_opens_into_six_spaces_of_drones_after_eight_impulses():
    battle = sent(PACK, distance=5)
    assert battle["Anvil"].stores.magazines["rack1"].drones == ["I", "I"]
    battle.run_to(1, 9)
    assert battle.battle_view.seekers == []
    battle.run_to(1, 10)
    assert "shuttle-1" not in battle
    assert [each.helm.hex for each in battle.battle_view.seekers] == ["2019"] * 6


@pytest.mark.parametrize(("trigger", "impulse"), [(0, 11), (7, 16)])
def test_a_scatter_pack_waits_for_its_trigger_range(trigger, impulse):
    battle = sent(PACK, distance=10, trigger=trigger)
    battle.run_to(1, 17)
    assert {each.looks.launched_at for each in battle.battle_view.seekers} == {impulse}


def test_each_drone_of_a_scatter_pack_needs_a_channel():
    battle = sent(PACK, distance=8)
    battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 10)
    assert len(battle.battle_view.seekers) == 6
    assert [each.detail for each in battle.events("seeker_lost")] == ["goes inert"]


def test_a_scatter_pack_needs_drones():
    with illegal("scatter-pack", "no drones left for shuttle1"):
        face_off().allocate(Anvil=prepared(PACK))


@pytest.mark.parametrize(("details", "strikes"), [("book", True), ("simple", False)])
def test_a_seeking_shuttle_swings_wide_rather_than_circle_a_stopped_ship(details, strikes):
    battle = face_off(distance=5, details=details)
    battle.allocate(Anvil=prepared(SUICIDE))
    battle.launch_craft("Anvil", target="Brand")
    battle.run_to(1, 8)
    battle.override("shuttle-1", hex="2016", facing="E")
    battle.run_to(2, 16)
    assert bool(battle.events("seeker_struck")) == strikes
